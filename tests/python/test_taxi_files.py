"""The taxi domain on a folder: the F rows of the faults, and what a build may read."""

import os
import re
import shutil
import time

import pytest
from support.taxi import MART, ZONES, never_contacted, revenue_by_month, spoil_rows, trip, write_month, write_zones

from strata.demo import taxi
from strata.errors import Refused
from strata.invoke_dbt import environment

TAXI = ("--select", "tag:taxi")


@pytest.fixture
def warehouse(make_workspace):
    workspace = make_workspace("duckdb")
    # Every test shows that the domain leaves the Postgres source alone.
    with never_contacted() as port:
        workspace.env["STRATA_SOURCE_PORT"] = str(port)
        yield workspace


@pytest.fixture
def store(warehouse, tmp_path):
    store = tmp_path / "it's [raw] {{ x }}" / "year=1999"
    write_zones(store)
    write_month(store, "year=2025/month=1", trip(), trip(PULocationID=2))
    warehouse.env["STRATA_RAW"] = str(store)
    return store


def test_f1_f4_f5_months_that_differ_and_bad_values_are_all_accounted_for(warehouse, store):
    write_month(store, "year=2018/month=12", """
        select '7.5' as "Total Amount", 1.0::float as Payment_Type, '2018-12-01 10:00:00' as pickup_datetime,
            '2018-12-01 10:01:30' as dropoff_datetime, 2::bigint as pu_location_id, 1.0 as do_location_id,
            3 as TRIP_DISTANCE
        union all select 'free', 1, '2018-12-01 10:00:00', '2018-12-01 10:01:30', 2, 1, 3
    """)  # fmt: skip
    write_month(store, "year=2025/month=2", trip(total_amount="1.25::decimal(4, 2)", cbd_congestion_fee=1))
    write_month(store, "year=2025/month=02", trip(PULocationID=None, pulocationid="1::double", total_amount=2))
    write_month(store, "year=2025/month=4", trip() + " where false")
    rejected = {
        "total missing or unreadable": [trip(total_amount=value) for value in ("null", "'nan'::double", "1e30")],
        "negative total": [trip(total_amount=-3, trip_distance=-1, tpep_dropoff_datetime="null")],
        "time missing or unreadable": [trip(tpep_pickup_datetime="null"), trip(tpep_dropoff_datetime="'infinity'")],
        "drop-off not after pickup": [trip(tpep_dropoff_datetime="'2025-01-10 10:00'", trip_distance=2000)],
        "distance missing or unreadable": [trip(trip_distance=value) for value in ("null", "'nan'::double", "1e7")],
        "distance outside 0 to 1,000": [trip(trip_distance=1000.01), trip(trip_distance=-0.01)],
    }
    at_the_limits = [trip(total_amount=0, trip_distance=0), trip(trip_distance=1000, payment_type="null")]
    no_zone = [trip(PULocationID=value) for value in (999, "null", 1.5, "1e30")]
    march = write_month(
        store, "year=2025/month=3", *at_the_limits, *no_zone, *(t for ts in rejected.values() for t in ts)
    )

    run = warehouse.build(*TAXI)

    assert [(str(day), *rest) for day, *rest in warehouse.query(MART)] == [
        ("2018-12-01", "Manhattan", "Soho; East, NA", 1, 7.5, 3, 1.5, 2018, 12),
        ("2025-01-10", "Manhattan", "Soho; East, NA", 1, 10, 2.5, 30, 2025, 1),
        ("2025-01-10", "Queens", "Astoria", 1, 10, 2.5, 30, 2025, 1),
        ("2025-01-10", "Queens", "Astoria", 2, 3.25, 2.5, 30, 2025, 2),
        ("2025-01-10", "Queens", "Astoria", 2, 10, 500, 30, 2025, 3),
        ("2025-01-10", "Unknown", "Unknown", 4, 40, 2.5, 30, 2025, 3),
    ]
    assert warehouse.query(
        "select file, reason, count(*) from stg.trips_rejected where month = 3 group by all order by all"
    ) == sorted((str(march), reason, len(trips)) for reason, trips in rejected.items())
    assert re.search(r"rejected: negative total +1 +-3\.00", run.output)
    assert re.search(r"kept +11 +80\.75", run.output)
    assert warehouse.query("select column_name, column_type from (describe stg.trips)") == [
        ("pickup_at", "TIMESTAMP"), ("dropoff_at", "TIMESTAMP"),
        ("pickup_zone_id", "INTEGER"), ("dropoff_zone_id", "INTEGER"),
        ("distance_mi", "DECIMAL(8,2)"), ("total_amount", "DECIMAL(10,2)"), ("payment_type_id", "INTEGER"),
        ("year", "INTEGER"), ("month", "INTEGER"),
    ]  # fmt: skip
    warehouse.dbt("test", *TAXI)

    warehouse.query("delete from dds.fact_daily_trips where reason = 'negative total'")
    assert "kept_plus_rejected_is_raw" in warehouse.build(*TAXI, ok=False).output


