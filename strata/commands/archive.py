"""`strata archive`."""

from datetime import UTC, datetime

import click


def parse_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a date such as 2025-10-29, or 2025-10-29T14:30+02:00.") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@click.command()
@click.option(
    "--before", metavar="DATE", type=parse_time, help="Archive what was superseded or loaded before it (UTC)."
)
@click.option("--restore", metavar="TABLE", help="Move this table's archives back into the warehouse.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def archive(before: datetime | None, restore: str | None, yes: bool) -> None:
    """Move superseded versions and applied stg loads to Parquet. Each key's latest version stays."""
    from strata.removal.archive import archive_before
    from strata.removal.restore import restore_table

    if before and not restore:
        archive_before(before, ask=not yes)
    elif restore and not before:
        restore_table(restore, ask=not yes)
    else:
        raise click.UsageError("Give either --before DATE or --restore TABLE.")
