"""Chooses each column's type in the ODS: one that every engine holds exactly, or else text."""

import re
from dataclasses import dataclass

from psycopg2.extensions import cursor as Cursor

from strata.connections import quoted
from strata.scaffold.catalog import Column, Table, fetch

TIMES = {"date": "date", "timestamp without time zone": "timestamp", "timestamp with time zone": "timestamptz"}
INTEGERS = ("smallint", "integer", "bigint")
EXACT = {name: name for name in (*INTEGERS, "boolean", "uuid", "real", "double precision")} | TIMES
EXACT["time without time zone"] = "time"
# DuckDB's limits.
MOST_DIGITS = 38
LAST_DAY = "294246-12-31"


@dataclass(frozen=True)
class Cast:
    type: str
    has_years_bc: bool = False


def exact_type(column: Column) -> str | None:
    if size := re.fullmatch(r"numeric\((\d+),(\d+)\)", column.sized_type):
        precision, scale = map(int, size.groups())
        return f"numeric({precision}, {scale})" if scale <= precision <= MOST_DIGITS else None
    return EXACT.get(column.type)


def choose_casts(cursor: Cursor, table: Table) -> tuple[int, dict[str, Cast], list[str]]:
    """The row count, the casts, and the columns that stay text for a value that they hold. It takes one scan."""
    types = {name: type for name, column in table.columns.items() if (type := exact_type(column))}
    tests = {}
    for name, type in types.items():
        if type.startswith("numeric"):
            tests[name, "misfit"] = f"{quoted(name)} = 'NaN'"
        elif type in TIMES.values():
            tests[name, "misfit"] = f"{quoted(name)} > '{LAST_DAY}' and isfinite({quoted(name)})"
            tests[name, "bc"] = f"{quoted(name)} < '0001-01-01' and isfinite({quoted(name)})"
    answers = ", ".join(f"bool_or({test})" for test in tests.values())
    query = f"select count(*), array[{answers}]::boolean[] from {quoted(table.schema)}.{quoted(table.name)}"
    [[rows, results]] = fetch(cursor, query)
    found = {test for test, result in zip(tests, results, strict=True) if result}
    misfits = [name for name in types if (name, "misfit") in found]
    return (
        rows,
        {name: Cast(type, (name, "bc") in found) for name, type in types.items() if name not in misfits},
        misfits,
    )
