"""`strata land`, and `strata set-aside` for a batch that the build refuses."""

import shlex
from datetime import UTC, datetime, timedelta
from typing import BinaryIO

import click


@click.command()
@click.argument("entity")
@click.argument("file", type=click.File("rb"))
@click.option("--window-start", metavar="TIME", help="The first instant that a `window` batch speaks for.")
@click.option("--window-end", metavar="TIME", help="The first instant that it does not.")
@click.option("--fetched-at", metavar="TIME", help="When the API gave these records. Default: now.")
def land(entity: str, file: BinaryIO, **times: str | None) -> None:
    """Land one batch of API records, for the next build to apply.

    FILE is JSON Lines or one JSON array, plain or gzipped, or - for standard input.
    A TIME is ISO 8601, and UTC unless it has an offset.
    """
    from strata.payloads import land_file

    name = str(getattr(file, "name", "<stdin>"))
    landed = land_file(entity, file, "standard input" if name == "<stdin>" else name, **times)
    batch = f"{landed.records:,} {'record' if landed.records == 1 else 'records'} of {entity}"
    batch += f", fetched at {landed.fetched_at.isoformat()}"
    if landed.is_new:
        click.echo(f"Landed {batch}. To apply the batch, run: strata build")
    else:
        click.echo(f"Already landed: {batch}. Nothing changed.")
    # A day is more than any time zone explains.
    if landed.is_new and landed.fetched_at > datetime.now(UTC) + timedelta(days=1):
        undo = shlex.join(["strata", "set-aside", entity, landed.load_id])
        click.echo("Warning: that time is in the future, and every later batch must come after it.", err=True)
        click.echo(f"If it is a mistake, run this before you build: {undo}", err=True)


@click.command()
@click.argument("entity")
@click.argument("load_id")
def set_aside(entity: str, load_id: str) -> None:
    """Let builds pass over a landed batch that they refuse. Its records stay in stg."""
    from strata.payloads import batches

    records = batches.set_aside(entity, load_id)
    click.echo(f"Set aside batch {load_id} of {entity}. Records skipped: {records:,}. Now run: strata build")
