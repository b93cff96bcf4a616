"""`strata generate`."""

from datetime import datetime

import click


@click.command()
@click.option("--days", type=int, help="How many days to add. Default: 14 to an empty source, and then 1.")
@click.option("--scale", type=float, help="The size of a day. At 1, the default, it has about 300 bookings.")
@click.option("--seed", type=int, help="The same seed gives the same data. Default: 1.")
@click.option("--start", type=click.DateTime(["%Y-%m-%d"]), help="An empty source's first day. Default: 2025-10-01.")
def generate(days: int | None, scale: float | None, seed: int | None, start: datetime | None) -> None:
    """Give the demo sources their first days, or add the next day."""
    from strata.demo.next_day import generate_demo_sources

    for line in generate_demo_sources(days, scale, seed, start.date() if start else None):
        click.echo(line)
