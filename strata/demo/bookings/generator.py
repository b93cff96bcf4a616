"""Add days to whichever demo source the environment names."""

import datetime
from dataclasses import dataclass

from strata import settings
from strata.demo.bookings import embedded, postgres
from strata.demo.bookings.timeline import Request
from strata.errors import Refused


@dataclass(frozen=True)
class Generated:
    """What one call added. A booking that was both made and cancelled within these days is not counted."""

    where: str
    first_day: datetime.date
    last_day: datetime.date
    bookings: int


def generate(
    days: int | None = None, scale: float | None = None, seed: int | None = None, start: datetime.date | None = None
) -> Generated:
    """Give an empty source its first days, or add the next ones, in one transaction."""
    request = Request(days, scale, seed, start)
    database = _postgres_source()
    if database is None:
        step, bookings = embedded.add_days(settings.demo_file(), request)
    else:
        step, bookings = postgres.add_days(database, request)
    return Generated(str(database or settings.demo_file()), step.first_date, step.last_date, bookings)


def is_demo() -> bool:
    """Whether `generate` may write to the configured source."""
    database = _postgres_source()
    return database is None or postgres.is_demo(database)


def _postgres_source() -> settings.Postgres | None:
    if settings.target() in ("greenplum", "trino") and not settings.source():
        raise Refused(
            f"{settings.target().title()} holds no demo. Set STRATA_SOURCE_HOST to an empty Postgres database."
        )
    return settings.source() or (None if settings.target() == "duckdb" else settings.postgres_warehouse())
