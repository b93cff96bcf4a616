"""Whatever happens to the source, the warehouse equals a small model of the rules. `--long` tries many more cases."""

from collections import defaultdict

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from support import demodb
from support.small_project import Table, create_tables, write_project

TABLES = {
    "parents": Table(
        {"id": "integer", "created_at": "timestamptz", "value": "text"}, windows="buckets=2, bucket_by='id'"
    ),
    "children": Table(
        {"id": "integer", "parent_id": "integer", "value": "text"},
        select="""
            select children.*, parents.created_at as event_ts
            from {{ source('public', 'children') }} as children
            left join {{ source('public', 'parents') }} as parents on children.parent_id = parents.id
        """,
    ),
}
KEYS = range(16)
TIMES = ["2025-01-01 00:00+00", "2025-01-01 23:59:59.999999+00", "2025-01-02 00:00+00", None, "infinity"]
TIMES += [f"2025-02-{day:02} 12:00+00" for day in range(1, 9)]
VALUES = st.sampled_from(["a", "b", None, ""])


def edits(first_column):
    """Each key gets a row or, with None, loses it. That covers inserts, updates, deletes and returns."""
    return st.dictionaries(st.sampled_from(KEYS), st.tuples(first_column, VALUES) | st.none(), min_size=5)


STEP = st.fixed_dictionaries({"parents": edits(st.sampled_from(TIMES)), "children": edits(st.sampled_from(KEYS))})
STEPS = st.lists(st.tuples(STEP, st.booleans()), min_size=4, max_size=5)


def examples(request, quick):
    is_long = request.config.getoption("--long")
    return settings(
        max_examples=100 if is_long else quick,
        derandomize=not is_long,
        deadline=None,
        database=None,
        phases=[Phase.generate, *([Phase.shrink] if is_long else [])],
        suppress_health_check=list(HealthCheck),
    )


def observe(history, source):
    """The rules: a version for each row that differs from its last, and for each live row that is gone."""
    for key in source.keys() | history.keys():
        last, was_deleted = history[key][-1] if history[key] else (None, 1)
        if key in source and (was_deleted or source[key] != last):
            history[key].append((source[key], 0))
        elif key not in source and not was_deleted:
            history[key].append((last, 1))


def test_any_changes_give_the_history_that_the_rules_give(request, make_workspace, engine, tmp_path):
    project = write_project(tmp_path, TABLES)

    @examples(request, quick=3)
    @given(STEPS)
    def check(steps):
        warehouse = make_workspace(engine, name="properties", project=project)
        create_tables(warehouse, TABLES)
        histories = {name: defaultdict(list) for name in TABLES}
        written = set()
        for number, (step, is_stg_only) in enumerate(steps, 1):
            for name, changes in step.items():
                warehouse.edit_source(f"delete from {name} where id = any(%s)", [list(changes)])
                for key, row in changes.items():
                    if row:
                        warehouse.edit_source(f"insert into {name} values (%s, %s, %s)", [key, *row])
                observe(histories[name], dict(warehouse.edit_source(as_text(name, name))))
            selection = ["--select", "path:models/stg"] if is_stg_only and 1 < number < len(steps) else []
            warehouse.dbt("run", *selection, STRATA_ALLOW_MASS_DELETE="parents\nchildren")

            stored = {
                row
                for table in (f"{layer}.{name}" for layer in ("stg", "ods") for name in TABLES)
                for row in warehouse.query(f"select '{table}', * from {table}")
            }
            assert written <= stored
            written = stored

        for name, history in histories.items():
            versions = defaultdict(list)
            for key, row, is_delete in warehouse.query(
                as_text(name, f"ods.{name}", ", is_delete") + " order by fetched_at"
            ):
                versions[key].append((row, is_delete))
            assert versions == history
            assert sorted(warehouse.query(as_text(name, f"ods.{name}_current"))) == sorted(
                warehouse.edit_source(as_text(name, name))
            )
            loads = f"select sum(fetched) from audit.loads where table_name = '{name}'"
            assert warehouse.value(loads) == warehouse.value(f"select count(*) from stg.{name}")
        assert warehouse.query("select * from audit.loads where fetched <> inserted + updated + skipped") == []

    check()


