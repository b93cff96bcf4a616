"""Reading, erasing and archiving history, in a project that has strata as a package."""

import json
import re
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from support.people import (
    archive_files,
    contents,
    everything,
    killed_at,
    live_three_days,
    show,
    time_of,
    write_people_project,
)

from strata.connections import open_postgres
from strata.invoke_dbt import environment
from strata.removal.parquet import Parquet
from strata.warehouse import Warehouse

ARCHIVE_ALL = "archive", "--before", "2999-01-01", "--yes"
ERASE = "erase", "people", "70707", "--yes"
PEOPLE = "--select", "stg_people+"
# Not as a part of a time, a hash or another number.
KEY = re.compile(r"(?<![\w.])70707(?!\w)")
LAYERS = "stg", "ods", "dm"


@pytest.fixture(scope="module")
def three_days(make_workspace, engine, tmp_path_factory):
    workspace = make_workspace(engine, name="people", project=write_people_project(tmp_path_factory.mktemp("people")))
    live_three_days(workspace)
    workspace.save("days")
    return workspace


@pytest.fixture
def people(three_days):
    three_days.restore("days")
    return three_days


def people_as_of(time):
    return f"{{{{ strata.as_of(ref('ods_people'), '{time}') }}}}"


def lines(run):
    return [" ".join(re.sub(r"\d{4}-\d\d-\d\d [\d:.]+\+00", "", line).split()) for line in run.output.splitlines()]


def test_history_shows_what_each_version_changed(people):
    assert "2 updated city Oslo null" in lines(people.strata("history", "people", 2))
    assert {"2 deleted", "3 came back"} <= set(lines(people.strata("history", "ods.people", 3)))
    assert '2 updated note "" plain' in lines(people.strata("history", "samples", "", "-1"))
    assert r"a,\"b\"\r\n" in people.strata("history", "samples", "it's {{ x }}", "1.5").output

    for arguments, message in {
        ("nobody", 1): "Use one of: people, samples, shops",
        ("people", 99): "has no row with that id",
        ("people", "1.6"): "id is of type integer",
        ("people", "2' or '1' = '1"): "id is of type integer",
        ("samples", "null", "0.001"): "order is of type",
        ("samples", "null"): "the key is (code, order)",
    }.items():
        assert message in people.strata("history", *arguments, ok=False).output


def test_status_counts_loads_and_neither_command_starts_dbt(people):
    people.edit_source("update shops set name = 'Kiosk'")
    people.build("--select", "stg_shops")
    tables = {table["table"]: table for table in json.loads(people.strata("status", "--json").output)}
    counts = "load_id", "fetched", "inserted", "updated", "skipped", "deleted", "pending_loads"
    assert [tables["people"][name] for name in counts] == ["day3", 3, 0, 2, 1, 0, 0]
    assert [tables["shops"][name] for name in counts] == ["day3", 1, 0, 0, 1, 1, 1]
    assert 0 <= tables["people"]["age_seconds"] < 3600

    script = """
import sys
from strata.cli import main
for command in ["status"], ["history", "people", "2"]:
    main(command, standalone_mode=False)
assert "dbt" not in sys.modules
"""
    with environment(people.env):
        output = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
    assert re.search(r"people .* delta +3 +0 +2 +1 +0", output) and "Oslo" in output


def test_versions_have_their_validity_and_a_table_can_be_read_as_of_a_time(people):
    first, second, third = (time_of(people, f"day{number}", "shops") for number in (1, 2, 3))
    assert people.query("select * from dm.dim_shops order by id, valid_from") == [
        (1, "Corner", first, second),
        (1, "Corner Shop", second, None),
        (2, "Market", first, third),
    ]

    second = time_of(people, "day2")
    times = ["2020-01-01", str(second - timedelta(microseconds=1)), second.isoformat(), "now()"]
    query = " union all ".join(
        f"select {number} as n, name from ({people_as_of(time)}) as p where id = 3 or id > 5"
        for number, time in enumerate(times)
    )
    assert sorted(show(people, query)) == [
        (1, "Cy"),
        (1, "Secret One"),
        (2, "Secret Two"),
        (3, "Cy"),
        (3, "Secret Three"),
    ]


def test_archive_keeps_every_value_and_restores_it(people):
    before, told = contents(people, *LAYERS), people.strata("history", "samples", "it's {{ x }}", "1.5").output
    run = people.strata(*ARCHIVE_ALL[:-1], input="n\n", ok=False)
    assert "ods.people 5" in lines(run) and "ods.shops keeps its 2 old rows" in run.output
    assert contents(people, *LAYERS) == before and not archive_files(people)

    people.strata(*ARCHIVE_ALL)
    assert people.query("select id, _version from ods.people order by id") == [
        (2, 2),
        (3, 3),
        (4, 1),
        (5, 1),
        (70707, 3),
    ]
    assert people.value("select count(*) from stg.samples") == 0
    assert people.strata("history", "samples", "it's {{ x }}", "1.5").output == told

    people.build("--full-refresh")
    people.dbt("test")
    after = contents(people, *LAYERS)
    assert all(after[name] == before[name] for name in before if name.startswith("dm."))
    assert people.value("select count(*) from ods.people") == 5 and not after["stg.people"]

    people.strata("archive", "--restore", "samples", "--yes")
    after = contents(people, *LAYERS)
    assert (after["stg.samples"], after["ods.samples"]) == (before["stg.samples"], before["ods.samples"])
    assert not any("samples" in path.parts for path in archive_files(people))


