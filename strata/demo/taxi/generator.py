"""Writes the demo store, $STRATA_HOME/raw."""

import calendar
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from importlib.resources import files
from itertools import product
from pathlib import Path

import duckdb

from strata import stores
from strata.connections import literal, open_duckdb
from strata.errors import Refused

MARKER = "made-by-strata.json"
FIRST_DAY, FIRST_DAYS, EARLIER_MONTHS, TRIPS_A_DAY = date(2025, 10, 1), 14, 2, 500
BOROUGHS = ("Harbor", "Midtown", "Northside", "Riverside", "Uplands")
PLACES = ("Bridge", "College", "Docks", "Gardens", "Heights", "Market", "Park", "Square", "Station", "Village")
ZONES = list(
    product(BOROUGHS, [f"{side} {place}" for side in ("Old", "North", "South", "East", "West") for place in PLACES])
)
# The columns of the months before the first day, as an older exporter wrote them.
OLD_COLUMNS = """
    total_amount, tpep_pickup_datetime as pickup_datetime, tpep_dropoff_datetime as dropoff_datetime, trip_distance,
    cast(PULocationID as bigint) as pu_location_id, cast(DOLocationID as bigint) as do_location_id,
    cast(payment_type as double) as Payment_Type
"""


def is_demo() -> bool:
    """Whether the raw store is the demo's, or may become it."""
    store = stores.demo_store()
    return stores.named("STRATA_RAW") is None and ((store / MARKER).exists() or not any(store.glob("*")))


def generate(
    days: int | None = None, scale: float | None = None, seed: int | None = None, start: date | None = None
) -> str:
    """Give an empty store its first months, or add days to its last month. Return a line that says what was written."""
    store = stores.demo_store()
    if not is_demo():
        raise Refused(
            f"strata did not create {stores.named('STRATA_RAW') or store}, so it writes nothing there.\n"
            "Name your own files with STRATA_RAW. For demo files, unset it and use an empty STRATA_HOME."
        )
    try:
        return _add_days(store, days, scale, seed, start or FIRST_DAY)
    except (OSError, ValueError, KeyError, duckdb.Error) as error:
        raise Refused(
            f"Cannot write to {store}: {error}\nCheck STRATA_HOME, or remove that folder to start afresh."
        ) from None


def _add_days(store: Path, days: int | None, scale: float | None, seed: int | None, start: date) -> str:
    marker = store / MARKER
    store.mkdir(parents=True, exist_ok=True)
    marker.touch()
    state = json.loads(marker.read_text() or "{}")
    if state:
        first = date.fromisoformat(state["last_day"]) + timedelta(1)
        last = first + timedelta((days or 1) - 1)
    else:
        state = {
            "start": str(start),
            "trips_a_day": max(1, round(TRIPS_A_DAY * (scale or 1))),
            "seed": 1 if seed is None else seed,
        }
        first, last = start, start + timedelta((days or FIRST_DAYS) - 1)
        for _ in range(EARLIER_MONTHS):
            first = first.replace(day=1) - timedelta(1)
        write_zones(store)

    months = trips = 0
    while first <= last:
        end = first.replace(day=calendar.monthrange(first.year, first.month)[1])
        is_old = end < date.fromisoformat(state["start"])
        trips += write_trips(store, min(end, last), state["trips_a_day"], state["seed"], is_old=is_old)
        first, months = end + timedelta(1), months + 1
    # Written last, so that a call that was cut short is simply made again.
    with _replacing(marker) as draft:
        draft.write_text(json.dumps(state | {"last_day": str(last)}))
    return f"Generated taxi trips to {last}: {trips:,} in {months} monthly {'file' if months == 1 else 'files'}"


def write_trips(store: Path, last_day: date, trips_a_day: int, seed: int = 1, *, is_old: bool = False) -> int:
    """Write the file of a month as far as `last_day`, and return its number of trips."""
    query = (files(__package__) / "trips.sql").read_text()
    values = {"first_day": last_day.replace(day=1), "last_day": last_day, "trips_a_day": trips_a_day, "seed": str(seed)}
    path = store / "trips" / f"year={last_day.year:04}" / f"month={last_day.month}" / "trips.parquet"
    with _replacing(path) as draft, open_duckdb() as connection:
        copy = (
            f"copy (select {OLD_COLUMNS if is_old else '*'} from ({query})) to {literal(str(draft))} (format parquet)"
        )
        [(count,)] = connection.execute(copy, values | {"zones": len(ZONES)}).fetchall()
    return int(count)


def write_zones(store: Path) -> None:
    """The list as a spreadsheet saves it: a title, semicolons, padding, mixed case and empty rows."""
    lines = ["Taxi zones;;;", ";;;", "LocationID;Borough;Zone;Service_Zone"]
    for number, (borough, name) in enumerate(ZONES, 1):
        service_zone = "Yellow Zone" if borough == "Midtown" else "BORO ZONE " if number % 4 == 0 else "Boro Zone"
        lines.append(f"{number};{borough}{' ' * (number % 3)};{' ' * (number % 2)}{name};{service_zone}")
    with _replacing(store / "zones" / "zones.csv") as draft:
        draft.write_text("\n".join([*lines, ";;;", ""]), encoding="utf-8-sig", newline="\r\n")


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A build that runs meanwhile sees the old file or the new one, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    yield draft
    draft.replace(path)
