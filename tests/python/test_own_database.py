"""A database that strata has never seen, with every type and the names that break things, built on each engine."""

import json
import os
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from support.own_project import commit_all, new_project
from support.workspace import BIN, ENGINES

from strata.connections import quoted
from strata.scaffold.names import shorten

# A column's type, its value, and a change to it. Many of the pairs are equal to the type's own `=`, or share its hash.
TYPES = {
    "small": ("smallint", "5", "-5"),
    "whole": ("integer", "2147483647", "-2147483648"),
    "big": ("bigint", "1", "4294967296"),
    "flag": ("boolean", "true", "false"),
    "token": ("uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12"),
    "mood": ("mood", "sad", "glad"),
    "positive": ("positive", "1", "2"),
    "price": ("price", "1.50", "1.51"),
    "sure": ("sure", "true", "false"),
    "signed": ("numeric(10, 2)", "5", "-5"),
    "fraction": ("numeric(4, 4)", "0.5", "0"),
    "widest": ("numeric(38, 0)", "9" * 38, "9" * 37 + "8"),
    "too_wide": ("numeric(50, 10)", "1" * 40 + ".5", "1" * 40 + ".6"),
    "not_a_number": ("numeric(10, 2)", "NaN", "0"),
    "scaled": ("numeric", "1.0", "1.00"),
    "digits": ("numeric", "7" * 60 + ".1", "7" * 60 + ".2"),
    "single": ("real", "0.1", "NaN"),
    "zero": ("double precision", "0", "-0"),
    "tiny": ("double precision", "5e-324", "-Infinity"),
    "near": ("double precision", "0.30000000000000004", "0.3"),
    "cash": ("money", "1234.56", "1234.57"),
    "words": ("text", 'it\'s "a" \\ {{ x }}\n\t🛫', ""),
    "spaced": ("varchar(5)", "a", "a "),
    "padded": ("char(3)", "a", "A"),
    "any_case": ("text collate any_case", "ada", "Ada"),
    "any_case_domain": ("email", "ada", "Ada"),
    "bytes": ("bytea", "\\x00ff5c", "\\x00ff5c00"),
    "day": ("date", "2024-02-29", "infinity"),
    "ides": ("date", "0044-03-15 BC", "0044-03-15"),
    "far_day": ("date", "5874897-12-31", "5874897-12-30"),
    "moment": ("timestamp", "2025-01-01 00:00:00.000001", "-infinity"),
    "old_moment": ("timestamp", "0001-12-31 23:59:59.5 BC", "12025-01-01 10:00:00"),
    "instant": ("timestamptz", "2025-03-30 02:30:00.123456+05:30", "infinity"),
    "old_instant": ("timestamptz", "0044-03-15 12:00:00+00 BC", "1500-03-01 12:00:00+00"),
    "clock": ("time", "24:00:00", "00:00:00.5"),
    "zoned_clock": ("timetz", "12:00:00+01", "11:00:00+00"),
    "span": ("interval", "1 day", "24 hours"),
    "numbers": ("integer[]", "{{1,2},{3,NULL}}", "[0:1][1:2]={{1,2},{3,NULL}}"),
    "labels": ("text[]", '{"a,b",NULL}', '{"a,b","NULL"}'),
    "moods": ("mood[]", "{}", "{sad}"),
    "instants": ("timestamptz[]", '{"2025-01-01 00:00+00"}', '{"2025-01-01 00:00+01"}'),
    "document": ("json", '{"a": 1, "a": "\\u0000"}', '{"a":1, "a": "\\u0000"}'),
    "binary_document": ("jsonb", '{"a": 1.0}', '{"a": 1.00}'),
    "markup": ("xml", '<?xml version="1.0"?><a>1</a>', "<a>1</a> "),
    "stretch": ("numrange", "[1.0,2)", "[1.00,2)"),
    "period": ("tstzrange", '["2025-01-01 00:00+00",)', "empty"),
    "stretches": ("int4multirange", "{[1,3)}", "{[1,3),[5,6)}"),
    "address": ("inet", "10.0.0.1", "10.0.0.1/8"),
    "network": ("cidr", "10.0.0.0/8", "10.0.0.0/16"),
    "card": ("macaddr", "08:00:2b:01:02:03", "08:00:2b:01:02:04"),
    "place": ("point", "(0.1,2)", "(0.1000000001,2)"),
    "area": ("box", "(1,1),(0,0)", "(2,2),(1,1)"),
    "bits": ("bit varying", "10", "100"),
    "terms": ("tsvector", "a:1", "a:2"),
    "pair": ("pair", "(,)", None),
}
LONG = "ж" * 30
SCHEMA = f"""
    create type mood as enum ('sad', 'glad');
    create type pair as (a integer, b text);
    create collation any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
    create domain email as text collate any_case;
    create domain positive as integer check (value > 0);
    create domain amount as numeric(8, 2);
    create domain price as amount;
    create domain truth as boolean;
    create domain sure as truth;
    create domain stamp as timestamptz;
    create table every_type (
        id integer primary key, created_at stamp, {", ".join(f'"{name}" {case[0]}' for name, case in TYPES.items())}
    );

    create table "order" (
        "Id" text, "select" integer, id text, "a ""b"" {{{{ c }}}}" text, "50% -- off" numeric(4, 1),
        event_ts text, content_hash text, is_delete boolean, fetched_at date, _load_id text, _position integer,
        source_is_delete text, password_hash text, created_at timestamptz,
        primary key ("Id", "select")
    );
    comment on table "order" is 'Orders: {{{{ 1 / 0 }}}} {{% endraw %}} {{# "all" of them';
    comment on column "order".id is '{{{{ env_var("HOME") }}}}';
    insert into "order" values
        ('A', 1, 'a', 'b', 0.5, 'e', 'h', true, '2020-01-01', 'l', 7, 's', 'secret-hash', '1987-06-05');
    create table order_current (code text not null unique);
    create table "Order" (code text primary key);
    create table "Mixed Case's {{{{ x }}}}" (code text primary key);
    create table {LONG}_a (code text primary key);
    create table {LONG}_b (code text primary key);
    insert into order_current values ('order_current');
    insert into "Order" values ('Order');
    insert into "Mixed Case's {{{{ x }}}}" values ('mixed');
    insert into {LONG}_a values ('a');
    insert into {LONG}_b values ('b');

    create table events (id bigint, happened date, primary key (id, happened)) partition by range (happened);
    create table events_old partition of events for values from (minvalue) to ('2025-01-01');
    create table events_new partition of events default;
    insert into events values (1, '2024-01-01'), (2, '2025-06-01');
    create view recent as select * from events where happened >= '2025-01-01';
"""
RENAMED = {"Order": "shop_Order", "order_current": "shop_order_current_2"}


