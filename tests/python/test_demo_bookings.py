"""The demo airline: what it generates, where it agrees to write, and what it leaves alone."""

import datetime
import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.postgres import execute

from strata.connections import open_duckdb
from strata.demo.bookings import create_empty, generate, is_demo
from strata.errors import Refused

TABLES = [
    "airplanes_data", "airports_data", "boarding_passes", "bookings", "flights", "routes", "seats", "segments",
    "tickets",
]  # fmt: skip


class Source:
    def use(self, monkeypatch):
        for name in ("STRATA_SOURCE_HOST", "DBT_TARGET"):
            monkeypatch.delenv(name, raising=False)
        for name, value in self.variables.items():
            monkeypatch.setenv(name, str(value))
        return self

    def generate(self, **arguments):
        with pytest.MonkeyPatch.context() as monkeypatch:
            self.use(monkeypatch)
            return generate(**arguments)

    def value(self, query):
        return self.sql(query)[0][0]

    def columns(self):
        return self.sql(
            "select table_name, column_name from information_schema.columns "
            "where table_schema = 'bookings' order by table_name, ordinal_position"
        )

    def contents(self):
        """Every row, as the engine prints it."""
        columns = self.columns()
        texts = {table: ", ".join(f'"{name}"::text' for owner, name in columns if owner == table) for table in TABLES}
        return {table: sorted(self.sql(f"select {texts[table]} from bookings.{table}"), key=repr) for table in TABLES}


class Embedded(Source):
    def __init__(self, home):
        self.file = home / "demo.duckdb"
        self.variables = {"STRATA_HOME": home}

    def sql(self, query):
        with open_duckdb(self.file) as connection:
            return connection.execute(query).fetchall()


class Server(Source):
    def __init__(self, database, prefix="SOURCE"):
        self.database = database
        self.variables = {
            f"STRATA_{prefix}_HOST": database.host,
            f"STRATA_{prefix}_PORT": database.port,
            f"STRATA_{prefix}_USER": database.user,
            f"STRATA_{prefix}_DB": database.dbname,
            f"DBT_ENV_SECRET_{prefix}_PASSWORD": database.password,
        }

    def sql(self, query):
        return execute(self.database, query)


@pytest.fixture
def embedded(tmp_path):
    return Embedded(tmp_path / "home")


@pytest.fixture
def server(postgres):
    return Server(postgres.create_database())