def test_f2_f7_the_mart_follows_the_files_and_reads_only_the_months_that_changed(warehouse, store):
    months = {month: write_month(store, f"year=2025/month={month}", trip(total_amount=month)) for month in (2, 3, 4)}
    warehouse.build(*TAXI)

    spoil_rows(months[2])
    months[3].unlink()
    before = months[4].stat()
    write_month(store, "year=2025/month=4", trip(total_amount=5))
    os.utime(months[4], ns=(before.st_atime_ns, before.st_mtime_ns))
    assert months[4].stat().st_size == before.st_size
    write_month(store, "year=2020/month=7", trip(total_amount=7))
    write_month(store, "year=2025/month=1", trip(total_amount=1), name="late")
    assert "read 3 of 4 months, removed 1" in warehouse.build(*TAXI).output
    assert revenue_by_month(warehouse) == {202007: 7, 202501: 21, 202502: 2, 202504: 5}

    for path in store.rglob("*.parquet"):
        spoil_rows(path)
    write_zones(store, ZONES.replace("Astoria", "Ditmars"))
    assert "read 0 of 4 months" in warehouse.build(*TAXI).output
    assert warehouse.value("select sum(trips) from dm.mart_daily_zone where zone_name = 'Ditmars'") == 5

    mart = warehouse.query(MART)
    warehouse.build(*TAXI, "--full-refresh", ok=False)
    assert warehouse.query(MART) == mart


def test_a_build_outlasts_the_second_in_which_a_file_was_written(warehouse, store):
    """So a later write gets a later date, even one that leaves the size and the footer as they were."""

    def write(middle):
        trips = [trip(total_amount=f"{total}::double") for total in (1, middle, 9)]
        return write_month(store, "year=2025/month=1", *trips, options=", compression uncompressed")

    warehouse.strata("ddl", *TAXI)
    path = write(2)
    # Dated ahead, by about as long as dbt takes to start.
    written = int(time.time()) + 2
    os.utime(path, (written, written))
    warehouse.build(*TAXI)
    assert warehouse.value("select epoch(max(load_ts)) from audit.windows") >= written + 1
    write(3)
    warehouse.build(*TAXI)
    assert revenue_by_month(warehouse) == {202501: 13}