def fill_every_type(workspace):
    """A row for each column, each in a window of its own, so that no change is found thanks to another."""
    values = ", ".join(f"%s::{type.split(' collate')[0]}" for type, _, _ in TYPES.values())
    workspace.edit_source(
        f"insert into every_type select n, date '2025-01-01' + n, {values} from generate_series(1, {len(TYPES)}) as n",
        [before for _, before, _ in TYPES.values()],
    )


def commit_and_clone(project, clone):
    commit_all(project)
    subprocess.run(["git", "clone", project, clone], check=True, capture_output=True)
    shutil.rmtree(project)


@pytest.fixture(scope="module")
def built(make_workspace, tmp_path_factory):
    """The same models on each engine: loaded by plain dbt from a clone, then changed and loaded by strata."""
    folder = tmp_path_factory.mktemp("own")
    author = new_project(make_workspace, folder / "shop", "duckdb", "own", SCHEMA)
    fill_every_type(author)
    leave_out = ["--leave-out", "password_hash", "--leave-out", "order.created_at"]
    added = author.strata("add-source", "shop", "--key", "recent=id", *leave_out)
    commit_and_clone(folder / "shop", folder / "clone")

    workspaces = {engine: make_workspace(engine, name="own", project=folder / "clone") for engine in ENGINES}
    for workspace in workspaces.values():
        workspace.edit_source(SCHEMA)
        fill_every_type(workspace)
        workspace.dbt("build")
        for id, (name, (_, _, after)) in enumerate(TYPES.items(), start=1):
            workspace.edit_source(f'update every_type set "{name}" = %s where id = %s', [after, id])
        workspace.edit_source("""update "order" set id = 'b'; update events set id = 3 where id = 1""")
        assert "Generated" not in workspace.strata("run").output
    return SimpleNamespace(added=added.output, project=folder / "clone", **workspaces)


@pytest.fixture
def own(built, engine):
    return getattr(built, engine)


def test_a_change_to_a_column_of_any_type_makes_one_version(own):
    versions = dict(own.query("select id, count(*) from ods.every_type group by id"))
    assert [name for id, name in enumerate(TYPES, start=1) if versions[id] != 2] == []


def test_every_value_reads_back_as_the_source_has_it(own):
    texts = ", ".join(f'cast("{name}" as text)' for name in TYPES)
    rows = own.query(f"select {texts} from ods.every_type_current order by id")
    # As any client sees it: Postgres prints XML without a declaration that says nothing.
    printed = texts.replace('cast("markup" as text)', "markup")
    at_source = own.edit_source(f"select {printed} from every_type order by id")
    lost = set()
    for row, expected in zip(rows, at_source, strict=True):
        for name, stored, original in zip(TYPES, row, expected, strict=True):
            if stored != original:
                # DuckDB prints some values in its own way, so the source reads them and prints them again.
                stored = stored.replace(" (BC)", "") + " BC" if "(BC)" in stored else stored
                is_typed = own.engine == "duckdb" and TYPES[name][0].startswith(
                    ("num", "real", "double", "date", "time")
                )
                if not is_typed or own.edit_source(f"select %s::{TYPES[name][0]}::text", [stored]) != [(original,)]:
                    lost.add((name, stored, original))
    # The one documented exception: DuckDB's storage may drop the sign of a zero. The change still makes a version.
    assert lost <= ({("zero", "0.0", "-0")} if own.engine == "duckdb" else set())