def as_text(name, table, more=""):
    _, middle, _ = TABLES[name].columns
    return f"select id, coalesce(cast({middle} as text), '-') || '/' || coalesce(value, '-'){more} from {table}"


SOLD_FLIGHT = "flight_id = (select flight_id from segments order by ticket_no, flight_id offset %(n)s limit 1)"
SOLD_ROUTE = f"route_no = (select route_no from flights where {SOLD_FLIGHT})"
TICKET = "ticket_no = (select ticket_no from segments order by 1 offset %(n)s limit 1)"
BOOKING = f"book_ref = (select book_ref from tickets where {TICKET})"
AIRPORT = f"airport_code = (select min(arrival_airport) from routes where {SOLD_ROUTE})"
AIRPLANE = f"airplane_code = (select min(airplane_code) from routes where {SOLD_ROUTE})"
AIRLINE_EDITS = [
    f"update segments set price = price + 1 where {TICKET}",
    f"update segments set fare_conditions = 'Class ' || %(n)s where {TICKET}",
    f"update tickets set passenger_id = 'shared' where {TICKET}",
    f"update tickets set passenger_name = 'Name ' || %(n)s where {TICKET}",
    f"update bookings set book_date = book_date - interval '3 days' where {BOOKING}",
    f"update flights set scheduled_departure = scheduled_departure + interval '9 days' where {SOLD_FLIGHT}",
    f"update flights set scheduled_arrival = scheduled_arrival + interval '1 day' where {SOLD_FLIGHT}",
    f"update flights set route_no = (select max(route_no) from routes) where {SOLD_FLIGHT}",
    f"update routes set arrival_airport = departure_airport where {SOLD_ROUTE}",
    f"update routes set airplane_code = (select min(airplane_code) from seats) where {SOLD_ROUTE}",
    f"update airports_data set city = jsonb_build_object('en', 'City ' || %(n)s) where {AIRPORT}",
    f"update boarding_passes set boarding_time = case when boarding_time is null then now() end where {TICKET}",
    f"insert into seats select airplane_code, 'X' || %(n)s, 'Economy' from airplanes_data "
    f"where {AIRPLANE} on conflict do nothing",
    f"delete from boarding_passes where {TICKET}",
    f"delete from segments where {TICKET}",
    f"delete from tickets where {TICKET}",
    f"delete from bookings where {BOOKING}",
    f"delete from flights where {SOLD_FLIGHT}",
    f"delete from routes where {SOLD_ROUTE}",
    f"delete from airports_data where {AIRPORT}",
    f"delete from airplanes_data where {AIRPLANE}",
]
AIRLINE_STEP = st.dictionaries(st.sampled_from(AIRLINE_EDITS), st.integers(0, 400), min_size=8)


def test_the_incremental_star_and_marts_equal_a_rebuild(request, make_airline, engine):
    @examples(request, quick=2)
    @given(st.lists(AIRLINE_STEP, min_size=2, max_size=2))
    def check(steps):
        airline = make_airline(engine)
        for step in steps:
            for number, (edit, n) in enumerate(step.items()):
                airline.edit_source(f"set search_path = bookings; {edit}", {"n": n + 7 * number})
            airline.dbt("run", "--select", "tag:bookings")

            # A model's compiled SQL is its rebuild.
            rebuilds = list(airline.folder.glob("target/compiled/strata/models/d*/bookings/*.sql"))
            assert len(rebuilds) >= 12
            for path in rebuilds:
                table = f"{path.parts[-3]}.{path.stem}"
                assert sorted(airline.query(f"select * from {table}"), key=repr) == sorted(
                    airline.query(path.read_text()), key=repr
                ), table
            assert demodb.differences(airline) == []
        assert airline.column("select distinct build_no from audit.builds where mode = 'rebuild'") == [1]

    check()