@pytest.fixture(params=["embedded", "server"])
def source(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def airline(postgres):
    """Forty days, during which the airline shrinks and then grows."""
    source = Server(postgres.create_database())
    for days, scale in [(30, 0.5), (5, 0.1), (5, 1)]:
        source.generate(days=days, scale=scale)
    return source


FLOWN = "flights as f join routes as r on f.route_no = r.route_no and r.validity @> f.scheduled_departure"
SEATED = f"{FLOWN} join segments as s using (flight_id) join boarding_passes as p using (ticket_no, flight_id)"
NEVER = {
    "a flight without exactly one route version": f"select flight_id from flights except all "
    f"(select flight_id from {FLOWN} group by 1 having count(*) = 1)",
    "route versions that overlap": "select from routes as a join routes as b using (route_no) "
    "where a.validity < b.validity and a.validity && b.validity",
    "a flight off its local timetable": f"select from {FLOWN} join airports_data on airport_code = departure_airport, "
    "timezone(timezone, scheduled_departure) as leaves where leaves::time != scheduled_time "
    "or extract(isodow from leaves) != all(days_of_week) or scheduled_arrival - scheduled_departure != duration",
    "a route that goes nowhere": "select from routes where departure_airport = arrival_airport",
    "a total that is not the sum of its segments": "select from bookings full join (select book_ref, sum(price) "
    "from tickets full join segments using (ticket_no) group by 1) as s using (book_ref) "
    "where (total_amount = sum) is not true",
    "a segment without a flight": "select flight_id from segments except select flight_id from flights",
    "a pass without a segment": "select ticket_no, flight_id from boarding_passes "
    "except select ticket_no, flight_id from segments",
    "a seat given twice": "select from boarding_passes group by flight_id, seat_no having count(*) > 1",
    "a seat outside the cabin that was paid for": f"select airplane_code, seat_no, fare_conditions from {SEATED} "
    "except select * from seats",
    "an oversold cabin": f"select from {FLOWN} join segments as s using (flight_id) "
    "group by flight_id, r.airplane_code, s.fare_conditions having count(*) > "
    "(select count(*) from seats where airplane_code = r.airplane_code and fare_conditions = s.fare_conditions)",
    "a booking made after its flight": "select from bookings join tickets using (book_ref) "
    "join segments using (ticket_no) join flights using (flight_id) where book_date >= scheduled_departure",
    "a passenger who boards too late": f"select from {SEATED} "
    "where boarding_time > actual_departure or status = 'Cancelled'",
    "a flight left in the air": "select from flights where status not in ('Arrived', 'Cancelled') "
    "and scheduled_arrival < (select max(book_date) from bookings) - interval '4 hours'",
}
SOMETIMES = {
    "a route changes airplane": "select from routes group by route_no having count(distinct airplane_code) > 1",
    "a passenger comes back": "select from tickets group by passenger_id having count(distinct book_ref) > 2",
    "a ticket has two flights": "select from segments group by ticket_no having count(*) = 2",
    "all three fare classes sell": "select from segments having count(distinct fare_conditions) = 3",
    "a flight is cancelled": "select from flights where status = 'Cancelled'",
    "a passenger misses a flight": f"select from {SEATED} where status = 'Arrived' and boarding_time is null",
}


def count(source, query):
    return source.value(f"set search_path = bookings; select count(*) from ({query}) as found")


@pytest.mark.parametrize("case", NEVER)
def test_the_airline_never_has(airline, case):
    assert count(airline, NEVER[case]) == 0


@pytest.mark.parametrize("case", SOMETIMES)
def test_it_happens_that(airline, case):
    assert count(airline, SOMETIMES[case]) > 0


def test_a_new_scale_applies_to_the_new_days(airline):
    days = airline.sql("select count(*) from bookings.bookings group by book_date::date order by book_date::date")
    assert [days[day][0] for day in (10, 32, 38)] == pytest.approx([150, 30, 300], rel=0.35)


def test_the_next_day_adds_edits_and_deletes_recent_rows(embedded):
    first = embedded.generate(days=35)
    before = embedded.contents()
    day = embedded.generate()
    after = embedded.contents()
    came = {table: set(after[table]) - set(before[table]) for table in TABLES}
    went = {table: set(before[table]) - set(after[table]) for table in TABLES}
    today, a_month_ago = str(day.first_day), str(day.first_day - datetime.timedelta(30))

    assert day.first_day == day.last_day == first.last_day + datetime.timedelta(1)
    assert day.bookings == len(came["bookings"]) == pytest.approx(300, rel=0.25)
    assert any(book_date < today for _, book_date, _ in came["bookings"]), "some arrive late"
    assert went["bookings"], "some are cancelled"
    assert {ticket[1] for ticket in went["tickets"]} == {booking[0] for booking in went["bookings"]}
    assert min(came["tickets"]) > max(before["tickets"])
    assert {"Scheduled", "On Time", "Departed"} <= {flight[2] for flight in went["flights"]}
    assert {flight[0] for flight in went["flights"]} < {flight[0] for flight in came["flights"]}
    waiting = {row[:2] for row in went["boarding_passes"] if row[4] is None}
    assert waiting & {row[:2] for row in came["boarding_passes"] if row[4]}, "passes are filled in at boarding"
    assert min(booking[1] for booking in came["bookings"] | went["bookings"]) > a_month_ago
    assert min(flight[3] for flight in went["flights"]) > a_month_ago


def test_days_made_one_by_one_in_postgres_equal_days_made_at_once_in_a_file(embedded, server):
    start = datetime.date(2024, 2, 10)
    embedded.generate(days=26, scale=0.2, seed=7, start=start)
    embedded.generate(days=3, scale=0.5)
    server.generate(days=1, scale=0.2, seed=7, start=start)
    for arguments in [{}, {"days": 23}, {}, {"scale": 0.5}, {}, {}]:
        server.generate(**arguments)
    assert server.columns() == embedded.columns()
    assert server.contents() == embedded.contents()


def test_the_seed_decides_the_data_and_the_time_zone_does_not(tmp_path):
    here, abroad, other = (Embedded(tmp_path / name) for name in ("here", "abroad", "other"))
    here.generate(days=3, seed=5)
    other.generate(days=3, seed=6)
    subprocess.run(
        [sys.executable, "-c", "from strata.demo.bookings import generate; generate(days=3, seed=5)"],
        env=os.environ | {"TZ": "Pacific/Auckland", "STRATA_HOME": str(abroad.file.parent)},
        check=True,
    )
    assert abroad.contents() == here.contents() != other.contents()


def test_an_empty_file_gets_the_first_days_and_is_never_emptied_again(embedded):
    create_empty(embedded.file)
    assert embedded.contents() == {table: [] for table in TABLES}
    made = embedded.generate(scale=0.1)
    create_empty(embedded.file)
    assert (made.first_day, made.last_day) == (datetime.date(2025, 10, 1), datetime.date(2025, 10, 14))
    assert embedded.value("select count(*) from bookings.bookings") == made.bookings > 0
    assert list(embedded.file.parent.iterdir()) == [embedded.file]


def test_edits_made_by_hand_outlast_the_next_days(source):
    source.generate(days=5, scale=0.3)
    source.sql(
        """
        alter table bookings.bookings add column note text;
        update bookings.flights set status = 'Grounded' where flight_id % 3 = 0;
        update bookings.boarding_passes set boarding_no = -1, boarding_time = '2020-01-01';
        delete from bookings.segments;
        delete from bookings.flights where flight_id % 3 = 1;
        """
    )
    last_ticket = source.value("select max(ticket_no) from bookings.tickets")
    grounded = source.value("select count(*) from bookings.flights where status = 'Grounded'")
    source.sql(
        "insert into bookings.tickets select lpad(n::text, 13, '0'), 'BYHAND', 'X', 'Y', true "
        f"from generate_series({int(last_ticket) + 1}, {int(last_ticket) + 100}) as t (n)"
    )

    assert source.generate(days=3).bookings > 0

    assert source.value("select count(*) from bookings.flights where status = 'Grounded'") == grounded
    assert source.value("select count(*) - count(distinct ticket_no) from bookings.tickets") == 0
    assert source.value("select min(ticket_no) from bookings.segments") > last_ticket
    assert source.sql("select flight_id from bookings.segments except select flight_id from bookings.flights") == []
    old_passes = f"select distinct boarding_no from bookings.boarding_passes where ticket_no <= '{last_ticket}'"
    assert source.sql(old_passes) == [(-1,)]


def test_a_call_that_fails_halfway_changes_nothing(source):
    made = source.generate(days=2, scale=0.3)
    before = source.contents()
    source.sql("alter table bookings.boarding_passes rename to passes")
    with pytest.raises(Refused, match="boarding_passes"):
        source.generate()
    source.sql("alter table bookings.passes rename to boarding_passes")
    assert source.contents() == before
    assert source.generate().first_day == made.last_day + datetime.timedelta(1)


def test_another_seed_or_start_is_refused(embedded):
    embedded.generate(days=1, seed=0)
    with pytest.raises(Refused, match="seed 0, so it cannot go on with seed 4"):
        embedded.generate(seed=4)
    with pytest.raises(Refused, match="cannot go on with start 2020-01-01"):
        embedded.generate(start=datetime.date(2020, 1, 1))


@pytest.mark.parametrize(
    "arguments",
    [
        {"days": 0},
        {"days": -1},
        {"days": 10**12},
        {"scale": 0},
        {"scale": -1},
        {"scale": math.nan},
        {"scale": math.inf},
        {"days": 5000, "scale": 1000},
        {"start": datetime.date.max},
    ],
    ids=str,
)
def test_a_senseless_request_is_refused(embedded, arguments):
    with pytest.raises(Refused):
        embedded.generate(**arguments)


def test_a_bookings_schema_of_the_users_own_is_never_touched(server, monkeypatch):
    server.use(monkeypatch)
    assert is_demo()
    generate(days=1)
    assert is_demo()
    server.sql("drop schema bookings cascade; create schema bookings; create table bookings.mine (id integer)")
    assert not is_demo()
    with pytest.raises(Refused, match="did not create"):
        generate()
    assert server.columns() == [("mine", "id")]


def test_a_database_with_tables_of_the_users_own_is_never_touched(server, monkeypatch):
    server.use(monkeypatch)
    server.sql("create table public.orders (id integer)")
    assert not is_demo()
    with pytest.raises(Refused, match="has tables that strata did not create"):
        generate()
    assert server.columns() == []


def test_a_postgres_warehouse_with_no_source_holds_the_demo(postgres):
    warehouse = Server(postgres.create_database(), prefix="PG")
    warehouse.variables["DBT_TARGET"] = "postgres"
    made = warehouse.generate(days=1)
    assert made.where == str(warehouse.database)
    assert warehouse.value("select count(*) from bookings.bookings") == made.bookings > 0


def test_two_calls_at_once_add_two_days(server, monkeypatch):
    server.use(monkeypatch)
    with ThreadPoolExecutor() as pool:
        calls = [pool.submit(generate, days=1) for _ in range(2)]
    assert sorted(call.result().first_day.day for call in calls) == [1, 2]
