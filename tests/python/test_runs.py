"""R1 to R7 and R14 on the reference warehouse, under plain dbt: runs that are killed, doubled, partial or odd."""

import time

from support import demodb
from support.postgres import execute

from strata.demo import bookings
from strata.invoke_dbt import environment

BOOKINGS = ("--select", "tag:bookings")


def next_day(warehouse):
    with environment(warehouse.env):
        bookings.generate()


def contents(warehouse, tables):
    return {table: sorted(warehouse.query(f"select * from {table}"), key=repr) for table in tables}


def history(warehouse):
    return contents(warehouse, [f"{layer}.{table}" for layer in ("stg", "ods") for table in demodb.TABLES])


def versions(warehouse):
    return {name: sorted(warehouse.query(f"select content_hash, _version from ods.{name}")) for name in demodb.TABLES}


def derived(warehouse):
    names = (
        "select table_schema || '.' || table_name from information_schema.tables where table_schema in ('dds', 'dm')"
    )
    return contents(warehouse, [name for name in warehouse.column(names) if name != "dds.dim_calendar"])


def kill_at(process, text):
    for line in process.stdout:
        if text in line:
            time.sleep(0.05)
            process.kill()
    assert process.wait() == -9


def test_r1_builds_killed_in_each_layer_end_as_an_undisturbed_one_does(airline):
    next_day(airline)
    airline.save("before_kills")
    airline.dbt("build", "--select", "tag:bookings,path:models/stg", "tag:bookings,path:models/ods")
    undisturbed = versions(airline)

    airline.restore("before_kills")
    for moment in "model stg.segments", "model ods.tickets ", "model dds.fact_flight_sales":
        kill_at(airline.start("dbt", "build", *BOOKINGS), moment)
    airline.dbt("build", *BOOKINGS)

    assert versions(airline) == undisturbed
    assert demodb.differences(airline) == []


def test_r2_of_two_builds_at_once_one_waits_or_is_refused(airline):
    airline.edit_source("update bookings.bookings set total_amount = total_amount + 1")
    builds = [airline.start("dbt", "build", "--select", "+ods_bookings") for _ in range(2)]
    outputs = [build.communicate()[0] for build in builds]

    assert 0 in [build.returncode for build in builds], outputs
    assert airline.column("select distinct count(*) from ods.bookings group by book_ref") == [2]


def test_r4_r5_r6_r14_odd_runs_lose_nothing_and_the_marts_catch_up(airline):
    airline.query("create view dm.mine as select * from dm.sales_report inner join ods.airports_current on true")
    before = history(airline)
    next_day(airline)

    airline.dbt("build", *BOOKINGS, "--empty", "--full-refresh")
    airline.dbt("run", "--select", "+ods_bookings", "dim_passengers", "sales_report", "--sample", "1 day")
    assert history(airline) == before

    first = airline.value("select min(book_ref) from ods.bookings_current")
    for amount in 1, 2:
        airline.edit_source("update bookings.bookings set total_amount = %s where book_ref = %s", [amount, first])
        airline.dbt("build", "--select", "stg_bookings")
    airline.dbt("build", *BOOKINGS, "--exclude", "route_performance", "sales_report")
    assert airline.column(f"select total_amount from ods.bookings where book_ref = '{first}' order by fetched_at")[
        1:
    ] == [1, 2]

    airline.edit_source(
        "update bookings.segments set price = 1 where ticket_no = (select min(ticket_no) from bookings.segments)"
    )
    airline.dbt("build", *BOOKINGS)
    assert demodb.differences(airline) == []

    before, incremental = history(airline), derived(airline)
    loads = airline.query("select * from audit.loads")
    airline.dbt("build", *BOOKINGS, "--full-refresh")
    assert history(airline) == before
    assert set(loads) < set(airline.query("select * from audit.loads"))
    assert derived(airline) == incremental
    assert airline.value("select count(*) from dm.mine") > 0


def test_r7_another_time_zone_and_date_style_change_nothing(airline):
    zone = "Pacific/Kiritimati"
    before, marts = versions(airline), derived(airline)
    for database in airline.source, airline.warehouse:
        for setting in (
            f"timezone = '{zone}'",
            "datestyle = 'German'",
            "intervalstyle = 'iso_8601'",
            "extra_float_digits = -3",
        ):
            execute(database, f"alter database {database.dbname} set {setting}")
    # An empty stg makes the next load read every row again.
    for table in demodb.TABLES:
        airline.query(f"delete from stg.{table}")

    build = airline.start("dbt", "run", *BOOKINGS, "--full-refresh", TZ=zone, PGTZ=zone)
    output = build.communicate()[0]

    assert build.returncode == 0, output
    execute(airline.warehouse, f"alter database {airline.warehouse.dbname} reset all")
    assert airline.column("select distinct mode from audit.loads where skipped > 0") == ["full"]
    assert (versions(airline), derived(airline)) == (before, marts)