def test_f3_f7_f8_bad_files_are_refused_and_the_mart_is_as_it_was(warehouse, store, tmp_path):
    warehouse.build(*TAXI)
    mart = warehouse.query(MART)

    def assert_refused(*phrases, **env):
        output = warehouse.build(*TAXI, ok=False, **env).output
        assert [phrase for phrase in phrases if phrase not in output] == [], output
        assert warehouse.query(MART) == mart

    bad = write_month(store, "year=2025/month=2", trip())
    bad.write_bytes(bad.read_bytes()[:-20])
    write_zones(store, ZONES + "1,Queens,Ditmars,Boro Zone\n")
    assert_refused(str(bad), "cut short", "zones.csv gives zone_id 1 more than one meaning", "Ditmars")
    assert "more than one meaning" in warehouse.build("--select", "mart_daily_zone", ok=False).output

    write_month(store, "year=2025/month=2", trip(total_amount=None))
    write_zones(store, ZONES.replace("Borough", "Area"))
    assert_refused(f"{bad} has no column total_amount", "zones.csv has no column Borough")

    bad.unlink()
    bad = write_month(store, "year=2025/month=13", trip())
    write_zones(store, ZONES + "four,Queens,Ditmars,Boro Zone\n")
    assert_refused(f"{bad} is not in the folder of a month", "zone_id is not a whole number", "four")

    write_zones(store, ZONES + "4,Queens,Ditmars, North,Boro Zone\r\n")
    assert_refused("zones.csv has more fields than its header in the row that starts with 4")

    shutil.rmtree(store / "trips")
    write_zones(store, ZONES.replace("Astoria", "Astória").encode("cp1252"))
    assert_refused(f"no file matches {store}/trips", "is not UTF-8")

    with environment(warehouse.env | {"STRATA_RAW": ""}):
        taxi.generate(scale=0.01)
    assert_refused("STRATA_RAW, which is now unset", STRATA_RAW="")
    warehouse.build(*TAXI, "--source-moved", STRATA_RAW="")
    assert sorted(revenue_by_month(warehouse)) == [202508, 202509, 202510]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffZones, 2025;;;\r\n\r\n;;;\r\n LOCATIONID ; borough ;ZONE;Service Zone\r\n"
        " 1 ; Queens\t;Astoria\u00a0; BORO ZONE\r\n"
        ';;;\r\n\r\n2;Manhattan;"Soho; East, NA";Yellow Zone\r\n3;N/A;NA;N/A\r\n1;Queens;Astoria;Boro Zone\r\n  \r\n',
        '\ufeff"zone"\tnote\tservice_zone\tBorough\tlocation_id\nAstoria\t\tBoro Zone\tQueens\t1.0\r\n'
        "Soho;\u00a0East, NA\tx\tYellow Zone\tManhattan\t002\nNA\t\tN/A\tN/A\t3",
    ],
    ids=["semicolons", "tabs"],
)
def test_f6_a_zone_list_is_the_same_however_it_was_saved(warehouse, store, text):
    write_zones(store, text)
    warehouse.build(*TAXI)
    assert warehouse.query("from stg.zones order by all") == [
        (1, "Queens", "Astoria", "boro zone"),
        (2, "Manhattan", "Soho; East, NA", "yellow zone"),
        (3, "N/A", "NA", "n/a"),
    ]
    assert warehouse.column("select zone_name from dm.mart_daily_zone order by all") == ["Astoria", "Soho; East, NA"]


def test_as_a_view_the_mart_is_the_same_and_a_filter_opens_one_file(warehouse, store):
    others = [write_month(store, folder, trip()) for folder in ("year=2024/month=1", "year=2025/month=2")]
    warehouse.build(*TAXI)
    mart = warehouse.query(MART)
    kind = "select table_type from information_schema.tables where table_name = 'mart_daily_zone'"

    warehouse.build(*TAXI, STRATA_FILES_AS_VIEWS="true")
    assert (warehouse.value(kind), warehouse.query(MART)) == ("VIEW", mart)
    [(_, plan)] = warehouse.query("explain analyze from dm.mart_daily_zone where year = 2025 and month = 1")
    assert "Scanning Files: 1/3" in plan

    for path in others:
        path.unlink()
    warehouse.build(*TAXI)
    assert (warehouse.value(kind), revenue_by_month(warehouse)) == ("BASE TABLE", {202501: 20})


def test_a_fresh_checkout_builds_and_then_follows_the_demo_files(warehouse):
    warehouse.use_demo_source()
    for command in ("build", *TAXI), ("test", *TAXI), ("docs", "generate", *TAXI):
        warehouse.dbt(*command)
    assert warehouse.query(MART) == []

    assert "in 3 monthly files" in warehouse.strata("generate", "--scale", 0.1, "--days", 2).output
    output = warehouse.build(*TAXI).output
    assert output.count("rejected: ") == 4
    assert warehouse.value("select count(*) from stg.zones") == 250
    mart = warehouse.query(MART)

    warehouse.strata("ddl", *TAXI)
    assert warehouse.query(MART) == mart
    assert warehouse.value("select count(*) from stg.trips") == sum(row[3] for row in mart)

    with environment(warehouse.env):
        taxi.generate()
    assert "read 1 of 3 months" in warehouse.build(*TAXI).output
    assert set(mart) < set(warehouse.query(MART))

    shutil.rmtree(warehouse.home / "raw")
    assert "no file matches" in warehouse.build(*TAXI, ok=False).output


def test_the_generator_writes_only_to_a_store_that_it_created(warehouse, store):
    warehouse.use_demo_source()
    files = sorted(store.rglob("*"))
    warehouse.strata("generate", "--scale", 0.05, "--days", 1)
    assert sorted(store.rglob("*")) == files
    assert not (warehouse.home / "raw").exists()

    write_zones(warehouse.home / "raw")
    with environment(warehouse.env | {"STRATA_RAW": ""}), pytest.raises(Refused, match="did not create"):
        taxi.generate()
    assert (warehouse.home / "raw/zones/zones.csv").read_text() == ZONES
