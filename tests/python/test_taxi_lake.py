"""The taxi domain on a real S3 server, and in DuckLake."""

import shutil
import time
from contextlib import contextmanager
from decimal import Decimal

import pytest
from support.programs import free_port
from support.s3 import SECRET, S3Server
from support.taxi import MART, ZONES, never_contacted, revenue_by_month, trip, write_month, write_zones
from support.workspace import SHARED

from strata import stores
from strata.connections import literal, open_duckdb
from strata.invoke_dbt import environment

TAXI = ("--select", "tag:taxi")


@pytest.fixture(scope="module")
def s3():
    with S3Server() as server:
        yield server


@pytest.fixture
def warehouse(make_workspace, s3):
    workspace = make_workspace("duckdb")
    workspace.env |= s3.env
    return workspace


@pytest.fixture
def store(tmp_path):
    write_zones(tmp_path / "raw")
    for month in 1, 2, 3:
        write_month(tmp_path / "raw", f"year=2025/month={month}", trip(total_amount=month))
    return tmp_path / "raw"


@contextmanager
def connect(warehouse):
    """A connection with the keys for S3, and the lake attached if there is one."""
    with environment(warehouse.env), open_duckdb(warehouse.home / "warehouse.duckdb") as connection:
        stores.prepare(connection)
        if catalog := stores.describe()["catalog"]:
            connection.execute(f"attach {literal(f'ducklake:{catalog}')} as lake")
        yield lambda sql: connection.execute(sql).fetchall()


@pytest.mark.skipif(not SHARED.exists(), reason="The real samples are not here")
@pytest.mark.parametrize(("raw", "lake"), [("folder", None), ("folder", "s3"), ("s3", None), ("s3", "folder")])
def test_the_real_samples_give_their_known_figures(warehouse, s3, tmp_path, raw, lake):
    warehouse.env["STRATA_RAW"] = s3.create_bucket(SHARED / "taxi") if raw == "s3" else str(SHARED / "taxi")
    if lake:
        warehouse.env["STRATA_LAKE"] = s3.create_bucket() if lake == "s3" else str(tmp_path / "lake")
    warehouse.build(*TAXI)
    with connect(warehouse) as query:
        assert query(
            "select year, sum(trips), sum(revenue), count(*) from dm.mart_daily_zone group by all order by all"
        ) == [
            (2019, 9985, Decimal("157243.62"), 1869),
            (2025, 4900, Decimal("128157.61"), 1547),
        ]
        assert query("select year, reason, count(*) from stg.trips_rejected group by all order by all") == [
            (2019, "drop-off not after pickup", 8),
            (2019, "negative total", 7),
            (2025, "distance outside 0 to 1,000", 1),
            (2025, "drop-off not after pickup", 7),
            (2025, "negative total", 92),
        ]
        negative = "select sum(total_amount) from stg.trips_rejected where total_amount < 0 group by year order by year"
        assert query(negative) == [(Decimal("-122.71"),), (Decimal("-2773.80"),)]


def test_f2_each_update_of_a_lake_on_s3_is_one_snapshot(warehouse, s3, store):
    raw = s3.create_bucket(store)
    warehouse.env |= {"STRATA_RAW": raw, "STRATA_LAKE": s3.create_bucket() + "/lake/"}
    files = "select data_file from ducklake_list_files('lake', 'mart_daily_zone', schema => 'dm') order by all"
    newest = "select max(snapshot_id) from lake.snapshots()"
    warehouse.build(*TAXI)
    with connect(warehouse) as query:
        [(first,)], first_files = query(newest), query(files)
    assert [name.split("/")[-3:-1] for (name,) in first_files] == [["year=2025", f"month={n}"] for n in (1, 2, 3)]

    replaced = write_month(store, "year=2025/month=2", trip(total_amount=7))
    s3.put(f"{raw}/{replaced.relative_to(store)}", replaced.read_bytes())
    s3.delete(f"{raw}/trips/year=2025/month=3/trips.parquet")
    assert "read 1 of 2 months, removed 1" in warehouse.build(*TAXI).output
    assert "read 0 of 2 months" in warehouse.build(*TAXI).output

    with connect(warehouse) as query:
        assert query(newest) == [(first + 1,)]
        assert query(files)[0] == first_files[0]
        assert query(f"select sum(revenue) from lake.dm.mart_daily_zone at (version => {first})") == [(6,)]
        query("call ducklake_expire_snapshots('lake', older_than => now())")
        query("call ducklake_cleanup_old_files('lake', cleanup_all => true)")
        assert query("select month, revenue from dm.mart_daily_zone order by all") == [(1, 1), (2, 7)]
        assert query(MART) == query(MART.replace("dm.", "lake.dm."))


