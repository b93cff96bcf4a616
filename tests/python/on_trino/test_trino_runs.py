"""S12, R1 and R2 on a warehouse that has no transactions, and a worker that dies."""

import re
import time
from unittest.mock import patch

import pytest
from support.small_project import Table, create_tables, write_project
from support.workspace import REPO

TABLES = {"items": Table({"id": "integer", "created_at": "timestamptz", "value": "integer"})}
MODELS = {
    "tens": """
        with touched as (select id / 10 as ten from {{ strata.changes(ref('ods_items')) }} as items),
        tens as (
            select id / 10 as ten, sum(value) as total from {{ ref('ods_items_current') }}
            where {{ strata.is_touched('id / 10') }} group by 1
        )
        {{ strata.recompute('tens', by='ten') }}
    """,
    "total": "with result as (select sum(total) as total from {{ ref('tens') }}) {{ strata.recompute('result') }}",
}
ROWS = "insert into items select n, date '2025-01-01' + n / 10, 0 from generate_series(0, 99) as n"
WRITES = [
    'insert into .*"audit"."windows"',
    'insert into .*"stg"."items"',
    'insert into .*"ods"."items"',
    'insert into .*"changes_ods_tens"',
    'delete from .*"ods"."tens"',
]


@pytest.fixture(scope="module")
def shop(make_workspace, tmp_path_factory):
    project = write_project(tmp_path_factory.mktemp("project"), TABLES)
    for name, sql in MODELS.items():
        (project / "models" / "ods" / f"{name}.sql").write_text(sql)
    shop = make_workspace("trino", name="runs", project=project)
    create_tables(shop, TABLES)
    shop.edit_source(ROWS)
    shop.build()
    return shop


def assert_exact(shop):
    rows = "select id, value from {} order by id"
    assert shop.query(rows.format("ods.items_current")) == shop.edit_source(rows.format("items"))
    assert shop.query("select total from ods.total") == shop.edit_source("select sum(value) from items")
    stored = "select (select count(*) from stg.items), (select count(*) from ods.items)"
    counted = "select sum(fetched), sum(inserted + updated + deleted) from audit.loads"
    assert shop.query(stored) == shop.query(counted)


def versions(shop, id):
    return shop.query(f"select value, is_delete from ods.items where id = {id} order by _version")


def wait_for_statement(shop, build, pattern):
    """Returns once the cluster is running one."""
    running = f"select 1 from system.runtime.queries where state = 'RUNNING' and regexp_like(query, '{pattern}')"
    while not shop.query(f"{running} and strpos(query, 'regexp_like(query') = 0"):
        assert build.poll() is None, build.stdout.read()
        time.sleep(0.05)


def test_s12_an_emptied_table_is_refused_and_passes_once_it_is_restored(shop):
    shop.edit_source("delete from items")
    assert "this load would delete 100 of 100 live rows" in shop.build(ok=False).output
    shop.edit_source(ROWS)
    shop.build()
    assert shop.value("select count(*) from ods.items") == 100

    shop.edit_source("delete from items where id >= 40")
    shop.build("--allow-mass-delete", "items")
    assert_exact(shop)


def test_a_days_load_adds_one_file_to_stg_and_one_to_the_ods(shop):
    files = 'select (select count(*) from stg."items$files"), (select count(*) from ods."items$files")'
    [(stg, ods)] = shop.query(files)
    shop.edit_source("update items set value = 1 where id in (20, 39)")
    shop.build()
    assert shop.query(files) == [(stg + 1, ods + 1)]
    assert shop.value("select landed_rows from audit.landings order by load_ts desc limit 1") == 20


def test_r1_a_build_that_stops_after_any_write_is_finished_by_the_next(shop):
    from dbt.adapters.trino.connections import TrinoConnectionManager

    send = TrinoConnectionManager.add_query
    shop.edit_source("update items set value = 5 where id = 1; delete from items where id = 12")
    for write in WRITES:

        def stop_after_write(manager, sql, *arguments, write=write, **options):
            result = send(manager, sql, *arguments, **options)
            if re.search(write, sql):
                raise ConnectionError("stopped here")
            return result

        with patch.object(TrinoConnectionManager, "add_query", stop_after_write):
            assert "stopped here" in shop.build(ok=False).output
    shop.build()
    assert_exact(shop)
    assert (versions(shop, 1), versions(shop, 12)) == ([(0, 0), (5, 0)], [(0, 0), (0, 1)])


def test_r1_a_build_that_is_killed_while_trino_writes_for_it_is_finished_by_the_next(shop):
    shop.edit_source("update items set value = 6 where id = 2")
    build = shop.start("dbt", "build")
    wait_for_statement(shop, build, 'insert into .*"ods"."items"')
    build.kill()
    build.communicate()
    shop.build()
    assert_exact(shop)
    assert versions(shop, 2) == [(0, 0), (6, 0)]
    assert [table for table in shop.column("show tables from audit") if table.startswith("_scratch")] == []


def test_r2_a_second_build_takes_over_and_no_version_is_written_twice(shop):
    shop.edit_source("update items set value = 7 where id = 3")
    first = shop.start("strata", "build")
    wait_for_statement(shop, first, 'insert into .*"stg"."items"')
    shop.build()
    assert "A later build has taken over" in first.communicate()[0]
    assert_exact(shop)
    assert versions(shop, 3) == [(0, 0), (7, 0)]


def test_the_manuals_upkeep_merges_files_and_changes_nothing(shop):
    [upkeep] = re.findall(r"```sql\n(alter table .*?)```", (REPO / "docs" / "trino.md").read_text(), re.S)
    for statement in upkeep.replace("orders", "items").split(";")[:-1]:
        shop.query(statement)
    assert shop.value('select count(*) from ods."items$files"') == 1
    assert_exact(shop)


def test_after_a_worker_is_killed_during_a_build_the_next_is_exact(shop, cluster):
    shop.edit_source("update items set value = 8 where id = 4")
    build = shop.start("strata", "build")
    wait_for_statement(shop, build, "create table .*_compared")
    cluster.kill("worker2")
    output = build.communicate()[0]
    assert build.returncode == 1, output
    assert "Traceback" not in output

    cluster.start("worker2")
    shop.build()
    assert_exact(shop)
    assert versions(shop, 4) == [(0, 0), (8, 0)]
