"""A window whose rows have the same stamps is not hashed again. Each table here changes in a way that writes no row."""

import re
from dataclasses import replace

import pytest
from support.postgres import PostgresServer
from support.small_project import Table, write_project
from support.workspace import Workspace

ITEMS = Table({"id": "integer", "value": "text"}, event_ts=None, windows="range_of='id', range_size=10")
ROWS = "select n as id, 'old' as value from generate_series(0, 99) as n"
SOURCE = f"""
    create role reader login password 'reader' in role pg_read_all_stats;
    create table plain as {ROWS};
    create table column_replaced as select id from ({ROWS}) as rows;
    alter table column_replaced add value text default 'old';
    create table columns_swapped as select *, 'new' as other from ({ROWS}) as rows;
    create table table_swapped as {ROWS};
    create table table_in_waiting as select id, 'new' as value from table_swapped;
    create table partition_swapped (id integer, value text) partition by range (id);
    create table old_partition partition of partition_swapped default;
    insert into partition_swapped {ROWS};
    create table new_partition as select * from table_in_waiting;
    create table partition_altered (id integer, value text) partition by range (id);
    create table altered as select *, 'new' as other from ({ROWS}) as rows;
    alter table partition_altered add other text;
    create table between_them partition of partition_altered default partition by range (id);
    alter table between_them attach partition altered default;
    create table fractions as select id + 0.6 as id, value from plain where id % 10 = 9;
    create type age as enum ('old', 'new');
    create table labels_swapped as select id, (enum_range(null::age))[1 + id % 2] as value from plain;
    create table setting as select 'old' as value;
    create view a_view as select id, setting.value from plain, setting;
    create table computed as {ROWS};
    create table filtered as select * from plain union all select * from table_in_waiting;
    create table row_security as select * from filtered;
    alter table row_security enable row level security;
    create policy chosen on row_security using (value = (select value from setting));
    create table column_grants as {ROWS};
    grant select on all tables in schema public to reader;
    revoke select on column_grants from reader;
    grant select (id, value) on column_grants to reader;
"""
CHANGES = """
    update plain set value = 'new' where id = 5;
    update plain set value = value where id = 15;
    delete from plain where id = 25;
    alter table column_replaced drop value, add value text default 'new';
    alter table columns_swapped rename value to spare;
    alter table columns_swapped rename other to value;
    alter table columns_swapped rename spare to other;
    drop table table_swapped;
    alter table table_in_waiting rename to table_swapped;
    alter table partition_swapped detach partition old_partition;
    alter table partition_swapped attach partition new_partition default;
    alter table between_them detach partition altered;
    alter table altered rename value to spare;
    alter table altered rename other to value;
    alter table altered rename spare to other;
    alter table between_them attach partition altered default;
    update fractions set value = 'new' where id = 19.6;
    alter type age rename value 'old' to 'spare';
    alter type age rename value 'new' to 'old';
    alter type age rename value 'spare' to 'new';
    update setting set value = 'new';
    update column_grants set value = 'new';
"""
SETTING = "{{ source('public', 'setting') }}"
STAMPED = ["plain", "column_replaced", "columns_swapped", "table_swapped", "partition_swapped", "partition_altered"]
STAMPED += ["labels_swapped", "fractions"]
TABLES = dict.fromkeys([*STAMPED, "a_view", "row_security", "column_grants"], ITEMS) | {
    "fractions": replace(ITEMS, columns={"id": "numeric(5, 1)", "value": "text"}),
    "computed": replace(
        ITEMS, select=f"select id, (select value from {SETTING}) as value from {{{{ source('public', 'computed') }}}}"
    ),
    "filtered": replace(
        ITEMS,
        select="select id, value from {{ source('public', 'filtered') }} "
        f"where value = (select value from {SETTING})",
    ),
    "setting": Table({"value": "text"}, key=("value",), event_ts=None, versions="snapshot_mode='none'"),
}


@pytest.fixture(scope="module")
def warehouse(engine, tmp_path_factory):
    """On a server of its own, for the role and the restart."""
    root = tmp_path_factory.mktemp("stamps")
    with PostgresServer() as postgres:
        warehouse = Workspace(postgres, root, engine, "stamps", write_project(root / "project", TABLES))
        warehouse.env |= {"STRATA_SOURCE_USER": "reader", "DBT_ENV_SECRET_SOURCE_PASSWORD": "reader"}
        for script in SOURCE, CHANGES:
            warehouse.edit_source(script)
            warehouse.build()
        yield warehouse


def last_build(warehouse):
    return (warehouse.folder / "logs" / "dbt.log").read_text().rpartition("=" * 30)[2]


def content_scans(warehouse):
    """The queries that hashed the columns of `plain` in the last build."""
    scans = re.findall(r"create temporary table _contents.*?as result", last_build(warehouse), re.S)
    return [scan for scan in scans if "plain_ext" in scan]


@pytest.mark.parametrize("table", [name for name in TABLES if name != "setting"])
def test_the_change_is_loaded(warehouse, table):
    chosen = "where value = 'new'" if table in ("filtered", "row_security") else ""
    value = "'new'" if table == "computed" else "value::text"
    expected = warehouse.edit_source(f"select id, {value} from {table} {chosen} order by id")
    assert warehouse.query(f"select id, value from ods.{table}_current order by id") == expected


def test_stamps_are_followed_only_where_they_tell_the_truth(warehouse):
    assert set(warehouse.column("select table_name from audit.writes")) == {*STAMPED, "setting"}


def test_only_written_windows_are_hashed_and_only_changed_ones_land(warehouse):
    [scan] = content_scans(warehouse)
    assert sorted(re.search(r"as bigint\) in \(([\d, ]+)\)", scan)[1].split(", ")) == ["0", "1", "2"]
    assert warehouse.value("select windows from audit.loads where table_name = 'plain' and mode = 'delta'") == 2

    warehouse.build("--select", "stg_plain+")
    assert content_scans(warehouse) == []


def test_a_new_partition_of_another_table_has_no_window_hashed_again(warehouse):
    warehouse.edit_source("create table later partition of partition_swapped for values from (500) to (600)")
    warehouse.build("--select", "stg_partition_altered")
    assert "_contents" not in last_build(warehouse)


def test_a_restarted_server_may_have_been_restored_so_every_window_is_hashed(warehouse):
    server = warehouse.postgres
    server.run("pg_ctl", "-D", server.data, "-l", server.log, "--wait", "--mode=fast", "restart")
    warehouse.build("--select", "stg_plain+")
    [scan] = content_scans(warehouse)
    assert "where true" in scan
    assert warehouse.value("select sum(windows) from audit.loads where table_name = 'plain' and mode = 'delta'") == 2
