"""The greenplum target, as far as it can be run with no cluster: see support/greenplum.py."""

import re
from xml.etree import ElementTree

import pytest
from support import demodb
from support.greenplum import GreenplumWorkspace
from support.postgres import PostgresServer
from support.programs import install
from support.small_project import Table, create_tables, write_models, write_project
from support.workspace import REPO

ITEMS = Table({"id": "integer", "created_at": "timestamptz", "price": "numeric(10, 2)", "span": "interval"})
ROWS = """
    insert into items
    select n, timestamptz '2025-01-01 12:00:00.000001+00' + n * interval '2 days', n / 4.0, '1 day'
    from generate_series(1, 1200) as n;
    insert into items values (-1, '9999-12-31 23:59:59.999999+00'), (-2, '1969-12-31 23:59:59.25+00'), (-3, 'infinity')
"""


@pytest.fixture(scope="module")
def make_greenplum(postgres, tmp_path_factory):
    with PostgresServer(install("postgresql=12", "tzdata")) as postgres_12:
        yield lambda **options: GreenplumWorkspace(postgres, postgres_12, tmp_path_factory.mktemp("gp"), **options)


@pytest.fixture(scope="module")
def airline(make_greenplum):
    airline = make_greenplum()
    demodb.load(airline, demodb.DAYS[0])
    airline.refusal = airline.set_up().output
    airline.build()
    airline.differences = demodb.differences(airline)
    demodb.load(airline, demodb.DAYS[1])
    airline.place_pxf_files()
    airline.strata("land", "members", REPO / "examples" / "members.jsonl")
    airline.build()
    return airline


@pytest.fixture(scope="module")
def shop(make_greenplum, tmp_path_factory):
    shop = make_greenplum(name="shop", project=write_project(tmp_path_factory.mktemp("shop"), {"items": ITEMS}))
    create_tables(shop, {"items": ITEMS})
    shop.edit_source(ROWS)
    shop.set_up()
    shop.build()
    return shop


def layout(workspace, table):
    """What follows the columns in the table's `create table`."""
    name = r"\.".join(f'"{part}"' for part in table.split("."))
    [found] = [found for sql in workspace.statements if (found := re.search(rf"create table \S+{name} \(", sql))]
    return re.split(r"\n\s*\)", found.string)[-1].strip()


def test_two_real_days_are_exact_and_the_second_is_incremental(airline):
    assert airline.differences == demodb.differences(airline) == []
    modes = "select mode from audit.builds where table_name = 'dds.fact_flight_sales' order by build_no"
    assert airline.column(modes) == ["rebuild", "incremental"]
    assert airline.column("select member_id from dm.member_balance order by 1") == [1, 2]


def test_history_is_append_optimised_and_distributed_by_its_key(airline):
    storage = "with (appendoptimized = true, orientation = column, compresstype = zstd, compresslevel = 1)"
    for layer in "stg", "ods":
        assert layout(airline, f"{layer}.segments") == f'{storage} distributed by ("ticket_no", "flight_id")'
        assert layout(airline, f"{layer}.members") == f'{storage} distributed by ("id")'
    steps = [sql for sql in airline.statements if re.search("table _(landed|known|compared|missing) as", sql)]
    assert steps
    assert all("distributed by (" in sql for sql in steps)


def test_small_tables_are_replicated_and_large_ones_are_not(airline):
    for table in "dds.dim_airports", "dds.dim_routes", "dds.dim_tariffs", "dds.dim_calendar", "audit.moves":
        assert layout(airline, table) == "distributed replicated"
    assert layout(airline, "dds.fact_flight_sales") == 'distributed by ("ticket_no")'
    assert layout(airline, "dds.dim_passengers") == 'distributed by ("passenger_bk")'


def test_indexes_are_made_but_not_concurrently(airline):
    assert airline.value("select count(*) from pg_indexes where schemaname = 'ods' and tablename = 'segments'") > 0
    assert [sql for sql in airline.statements if "concurrently" in sql] == []