def test_f8_a_store_that_is_down_or_refuses_the_key_fails_only_the_taxi_models(warehouse, s3, store):
    warehouse.env["STRATA_RAW"] = s3.create_bucket(store)
    warehouse.build(*TAXI)
    mart = warehouse.query(MART)
    down = {"STRATA_S3_ENDPOINT": f"127.0.0.1:{free_port()}"}

    for env, cause in [
        ({"DBT_ENV_SECRET_S3_SECRET": "wrong-s3cr3t"}, "403"),
        ({"STRATA_RAW": s3.create_bucket()}, "no file matches"),
        (down, "connect"),
        (down | {"STRATA_RAW": str(store), "STRATA_LAKE": "s3://lake"}, "dm.mart_daily_zone"),
    ]:
        output = warehouse.build(*TAXI, "tariffs", ok=False, **env).output
        assert cause in output
        assert "STRATA_S3_ENDPOINT" in output or "Check STRATA_RAW" in output, output
        assert SECRET not in output
        assert warehouse.query(MART) == mart
    assert warehouse.value("select count(*) from seeds.tariffs") == 3

    warehouse.use_demo_source()
    with never_contacted() as port:
        warehouse.env |= {"STRATA_S3_ENDPOINT": f"127.0.0.1:{port}", "STRATA_LAKE": "s3://lake"}
        warehouse.build("--select", "+ods_airplanes_current")
        warehouse.dbt("docs", "generate", *TAXI)
    assert list(warehouse.home.glob("*.ducklake")) == []

    for path in filter(lambda path: path.is_file(), warehouse.folder.rglob("*")):
        assert b"s3-s3cr" not in path.read_bytes(), path
        assert b"wrong-s3cr3t" not in path.read_bytes(), path


def test_a_lake_on_disk_recovers_from_a_kill_and_from_lost_files(warehouse, store, tmp_path):
    lake = tmp_path / "the lake's [folder]"
    warehouse.env |= {"STRATA_RAW": str(store), "STRATA_LAKE": str(lake)}
    warehouse.build(*TAXI)
    write_zones(store, ZONES.replace("Astoria", "Ditmars"))
    write_month(store, "year=2025/month=4", trip(total_amount=4))

    process = warehouse.start("strata", "build", *TAXI)
    while process.poll() is None and not (lake / "dm/mart_daily_zone/year=2025/month=4").exists():
        time.sleep(0.002)
    process.kill()
    process.communicate()
    assert warehouse.query("select zone_name, sum(revenue) from dm.mart_daily_zone group by all") in (
        [("Astoria", 6)],
        [("Ditmars", 10)],
    )
    warehouse.build(*TAXI)
    mart = warehouse.query(MART)
    assert revenue_by_month(warehouse) == {202501: 1, 202502: 2, 202503: 3, 202504: 4}

    shutil.rmtree(lake / "dm/mart_daily_zone/year=2025/month=2")
    warehouse.build(*TAXI)
    assert warehouse.query(MART) == mart
    warehouse.build(*TAXI, "--full-refresh")
    assert warehouse.query(MART) == mart

    warehouse.build(*TAXI, STRATA_LAKE="")
    shutil.rmtree(lake)
    assert warehouse.query(MART) == mart


def test_the_domain_is_off_on_postgres(make_workspace):
    assert "strata." not in make_workspace("postgres").dbt("ls", "--quiet", "--select", "tag:taxi", "fqn:*taxi*").output
