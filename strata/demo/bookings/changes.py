"""Work out a step's changes as temporary DuckDB tables, without reading the source.

The whole airline is a function of the timeline. A step computes the part of it that lies near its days,
and keeps what differs between the midnight before them and the midnight after.
"""

from importlib.resources import files

import duckdb

from strata.demo.bookings.timeline import Step

PLAN = ("macros", "airports", "airplanes", "names", "calendar", "routes", "flights", "bookings", "legs", "changes")

# The rows to add to table X are in new_X.
FIXED_TABLES = ("airplanes_data", "airports_data", "seats")
GROWING_TABLES = ("routes", "flights", "bookings", "tickets", "segments", "boarding_passes")
EDITS = ("changed_flights", "boarded_passes", "cancelled_bookings")


def compute(connection: duckdb.DuckDBPyConnection, step: Step) -> None:
    variables = {
        "seed": str(step.timeline.seed),
        "start": step.timeline.start,
        "first_day": step.first_day,
        "last_day": len(step.timeline.scales) - 1,
        # As text, because binding a list costs time for each of its elements.
        "scales": ",".join(map(repr, step.timeline.scales)),
    }
    for name, value in variables.items():
        connection.execute(f"set variable {name} = ?", [value])
    for name in PLAN:
        connection.execute(script(f"plan/{name}"))


def script(name: str) -> str:
    return (files("strata.demo.bookings") / f"{name}.sql").read_text(encoding="utf-8")
