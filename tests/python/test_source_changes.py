"""S1 to S13 and S18: the source changes in every way at once, under plain `dbt build`. Each case has its own row."""

from decimal import Decimal
from hashlib import sha256

import pytest
from support import demodb

AWKWARD_TEXT = "O'Neil \"Q\" \\n \\ \n\t 🛫 {{ x }} {% raw %} '; drop table t; -- %s $$"
NAMES = ["swap-1", "swap-2", "shift", "case", "space", "text", "aba", "empty", "null-word"]

SET_UP = """
    insert into bookings.bookings
    select ref, '2025-10-03 12:00+00', 10 from unnest(array['EDITED', 'GONE00', 'MOVED0', 'BACK00', 'HOST00']) as ref;
    insert into bookings.bookings values ('LONELY', '2020-01-01 12:00+00', 10), ('LONEL2', '2020-01-01 13:00+00', 10);
    insert into bookings.tickets select name, 'HOST00', 'id ' || name, name, true from unnest(%(names)s) as name;
    update bookings.tickets set passenger_id = 'ab', passenger_name = 'c' where ticket_no = 'shift';
    insert into bookings.tickets values
        ('moved-1', 'MOVED0', 'M', 'M', true), ('moved-2', 'MOVED0', 'M', 'M', true), ('old', 'EDITED', 'O', 'O', true);

    insert into bookings.routes
    select 'TEST', '["2020-01-01 00:00+00",)', departure_airport, arrival_airport, airplane_code,
        '{1}', '10:00', '1 hour'
    from bookings.routes order by route_no, validity limit 1;
    insert into bookings.flights
    select -n, 'TEST', 'Arrived', day, day + interval '1 hour', day, null
    from generate_series(1, 4) as n,
        lateral (select timestamptz '2021-01-01 10:00+00' + n * interval '40 days') as d (day);
    insert into bookings.segments select 'old', -n, 'Economy', 100 * n from generate_series(1, 4) as n;
    insert into bookings.segments values ('moved-1', -1, 'Economy', 5), ('moved-2', -1, 'Economy', 5);
    insert into bookings.boarding_passes values ('old', -1, '1A', 7, '2021-02-10 09:30+00');

    alter table bookings.tickets alter passenger_name drop not null;
    alter table bookings.bookings alter book_date drop not null;
    update bookings.tickets set passenger_name = null where ticket_no in ('empty', 'null-word');
"""
FIRST_CHANGES = """
    insert into bookings.bookings values ('LATE00', '2025-10-02 00:00+00', 1), ('NULL00', null, 1),
        ('FUTURE', '2999-01-01 00:00+00', 1), ('INFIN0', 'infinity', 1), ('INFIN1', '-infinity', 1);
    insert into bookings.bookings
    select 'EQUAL0', max(book_date), 1 from bookings.bookings where book_date < '2100-01-01';
    update bookings.bookings set total_amount = 11 where book_ref = 'EDITED';
    update bookings.bookings set book_date = '2019-05-05 12:00+00' where book_ref = 'MOVED0';
    delete from bookings.bookings where book_ref in ('GONE00', 'BACK00', 'LONELY', 'LONEL2');
    update bookings.tickets as tickets set passenger_id = coalesce(id, passenger_id), passenger_name = name
    from (values
        ('swap-1', null, 'swap-2'), ('swap-2', null, 'swap-1'), ('shift', 'a', 'bc'), ('case', null, 'CASE'),
        ('space', null, 'space '), ('text', null, %(text)s), ('aba', null, 'B'),
        ('empty', null, ''), ('null-word', null, 'NULL')
    ) as changes (ticket_no, id, name)
    where tickets.ticket_no = changes.ticket_no;
    update bookings.segments set price = 111, fare_conditions = 'Sleeper' where (ticket_no, flight_id) = ('old', -1);
    delete from bookings.segments where (ticket_no, flight_id) = ('old', -2);
    update bookings.boarding_passes set boarding_no = null, boarding_time = null where ticket_no = 'old';

    insert into bookings.segments values ('orphan', -1, 'Economy', 9);
    insert into bookings.boarding_passes values ('orphan', -9, '2B', null, null);
"""
PARENTS_ONLY = """
    update bookings.airports_data set city = '{"en": "Renamed"}'
    where airport_code = (select departure_airport from bookings.routes where route_no = 'TEST');
    update bookings.flights set scheduled_departure = '2022-06-30 23:30+00', scheduled_arrival = '2022-07-01 01:00+00'
    where flight_id = -3;
    update bookings.routes set airplane_code = (
        select max(airplane_code) from bookings.airplanes_data as other
        where other.airplane_code <> routes.airplane_code
    ) where route_no = (select min(route_no) from bookings.flights inner join bookings.segments using (flight_id));
    delete from bookings.seats where seat_no = '1A';
"""
SECOND_CHANGES = """
    insert into bookings.bookings values ('BACK00', '2025-10-03 12:00+00', 10), ('AFTER0', '2025-11-01 00:00+00', 1);
    update bookings.tickets set passenger_name = 'aba' where ticket_no = 'aba';
    insert into bookings.tickets values ('orphan', 'HOST00', 'X', 'X', true);
    delete from bookings.tickets where ticket_no = 'moved-1';
"""


