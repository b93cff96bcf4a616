"""The taxi mart from monthly Parquet files, on disk and on S3, against one hand-written DuckDB query."""

import calendar
import shutil
import sys
from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from support.s3 import S3Server

from benchmarks.measure import BIN, Cost, measure, median
from strata.connections import literal, open_duckdb
from strata.demo import taxi
from strata.tables import print_table

BASELINE = """
    create or replace table mart as
    with trips as (
        select
            tpep_pickup_datetime as pickup_at, tpep_dropoff_datetime as dropoff_at, PULocationID as zone_id,
            year, month,
            cast(trip_distance as decimal(8, 2)) as distance_mi, cast(total_amount as decimal(10, 2)) as total_amount
        from read_parquet(getvariable('raw') || '/trips/*/*/*.parquet', hive_partitioning = true)
    )
    select
        cast(pickup_at as date) as trip_date,
        coalesce(zones.borough, 'Unknown') as borough,
        coalesce(zones.zone_name, 'Unknown') as zone_name,
        count(*) as trips,
        sum(total_amount) as revenue,
        avg(distance_mi) as avg_distance_mi,
        avg(epoch_us(dropoff_at) - epoch_us(pickup_at)) / 60e6 as avg_duration_min,
        year,
        month
    from trips
    left join (
        select LocationID as zone_id, trim(Borough) as borough, trim(Zone) as zone_name
        from read_csv(getvariable('raw') || '/zones/zones.csv', skip = 2, header = true)
    ) as zones using (zone_id)
    where total_amount >= 0 and dropoff_at > pickup_at and distance_mi between 0 and 1000
    group by all
"""
RUN_BASELINE = """
import sys
from strata import connections, stores
with connections.open_duckdb(sys.argv[1]) as connection:
    stores.prepare(connection)
    connection.execute("set variable raw = " + connections.literal(stores.named("STRATA_RAW")))
    connection.execute(sys.argv[2])
"""
COMPARED = """
    select trip_date, borough, zone_name, trips, revenue, round(avg_distance_mi * trips, 2),
        round(avg_duration_min * trips * 60), year, month
"""


@click.command()
@click.option("--trips", default=41_000_000, show_default=True)
@click.option("--months", type=click.IntRange(2), default=28, show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
def files(trips: int, months: int, repeats: int) -> None:
    """Time a first build, a new month and an unchanged run of the taxi mart."""
    with TemporaryDirectory(prefix="strata-files-") as name, S3Server() as s3:
        folder = Path(name)
        raw = folder / "raw"
        click.echo(f"{write_store(raw, trips, months):,} trips in {months} files")
        newest = raw / "trips" / "year={0.year}/month={0.month}".format(month_end(months - 1)) / "trips.parquet"
        content, bucket = newest.read_bytes(), s3.create_bucket(raw)
        url = f"{bucket}/{newest.relative_to(raw)}"

        on_disk = run(folder, {"STRATA_RAW": str(raw)}, newest.unlink, lambda: newest.write_bytes(content), repeats)
        on_s3 = run(
            folder, s3.env | {"STRATA_RAW": bucket}, lambda: s3.delete(url), lambda: s3.put(url, content), repeats
        )
    print_table(report("disk", on_disk) + report("S3", on_s3))


def month_end(number: int) -> date:
    year, month = 2023 + number // 12, 1 + number % 12
    return date(year, month, calendar.monthrange(year, month)[1])


def write_store(raw: Path, trips: int, months: int) -> int:
    ends = [month_end(number) for number in range(months)]
    trips_a_day = -(-trips // sum(end.day for end in ends))
    taxi.write_zones(raw)
    return sum(taxi.write_trips(raw, end, trips_a_day) for end in ends)


def run(
    folder: Path,
    store: Mapping[str, str],
    remove_month: Callable[[], object],
    add_month: Callable[[], object],
    repeats: int,
) -> dict[str, Cost]:
    home, baseline = folder / "home", folder / "baseline.duckdb"
    env = {
        **store,
        "DBT_TARGET": "duckdb",
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_PATH": str(folder / "logs"),
        "STRATA_HOME": str(home),
        "STRATA_LAKE": "",
        "STRATA_SOURCE_HOST": "",
    }

    def build(selection: str = "tag:taxi") -> Cost:
        return measure([BIN / "strata", "build", "--select", selection], env)

    costs: dict[str, list[Cost]] = {}
    for _ in range(repeats):
        shutil.rmtree(home, ignore_errors=True)
        baseline.unlink(missing_ok=True)
        # Parses the project, which is done once and is no part of any build.
        build("payment_types")
        timed = {
            "baseline": measure([sys.executable, "-c", RUN_BASELINE, baseline, BASELINE], env),
            "dbt's start-up": measure([BIN / "dbt", "build", "--select", "payment_types"], env),
            "strata's start-up": build("payment_types"),
            "first build": build(),
            "no change": build(),
        }
        remove_month()
        build()
        add_month()
        timed["new month"] = build()
        check_same_mart(home / "warehouse.duckdb", baseline)
        for work, cost in timed.items():
            costs.setdefault(work, []).append(cost)
    return {work: median(each) for work, each in costs.items()}


def check_same_mart(warehouse: Path, baseline: Path) -> None:
    with open_duckdb(warehouse, read_only=True) as connection:
        connection.execute(f"attach {literal(str(baseline))} as baseline")
        ours, theirs = f"({COMPARED} from dm.mart_daily_zone)", f"({COMPARED} from baseline.mart)"
        if rows := connection.execute(
            f"({ours} except all {theirs}) union all ({theirs} except all {ours}) limit 3"
        ).fetchall():
            raise click.ClickException(f"The mart differs from the baseline's: {rows}")


def report(store: str, costs: Mapping[str, Cost]) -> list[dict[str, object]]:
    baseline, start_up = costs["baseline"].seconds, costs["dbt's start-up"].seconds
    goals = {"first build": round(1.3 * baseline + start_up, 1), "new month": round(0.1 * baseline + start_up, 1)}
    return [
        {"store": store, "work": work, "seconds": cost.seconds, "goal": goals.get(work), "peak MB": cost.peak_mb}
        for work, cost in costs.items()
    ]
