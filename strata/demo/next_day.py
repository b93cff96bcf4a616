"""Moves all the demo sources on together."""

from collections.abc import Iterator
from datetime import date

from strata import settings, stores
from strata.demo import bookings, loyalty, taxi
from strata.errors import Refused
from strata.project import find_project


def generate_demo_sources(
    days: int | None = None,
    scale: float | None = None,
    seed: int | None = None,
    start: date | None = None,
    *,
    skip_real_sources: bool = False,
) -> Iterator[str]:
    """Yield a line about each source. One that strata did not create is refused, or else skipped."""
    if not find_project().is_reference:
        if skip_real_sources:
            return
        raise Refused("Only the reference project has demo sources. To load this project's own, run: strata build")
    if not skip_real_sources or bookings.is_demo():
        made = bookings.generate(days, scale, seed, start)
        period = f"{made.first_day} to {made.last_day}" if made.first_day != made.last_day else made.last_day
        yield f"Generated {period}: {made.bookings:,} bookings"
        records = loyalty.generate(made.first_day, made.last_day, scale, seed)
        if records is not None:
            yield f"Landed {records:,} loyalty records"
    # Only DuckDB reads files, and files of the user's own are no reason to refuse the other sources.
    if settings.target() == "duckdb" and not stores.named("STRATA_RAW") and (not skip_real_sources or taxi.is_demo()):
        yield taxi.generate(days, scale, seed, start)