def test_each_source_table_is_an_external_table(airline):
    for table in demodb.TABLES:
        assert any(re.search(rf'create external table \S+"{table}_ext"', sql) for sql in airline.statements)
    assert airline.value("select count(*) from stg.airplanes_ext") == 10


def test_ddl_writes_the_servers_settings_with_no_password_and_says_where_they_go(airline):
    site = ElementTree.parse(airline.folder / "target" / "pxf" / "jdbc-site.xml")
    settings = {setting.findtext("name"): setting.findtext("value") for setting in site.getroot()}
    assert settings["jdbc.url"] == f"jdbc:postgresql://{airline.source}"
    assert [path for path in airline.folder.rglob("*") if path.is_file() and b"s3cr" in path.read_bytes()] == []
    assert "$PXF_BASE/servers/strata" in airline.refusal
    assert "pxf cluster sync" in airline.refusal


def test_each_version_has_the_hash_that_duckdb_gives_it(shop, make_workspace, tmp_path):
    typed = Table({**ITEMS.columns, "span": "text"})
    duckdb = make_workspace("duckdb", name="shop", project=write_project(tmp_path, {"items": typed}))
    create_tables(duckdb, {"items": ITEMS})
    duckdb.edit_source(ROWS)
    duckdb.build()
    hashes = "select id, content_hash from ods.items where _version = 1 order by id"
    assert shop.query(hashes) == duckdb.query(hashes)


def test_only_changed_windows_land_through_a_filter_that_pxf_passes_on(shop):
    shop.statements.clear()
    shop.edit_source("update items set span = '24 hours' where id % 2 = 0 and id > 0")
    shop.build()
    assert shop.value("select landed_rows from audit.landings order by load_ts desc limit 1") == 600
    first, second = [re.search(r"from _pxf where (.*)", sql)[1] for sql in shop.statements if "_pxf where" in sql]
    assert first == "_rows is not null"
    assert re.fullmatch(r"_rows is not null( or _window between \d+ and \d+){500}", second)


@pytest.mark.parametrize(("moves", "reads"), [(1, 3), (99, 6)])
def test_a_row_that_changes_its_window_between_two_reads_is_never_taken_for_deleted(shop, moves, reads):
    done = []

    def move_on():
        if len(done) <= moves:
            shop.edit_source("update items set created_at = created_at - interval '2 days' where id = 1001")
        done.append(True)

    shop.before_read = move_on
    shop.build()
    shop.before_read = lambda: None
    assert len(done) == reads
    assert shop.value("select count(*) from ods.items where is_delete = 1") == 0
    moved = "select created_at from {} where id = 1001"
    assert shop.query(moved.format("ods.items_current")) == shop.edit_source(moved.format("items"))


def test_a_pxf_server_that_leads_to_another_database_is_refused(shop):
    assert "leads to the database shop_greenplum_source" in shop.build(ok=False, STRATA_SOURCE_DB="other").output


def test_a_changed_model_needs_its_new_file_and_may_widen_the_key(shop):
    write_models(shop.project, "items", Table({**ITEMS.columns, "id": "bigint"}, windows="buckets=2, bucket_by='id'"))
    versions = shop.value("select count(*) from ods.items")
    assert re.search(r'"pxf\.items_\w+" does not exist', shop.build(ok=False).output)
    shop.strata("ddl")
    shop.place_pxf_files()
    shop.build()
    assert shop.value("select count(*) from ods.items") == versions
    assert any(re.search(r'randomly;.*type bigint.*set distributed by \("id"\)', sql, re.S) for sql in shop.statements)


def test_a_watermark_is_refused(shop):
    write_models(shop.project, "items", Table({**ITEMS.columns, "id": "bigint"}, windows="watermark_lookback_hours=1"))
    assert "Remove watermark_lookback_hours" in shop.strata("ddl", ok=False).output
