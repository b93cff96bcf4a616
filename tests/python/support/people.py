"""A user's project with three days of history, for the tests that read and remove it."""

import json
import os
import signal
from contextlib import closing

import yaml

from strata.connections import open_duckdb, quoted
from support.small_project import Table, create_tables, write_project

TABLES = {
    "people": Table({"id": "integer", "name": "text", "city": "text", "created_at": "timestamptz"}),
    "shops": Table({"id": "integer", "name": "text"}, event_ts=None),
    "samples": Table(
        {
            "code": "text",
            '"order"': "numeric(6, 2)",
            "note": "text",
            "ratio": "double precision",
            "span": "interval",
            "seen_at": "timestamptz",
            "clock": "time",
        },
        key=("code", "order"),
        event_ts=None,
    ),
}
MODELS = {
    "dim_people": """
        with touched as (select id from {{ strata.changes(ref('ods_people')) }} as people),
        people as (select id, name, city from {{ ref('ods_people_current') }} where {{ strata.is_touched('id') }})
        {{ strata.recompute('people', by='id') }}""",
    "cities": """
        with touched as (select city from {{ strata.changes(ref('ods_people')) }} as people),
        cities as (
            select city, max(name) as last_name from {{ ref('ods_people_current') }}
            where {{ strata.is_touched('city') }} group by city
        )
        {{ strata.recompute('cities', by='city') }}""",
    "names": """
        with touched as (select name from {{ strata.changes(ref('dim_people')) }} as people),
        names as (select name from {{ ref('dim_people') }} where {{ strata.is_touched('name') }})
        {{ strata.recompute('names', by='name') }}""",
    "plain_table": "{{ config(materialized='table') }} select name from {{ ref('names') }} -- A last comment.",
    "shop_versions": "{{ config(materialized='ephemeral') }} {{ strata.valid_versions(ref('ods_shops')) }}",
    "dim_shops": """
        with shops as (select id, name, valid_from, valid_to from {{ ref('shop_versions') }})
        {{ strata.recompute('shops') }}""",
}
DAYS = [
    r"""
    insert into people values
        (70707, 'Secret One', 'Oslo', '2025-01-01'), (2, 'Bo', 'Oslo', '2025-01-01'), (3, 'Cy', 'Rome', '2025-01-02'),
        (4, 'Di', 'Bern', '2025-01-03'), (5, 'Ed', 'Riga', '2025-01-04');
    insert into shops values (1, 'Corner'), (2, 'Market');
    insert into samples values
        ('it''s {{ x }}', 1.5, E'a,"b"\r\n\\.\n\\N 🙂', 'NaN',
            '1 mon 2 days 00:00:00.000001', 'infinity', '23:59:59.999999'),
        ('', -1, '', 0.1::float8 + 0.2, '-1 day', '1999-12-31 23:59:59.123456+05', null),
        ('null', 0, null, '-Infinity', null, null, null)
    """,
    """
    update people set name = 'Secret Two' where id = 70707;
    update people set city = null where id = 2;
    delete from people where id = 3;
    update shops set name = 'Corner Shop' where id = 1;
    update samples set note = 'plain'
    """,
    """
    update people set name = 'Secret Three' where id = 70707;
    insert into people values (3, 'Cy', 'Rome', '2025-01-02');
    delete from shops where id = 2
    """,
]


def write_people_project(folder):
    write_project(folder, TABLES)
    for name, sql in MODELS.items():
        (folder / "models" / f"{name}.sql").write_text("{{ config(schema='dm') }}" + sql)
    checks = {"stg": "strata.landed_as_counted", "ods": "strata.sound_history"}
    tests = [{"name": f"{layer}_people", "data_tests": [check]} for layer, check in checks.items()]
    (folder / "models" / "tests.yml").write_text(yaml.dump({"models": tests}))
    return folder


def live_three_days(workspace):
    create_tables(workspace, TABLES)
    for number, changes in enumerate(DAYS, start=1):
        workspace.edit_source(changes)
        workspace.build("--load-id", f"day{number}")


def time_of(workspace, load_id, table="people"):
    return workspace.value(f"select fetched_at from audit.loads where table_name = '{table}' and load_id = '{load_id}'")


def contents(workspace, *schemas):
    """Every row of every table, as text."""
    names = workspace.column(
        "select table_schema || '.' || table_name from information_schema.tables "
        f"where table_type = 'BASE TABLE' and table_schema in ({', '.join(map(repr, schemas))})"
    )
    rows = workspace.query(
        " union all ".join(f"select '{name}', cast(t as text) from {quoted(*name.split('.'))} as t" for name in names)
    )
    return {name: sorted(text for table, text in rows if table == name) for name in names}


def archive_files(workspace):
    return sorted(path for path in (workspace.home / "archive").rglob("*") if path.is_file())


def everything(workspace):
    """All that the warehouse and the archive files hold, as one text."""
    with closing(open_duckdb()) as files:
        archived = [
            files.read_parquet(str(path)).project("columns(*)::text").fetchall() for path in archive_files(workspace)
        ]
    return json.dumps([contents(workspace, "stg", "ods", "dds", "dm", "audit"), archived])


def show(workspace, sql, **options):
    """The rows of a query that uses macros."""
    run = workspace.dbt("show", "--quiet", "--inline", sql, "--output", "json", "--limit", "-1", **options)
    return [tuple(row.values()) for row in json.loads(run.output)["show"]] if run.code == 0 else run.output


def killed_at(workspace, owner, function, when, *arguments):
    """Run a command in a copy of this process, which gets SIGKILL when it calls `function` and `when()` holds."""
    original = getattr(owner, function)

    def deadly(*given, **named):
        if when(*given):
            os.kill(os.getpid(), signal.SIGKILL)
        return original(*given, **named)

    if (child := os.fork()) == 0:
        try:
            setattr(owner, function, deadly)
            workspace.strata(*arguments)
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
