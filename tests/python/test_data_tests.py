"""The dbt tests pass on awkward data that is right, and each fails on data that is wrong."""

import json

import pytest

MARTS = {
    "sales_report": "total_revenue",
    "route_performance": "total_revenue",
    "passenger_loyalty": "total_spent",
    "airport_traffic": "departures_revenue",
    "monthly_overview": "total_revenue",
}


def results(workspace):
    """The last dbt run's test results, by name. A unit test goes by the name of its model."""
    run = json.loads((workspace.folder / "target" / "run_results.json").read_text())
    tests = [result for result in run["results"] if result["unique_id"].startswith(("test.", "unit_test."))]
    return {result["unique_id"].split(".")[2]: result for result in tests}


def test_unit_tests_pass_on_an_empty_database(workspace):
    workspace.dbt("test", "--select", "tag:bookings,test_type:unit")
    assert {mart: result["status"] for mart, result in results(workspace).items()} == dict.fromkeys(MARTS, "pass")


@pytest.fixture(scope="module")
def found(make_airline, engine):
    """Damages a warehouse in many independent ways, and gives the rows that a test then finds."""
    airline = make_airline(engine)
    first, last = airline.query("select min(ticket_no), max(ticket_no) from dds.fact_flight_sales")[0]
    for damage in [
        "delete from stg.airports where airport_code = (select min(airport_code) from stg.airports)",
        "insert into ods.seats select * from ods.seats limit 1",
        "update audit.loads set skipped = skipped + 1 where table_name = 'flights'",
        "update audit.loads set deleted = deleted + 1 where table_name = 'airplanes'",
        "update ods.boarding_passes set flight_id = -flight_id",
        "insert into dds.dim_airports select * from dds.dim_airports limit 1",
        "insert into dds.dim_tariffs (fare_conditions) values ('No key')",
        f"update dds.fact_flight_sales set price = price + 1 where ticket_no = '{first}'",
        f"update dds.fact_flight_sales set ticket_no = 'invented' where ticket_no = '{last}'",
        *(f"update dm.{mart} set {revenue} = {revenue} * 2" for mart, revenue in MARTS.items()),
    ]:
        airline.query(damage)
    flights = airline.column("select flight_id from dds.fact_flight_loads order by flight_id limit 5")
    for flight, key in zip(flights, ["route_sk", "airplane_sk", "tariff_sk", "passenger_sk"], strict=False):
        airline.query(f"update dds.fact_flight_sales set {key} = -1 where flight_id = {flight}")
    airline.query("delete from dds.dim_calendar where date_actual = (select max(flight_date) from dm.sales_report)")
    airline.query(
        "delete from dds.dim_airports where airport_sk = "
        "(select max(arrival_airport_sk) from dds.fact_flight_sales where arrival_airport_sk in "
        "(select airport_sk from dds.dim_airports group by airport_sk having count(*) = 1))"
    )
    airline.dbt("test", "--select", "tag:bookings", "--exclude-resource-type", "unit_test", ok=False)
    tests = results(airline)

    def rows(name, status="fail"):
        [result] = [result for test, result in tests.items() if test.startswith(name)]
        assert result["status"] == status, result["message"]
        return airline.query(result["compiled_code"])

    rows.tickets = first, last
    return rows


def test_a_row_lost_from_stg_is_found(found):
    [(_, landed, stored)] = found("strata_landed_as_counted_stg_airports")
    assert stored == landed - 1


@pytest.mark.parametrize(
    ("table", "problem"),
    [("seats", "two versions in one place"), ("flights", "fetched is not"), ("airplanes", "the versions stored")],
)
def test_an_unsound_history_is_found(found, table, problem):
    assert any(problem in text for text, _ in found(f"strata_sound_history_ods_{table}"))


def test_an_orphan_is_a_warning(found):
    assert all(flight_id < 0 for (flight_id,) in found("boarding_passes_have_their_flight_id", status="warn"))


def test_a_repeated_key_and_a_null_key_are_found(found):
    assert len(found("dim_airports_has_a_unique_key")) == 1
    assert found("dim_tariffs_has_a_unique_key") == [(None,)]
    assert found("dim_routes_has_a_unique_key", status="pass") == []


def test_a_key_that_is_missing_from_any_dimension_is_found(found):
    dimensions = {"dim_routes", "dim_airplanes", "dim_tariffs", "dim_passengers", "dim_airports", "dim_calendar"}
    assert {dimension for _, dimension in found("sales_have_their_dimensions")} == dimensions


def test_a_sale_that_is_mispriced_lost_or_invented_is_found(found):
    assert {row[0] for row in found("revenue_reaches_the_fact")} == {*found.tickets, "invented"}


def test_wrong_revenue_in_any_mart_is_found(found):
    assert {row[0] for row in found("revenue_reaches_the_marts")} == {*MARTS, "fact_flight_loads"}


def test_awkward_data_passes_and_a_build_tests_only_what_it_wrote(airline):
    flights = airline.column("select flight_id from dds.fact_flight_loads order by flight_id limit 5")
    untouched = airline.value(
        "select ticket_no from dds.fact_flight_sales group by ticket_no order by min(flight_id) desc limit 1"
    )
    airline.edit_source(f"""
        set session_replication_role = replica;
        alter table bookings.flights alter scheduled_departure drop not null, alter scheduled_arrival drop not null;
        insert into bookings.routes
        select 'FAR', '[2900-01-01,)', departure_airport, arrival_airport, airplane_code, days_of_week, scheduled_time,
            duration
        from bookings.routes order by departure_airport desc limit 1;
        update bookings.flights set route_no = 'FAR', scheduled_departure = '2999-01-01', scheduled_arrival = null
        where flight_id = {flights[0]};
        update bookings.flights set route_no = 'FAR', scheduled_departure = 'infinity', scheduled_arrival = null
        where flight_id = {flights[1]};
        update bookings.flights set scheduled_departure = null where flight_id = {flights[2]};
        delete from bookings.flights where flight_id = {flights[3]};
        delete from bookings.airports_data where airport_code = (select min(departure_airport) from bookings.routes);
        insert into bookings.segments values ('orphan', {flights[4]}, 'Economy', 100);
    """)
    airline.query(f"update dds.fact_flight_sales set route_sk = -1 where ticket_no = '{untouched}'")

    airline.build("--select", "tag:bookings", "--exclude", "route_performance", "passenger_loyalty")
    assert (
        airline.value("select count(distinct flight_id) from dds.fact_flight_sales where flight_date > '2998-01-01'")
        == 2
    )
    assert airline.value(f"select count(*) from dds.fact_flight_sales where flight_id = {flights[2]}") == 0
    singular = ["sales_have_their_dimensions", "revenue_reaches_the_fact", "revenue_reaches_the_marts"]
    assert [results(airline)[name]["status"] for name in singular] == ["pass", "pass", "pass"]

    # `dbt test` also sees the damage to an old row, and the marts that were left behind.
    airline.dbt("test", "--select", *singular, ok=False)
    assert [results(airline)[name]["status"] for name in singular] == ["fail", "pass", "fail"]
    behind = airline.column(results(airline)["revenue_reaches_the_marts"]["compiled_code"])
    assert sorted(behind) == ["passenger_loyalty", "route_performance"]
