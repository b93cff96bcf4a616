"""The models that `strata add-source` writes, for every type and for the names that break things."""

import json
from types import SimpleNamespace

import pytest
from support.own_project import new_project
from test_own_database import SCHEMA, TYPES, fill_every_type

TABLES = "every_type", "order", "events"


@pytest.fixture(scope="module")
def built(make_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "shop"
    duckdb = new_project(make_workspace, folder, "duckdb", "own", SCHEMA)
    trino = make_workspace("trino", name="own", project=folder)
    trino.edit_source(SCHEMA)
    for workspace in trino, duckdb:
        fill_every_type(workspace)
        workspace.edit_source("update every_type set clock = '23:59:59.999999'")
    trino.strata("add-source", "shop", *(f"--table={table}" for table in TABLES))
    for workspace in trino, duckdb:
        workspace.build()
        for id, (name, (_, _, after)) in enumerate(TYPES.items(), start=1):
            workspace.edit_source(f'update every_type set "{name}" = %s where id = %s', [after, id])
        workspace.edit_source("""update "order" set id = 'b'; update events set id = 3 where id = 1""")
        workspace.build()
    return SimpleNamespace(trino=trino, duckdb=duckdb)


def test_a_change_to_a_column_of_any_type_makes_one_version(built):
    versions = dict(built.trino.query("select id, count(*) from ods.every_type group by id"))
    assert [name for id, name in enumerate(TYPES, start=1) if versions[id] != 2] == []


@pytest.mark.parametrize("table", TABLES)
def test_each_version_has_the_hash_that_duckdb_gives_it(built, table):
    query = f'select id, _version, content_hash from ods."{table}"'
    assert sorted(built.trino.query(query)) == sorted(built.duckdb.query(query))


def test_status_and_history_read_the_warehouse_and_erase_is_refused(built):
    assert {table["table"] for table in json.loads(built.trino.strata("status", "--json").output)} == set(TABLES)
    assert "updated" in built.trino.strata("history", "order", "A", "1").output
    assert "Trino" in built.trino.strata("erase", "order", "A", "1", ok=False).output


def test_the_one_time_of_day_that_trino_lacks_is_refused(built):
    built.trino.edit_source("update every_type set clock = '24:00' where id = 1")
    assert "a value in clock that does not fit time" in built.trino.build("-s", "+ods_every_type", ok=False).output