class Story:
    def __init__(self, warehouse, command="build"):
        self.warehouse, self.command, self.differences = warehouse, command, {}
        self.build_after("set-up", SET_UP)
        self.build_after("first changes", FIRST_CHANGES)
        self.build_after("parents only", PARENTS_ONLY)
        self.build_after("second changes", SECOND_CHANGES)

    def build_after(self, name, sql):
        self.warehouse.edit_source(sql, {"names": NAMES, "text": AWKWARD_TEXT})
        self.warehouse.dbt(self.command, "--select", "tag:bookings")
        self.differences[name] = demodb.differences(self.warehouse)

    def booking(self, book_ref, column="is_delete"):
        return self.warehouse.column(
            f"select {column} from ods.bookings where book_ref = '{book_ref}' order by fetched_at"
        )

    def ticket(self, ticket_no, column="passenger_name"):
        return self.warehouse.column(
            f"select {column} from ods.tickets where ticket_no = '{ticket_no}' order by fetched_at"
        )


@pytest.fixture(scope="module")
def story(make_airline, engine):
    return Story(make_airline(engine))


@pytest.mark.parametrize("step", ["set-up", "first changes", "parents only", "second changes"])
def test_s2_s11_the_facts_and_marts_follow_every_change(story, step):
    assert story.differences[step] == []


def test_no_change_needed_a_rebuild(story):
    assert story.warehouse.column("select distinct build_no from audit.builds where mode = 'rebuild'") == [1]


def test_a_passenger_whose_last_ticket_goes_to_another_leaves_the_dimension(story):
    known = story.warehouse.column("select passenger_bk from dds.dim_passengers where passenger_bk in ('ab', 'a')")
    assert known == ["a"]


@pytest.mark.parametrize("book_ref", ["LATE00", "EQUAL0"])
def test_s1_a_row_that_is_committed_late_is_loaded(story, book_ref):
    assert story.booking(book_ref) == [0]


def test_s2_an_old_row_that_is_edited_gets_a_version(story):
    assert story.booking("EDITED", "total_amount") == [10, 11]


def test_s2_an_old_row_that_is_deleted_gets_a_copy_with_the_flag_and_a_new_hash(story):
    assert story.booking("GONE00") == [0, 1]
    assert story.booking("GONE00", "total_amount") == [10, 10]
    assert len(set(story.booking("GONE00", "content_hash"))) == 2


def test_s3_a_row_that_moves_to_another_day_gets_one_version_and_its_children_none(story):
    assert story.booking("MOVED0") == [0, 0]
    assert story.ticket("moved-2", "is_delete") == [0]


def test_s3_a_child_that_moved_with_its_parent_can_still_be_deleted(story):
    assert story.ticket("moved-1", "is_delete") == [0, 1]


@pytest.mark.parametrize("book_ref", ["NULL00", "FUTURE", "INFIN0", "INFIN1", "AFTER0"])
def test_s4_odd_times_are_loaded_and_hide_no_later_row(story, book_ref):
    assert story.booking(book_ref) == [0]


def test_s5_a_deleted_row_that_comes_back_is_live_again(story):
    assert story.booking("BACK00") == [0, 1, 0]


def test_s6_a_value_that_returns_makes_three_versions(story):
    assert story.ticket("aba") == ["aba", "B", "aba"]


@pytest.mark.parametrize(
    ("ticket_no", "names"),
    [
        ("swap-1", ["swap-1", "swap-2"]),
        ("swap-2", ["swap-2", "swap-1"]),
        ("shift", ["c", "bc"]),
        ("empty", [None, ""]),
        ("null-word", [None, "NULL"]),
        ("case", ["case", "CASE"]),
        ("space", ["space", "space "]),
    ],
)
def test_s7_s8_the_smallest_changes_are_changes(story, ticket_no, names):
    assert story.ticket(ticket_no) == names


def test_s9_a_value_that_becomes_null_stays_in_the_older_version(story):
    passes = "select boarding_no from ods.boarding_passes{} where ticket_no = 'old' order by fetched_at"
    assert story.warehouse.column(passes.format("")) == [7, None]
    assert story.warehouse.column(passes.format("_current")) == [None]


def test_s10_a_day_that_loses_all_its_rows_leaves_the_marts(story):
    assert story.booking("LONELY") == story.booking("LONEL2") == [0, 1]
    days = "select distinct flight_date from dm.sales_report where flight_date < date '2025-01-01' order by 1"
    assert list(map(str, story.warehouse.column(days))) == ["2021-02-10", "2021-06-10", "2022-06-30"]


def test_a_fare_class_that_the_seed_lacks_is_not_lost(story):
    revenue = "select total_revenue from dm.sales_report where fare_conditions = 'Sleeper'"
    assert story.warehouse.value(revenue) == Decimal(111)


def test_s13_a_child_read_before_its_parent_counts_once_when_the_parent_arrives(story):
    assert story.warehouse.column("select is_delete from ods.segments where ticket_no = 'orphan'") == [0]
    assert story.warehouse.column("select price from dds.fact_flight_sales where ticket_no = 'orphan'") == [9]


def test_s18_awkward_text_arrives_as_it_was_under_the_documented_hash(story):
    name = AWKWARD_TEXT.replace('"', '""')
    canonical = (
        f'"book_ref"="HOST00""outbound"="true""passenger_id"="id text""passenger_name"="{name}""ticket_no"="text"'
    )
    assert story.ticket("text")[-1] == AWKWARD_TEXT
    assert story.ticket("text", "content_hash")[-1] == sha256(f"{canonical}|0".encode()).hexdigest()
