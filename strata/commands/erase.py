"""`strata erase`."""

import click


@click.command()
@click.argument("table")
@click.argument("key", nargs=-1, required=True)
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(table: str, key: tuple[str, ...], yes: bool) -> None:
    """Remove every version of one row from stg, ods, what is built from them, and the archives.

    KEY is one value for each key column. Put `--` before one that starts with a dash.
    """
    from strata.removal.erase import erase_key

    erase_key(table, key, ask=not yes)
