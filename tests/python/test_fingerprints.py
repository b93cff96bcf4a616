"""Each change is alone in its day, so only that day's fingerprint can reveal it."""

import re

import pytest
from support.small_project import Table, create_tables, write_project

COLUMNS = {
    "id": "integer",
    "created_at": "timestamptz",
    "a": "text",
    "b": "text",
    "n": "bigint",
    "amount": "numeric(10, 2)",
}
TABLES = {
    "days": Table(COLUMNS),
    "buckets": Table(COLUMNS, windows="buckets=8, bucket_by='id'"),
    "ranges": Table(COLUMNS, event_ts=None, windows="range_of='id', range_size=10"),
}
# Each day has the rows `10 * day` and `10 * day + 1`. A change gives their (a, b, n, amount) before and after.
CHANGES = {
    "a value moves to the next column": ([("ab", "c", 0, 0)], [("a", "bc", 0, 0)]),
    "two columns swap": ([("x", "y", 0, 0)], [("y", "x", 0, 0)]),
    "two equal columns change together": ([("x", "x", 0, 0)], [("y", "y", 0, 0)]),
    "a null moves": ([("x", None, 0, 0)], [(None, "x", 0, 0)]),
    "null becomes empty": ([(None, "", 0, 0)], [("", "", 0, 0)]),
    "null becomes zero": ([("", "", None, None)], [("", "", 0, 0)]),
    "letter case": ([("x", "", 0, 0)], [("X", "", 0, 0)]),
    "a trailing space": ([("x", "", 0, 0)], [("x ", "", 0, 0)]),
    "a sign": ([("", "", 0, 5)], [("", "", 0, -5)]),
    "a bigint whose halves fold alike": ([("", "", 1, 0)], [("", "", 2**32, 0)]),
    "two rows swap a value": ([("x", "", 0, 0), ("y", "", 0, 0)], [("y", "", 0, 0), ("x", "", 0, 0)]),
    # Found by search: the hashes of these texts agree in each bit where those of the ids 110 and 111 differ.
    "a swap that only the outer hash sees": (
        [("49277", "", 0, 0), ("214352", "", 0, 0)],
        [("214352", "", 0, 0), ("49277", "", 0, 0)],
    ),
}
STILL_DAYS = 30


def fill(warehouse, side):
    rows = [
        (10 * day + offset, day, *row)
        for day, change in enumerate(CHANGES.values())
        for offset, row in enumerate(change[side])
    ]
    rows += [(10 * day + offset, day, "", "", 0, 0) for day in range(100, 100 + STILL_DAYS) for offset in range(10)]
    row = "(%s, timestamptz '1969-12-25 12:00+00' + %s * interval '24 hours', %s, %s, %s, %s)"
    for name in TABLES:
        warehouse.edit_source(
            f"delete from {name}; insert into {name} values {', '.join([row] * len(rows))}",
            [value for row in rows for value in row],
        )


@pytest.fixture(scope="module")
def warehouse(make_workspace, engine, tmp_path_factory):
    project = write_project(tmp_path_factory.mktemp("project"), TABLES)
    warehouse = make_workspace(engine, name="fingerprints", project=project)
    create_tables(warehouse, TABLES)
    for side in 0, 1:
        fill(warehouse, side)
        warehouse.dbt("build", STRATA_LOAD_ID=f"load {side}")
    return warehouse


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("change", CHANGES)
def test_s7_s8_the_fingerprint_sees_it(warehouse, table, change):
    first_id = 10 * list(CHANGES).index(change)
    current = f"select a, b, n, amount from ods.{table}_current where id in ({first_id}, {first_id + 1}) order by id"
    assert warehouse.query(current) == CHANGES[change][1]


@pytest.mark.parametrize("table", TABLES)
def test_rows_that_were_written_again_unchanged_are_not_fetched(warehouse, table):
    changed = sum(len(after) for _, after in CHANGES.values())
    loads = f"select mode, fetched, updated from audit.loads where table_name = '{table}' order by fetched_at"
    assert warehouse.query(loads) == [("full", changed + 10 * STILL_DAYS, 0), ("delta", changed, changed)]


@pytest.mark.parametrize("engine", ["duckdb"], indirect=True)
def test_the_source_groups_a_large_table_in_parallel(warehouse):
    rows = "select n, now() + n * interval '1 minute' from generate_series(1, 300000) as n"
    warehouse.edit_source(f"insert into days (id, created_at) {rows}; analyze days")
    log = (warehouse.folder / "logs" / "dbt.log").read_text()
    for step in "stamps", "contents":
        queries = re.findall(rf"_{step} as [^\n]*?'source', '(.*?)'\) as result", log, re.S)
        query = next(query for query in queries if '"days"' in query)
        plan = warehouse.edit_source("explain " + query.replace("''", "'"))
        assert "Partial HashAggregate" in str(plan)