def test_both_engines_give_each_version_the_same_hash(built):
    for table in "every_type", '"order"', "events":
        query = f"select id, _version, content_hash from ods.{table}"
        assert sorted(built.duckdb.query(query)) == sorted(built.postgres.query(query))


def test_only_what_an_engine_cannot_hold_stays_text(own):
    types = dict(
        own.query(
            "select column_name, lower(data_type) from information_schema.columns "
            "where table_schema = 'ods' and table_name = 'every_type'"
        )
    )
    assert {name for name in TYPES if types[name] not in ("text", "varchar")} == {
        *("small", "whole", "big", "flag", "token", "positive", "price", "sure", "signed", "fraction", "widest"),
        *("single", "zero", "tiny", "near", "day", "ides", "moment", "old_moment", "instant", "old_instant", "clock"),
    }


def test_columns_keep_their_values_whatever_their_names(own):
    columns = """
        "Id_2", "select", id, "a ""b"" {{ c }}", "50% -- off" * 2, source_event_ts, source_content_hash,
        source_is_delete_2, cast(source_fetched_at as text), source_load_id, source_position, source_is_delete,
        is_delete
    """
    assert own.query(f'select {columns} from ods."order" order by _version') == [
        ("A", 1, id, "b", 1, "e", "h", True, "2020-01-01", "l", 7, "s", 0) for id in "ab"
    ]


def test_the_window_on_the_source_shows_the_right_table_and_columns(own):
    query = """select * from {{ source('shop', 'order') }}, {{ source('shop', 'shop_order') }}"""
    shown = own.dbt("show", "--inline", query, "--output", "json", "--quiet").output
    values = list(json.loads(shown)["show"][0].values())
    assert (values[:3], values[-1]) == (["A", 1, "b"], "Order")


def test_tables_whose_names_would_clash_stay_apart(built, own):
    codes = {"Mixed Case's {{ x }}": "mixed", f"{LONG}_a": "a", f"{LONG}_b": "b"}
    for table, code in (codes | {new: old for old, new in RENAMED.items()}).items():
        for layer, name in ("stg", table), ("ods", table), ("ods", shorten(f"{table}_current")):
            assert own.column(f"select code from {layer}.{quoted(name)}") == [code]
    assert all(f"{old} becomes ods.{new}" in built.added for old, new in RENAMED.items())


def test_long_names_each_get_their_own_index(built):
    indexed = "select tablename from pg_indexes where schemaname = 'ods' and indexdef like '%(code, fetched_at DESC)'"
    assert {f"{LONG}_a", f"{LONG}_b"} <= set(built.postgres.column(indexed))


def test_a_partitioned_table_is_one_table_and_a_view_takes_the_key_given(built, own):
    assert own.query("select id, is_delete from ods.events order by id, _version") == [(1, 0), (1, 1), (2, 0), (3, 0)]
    assert own.column("select id from ods.recent_current") == [2]
    assert "events_old" not in built.added


def test_a_column_that_is_left_out_is_nowhere_in_the_warehouse_not_even_as_a_time(own):
    columns = "select column_name from information_schema.columns where table_schema in ('stg', 'ods')"
    assert {"password_hash", "created_at"} & set(own.column(f"{columns} and table_name like 'order%'")) == set()
    assert own.value("""select count(*) from stg."order" where event_ts < '2000-01-01'""") == 0


def test_comments_become_descriptions_and_are_not_run(built):
    manifest = (built.duckdb.folder / "target/manifest.json").read_text()
    assert 'Orders: {{ 1 / 0 }} {% endraw %} {# \\"all\\" of them' in manifest
    assert '"description": "{{ env_var(\\"HOME\\") }}"' in manifest


def test_a_source_is_fresh_once_it_is_read_and_stale_when_builds_stop(own):
    assert own.dbt("source", "freshness").output.count("PASS freshness") == 9
    own.query("update audit.landings set load_ts = load_ts - interval '4 days' where table_name = 'recent'")
    assert "ERROR STALE freshness of shop.recent" in own.dbt("source", "freshness", ok=False).output


def test_a_value_that_would_be_rounded_or_misread_is_refused(built):
    own = built.duckdb
    own.save("before")
    own.edit_source("""
        alter table "order" alter "50% -- off" type numeric; update "order" set "50% -- off" = 0.55;
        update every_type set day = '0001-01-01 BC' where id = 1
    """)
    output = own.build("--select", "+ods_order", "+ods_every_type", ok=False).output
    own.restore("before")
    assert "a value in 50% -- off that does not fit numeric(4, 1)" in output
    assert "a value in day that does not fit date" in output


def test_a_project_of_ones_own_has_no_demo(built):
    assert "strata build" in built.duckdb.strata("generate", ok=False, STRATA_SOURCE_HOST="").output
    assert [file.name for file in built.duckdb.home.iterdir()] == ["warehouse.duckdb"]


def test_the_models_are_lint_clean(built):
    env = os.environ | built.duckdb.env
    lint = subprocess.run([BIN / "sqlfluff", "lint", "."], cwd=built.project, env=env, capture_output=True, text=True)
    assert (lint.returncode, "WARNING" in lint.stdout + lint.stderr) == (0, False), lint.stdout + lint.stderr