def test_a_time_before_the_horizon_fails_whatever_the_filter(people):
    first, second, third = (time_of(people, f"day{number}") for number in (1, 2, 3))
    people.strata("archive", "--before", third.isoformat(), "--yes")

    def names_as_of(time, condition, **options):
        return show(people, f"select name from ({people_as_of(time)}) as p where {condition}", **options)

    assert names_as_of(second, "id > 5") == [("Secret Two",)]
    advice = "strata archive --restore people"
    assert advice in names_as_of(first, "id = -5", ok=False)
    assert advice in names_as_of("2020-01-01", "true", ok=False)
    assert advice in show(
        people, "select count(*) from ({{ strata.valid_versions(ref('ods_people')) }}) as p", ok=False
    )


def test_archive_spares_pending_loads_and_a_lagging_mart_catches_up(people):
    people.edit_source("update people set city = 'Lund' where id = 4")
    people.build("--select", "stg_people", "ods_people")
    people.edit_source("update people set name = 'Edna' where id = 5")
    people.build("--select", "stg_people")
    people.strata(*ARCHIVE_ALL)
    assert people.column("select name from stg.people") == ["Edna"]

    people.build(*PEOPLE)
    cities = {"Lund": "Di", "Oslo": "Secret Three", "Riga": "Edna", "Rome": "Cy", None: "Bo"}
    assert dict(people.query("select * from dm.cities")) == cities


def test_erase_leaves_no_trace_and_a_dropped_table_is_replayed_without_it(people, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["strata", *ERASE])
    people.strata("archive", "--before", time_of(people, "day3").isoformat(), "--yes")
    # A load that is refused for another row's key, and then waits in stg with the secret in it.
    people.edit_source("""
        alter table people alter id type text;
        insert into people values ('no number', 'Flo', 'Oslo', '2025-01-01');
        update people set name = 'Secret Four' where id = '70707'
    """)
    people.build(*PEOPLE, ok=False)
    people.edit_source("delete from people where id in ('no number', '70707')")
    before = everything(people)
    people.strata(*ERASE[:-1], input="n\n", ok=False)
    assert everything(people) == before

    assert "The source no longer has this row" in people.strata(*ERASE).output
    left = everything(people)
    assert "Secret" not in left and not KEY.search(left)
    written = [path for name in ("target", "logs") for path in (people.folder / name).rglob("*") if path.is_file()]
    assert written and not any(KEY.search(path.read_text(errors="replace")) for path in written)
    erased = "select stg_rows, versions, archived_rows, rebuilt_tables from audit.removals where command = 'erase'"
    assert people.query(erased) == [(2, 2, 3, 4)]
    assert "Nothing was erased" in people.strata(*ERASE).output

    people.build(*PEOPLE)
    people.dbt("test")
    assert sorted(people.column("select name from dm.plain_table")) == ["Bo", "Cy", "Di", "Ed"]

    people.query("drop table ods.people cascade")
    assert "strata archive --restore people" in people.build(*PEOPLE, ok=False).output
    people.strata("archive", "--restore", "people", "--yes")
    people.build(*PEOPLE)
    versions = "select id, count(*) from ods.people group by id order by id"
    assert people.query(versions) == [(2, 2), (3, 3), (4, 1), (5, 1)]


def test_a_kill_loses_nothing_and_the_same_command_finishes_the_work(people):
    def is_last_commit(warehouse, sql):
        return sql == "commit" and warehouse.is_duckdb == (people.engine == "duckdb")

    before = contents(people, *LAYERS)
    killed_at(people, Warehouse, "execute", is_last_commit, *ARCHIVE_ALL)
    assert contents(people, *LAYERS) == before and archive_files(people)
    people.strata(*ARCHIVE_ALL)
    assert len(archive_files(people)) == people.value("select count(*) from audit.archives where is_live") == 5

    # The warehouse has committed, and the files that hold the key are still there.
    killed_at(people, Path, "unlink", lambda path: path.suffix == ".parquet", *ERASE)
    assert "Secret" in everything(people) and "Secret" not in str(contents(people, *LAYERS))
    people.strata(*ERASE)
    assert "Secret" not in everything(people) and len(archive_files(people)) == 5


def test_nothing_is_removed_if_a_step_fails(people, monkeypatch):
    before = everything(people)
    save = Parquet.save
    with monkeypatch.context() as patch:
        patch.setattr(
            Parquet,
            "save",
            lambda self, query, path: save(self, f"select * replace ('x' as _load_id) from ({query})", path),
        )
        assert "did not read back" in people.strata(*ARCHIVE_ALL, ok=False).output
    assert everything(people) == before

    people.query("alter table dm.plain_table rename name to renamed")
    before = everything(people)
    assert "dm.plain_table could not be rebuilt" in people.strata(*ERASE, ok=False).output
    assert everything(people) == before

    people.strata(*ARCHIVE_ALL)
    next(path for path in archive_files(people) if path.parent.name == "people").unlink()
    assert "is missing" in people.strata(*ERASE, ok=False).output


def test_a_build_in_progress_keeps_erase_out(people):
    if people.engine == "duckdb":
        holder = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
        command = [sys.executable, "-c", holder, people.home / "warehouse.duckdb"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
            program.stdout.readline()
            assert "Close the program" in people.strata(*ERASE, ok=False).output
            program.communicate(b"\n")
        return
    with closing(open_postgres(people.warehouse)) as build:
        name = f'"{people.warehouse.dbname}"."ods"."people"'
        build.cursor().execute("select pg_advisory_xact_lock_shared(hashtextextended(%s, 0))", [name])
        assert "A build is using" in people.strata(*ERASE, ok=False).output
