"""`strata history`."""

import click


# So that a negative key is not taken for an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("table")
@click.argument("key", nargs=-1, required=True)
def history(table: str, key: tuple[str, ...]) -> None:
    """Show one row's versions, and what changed between them. KEY is one value for each key column."""
    from strata.history.versions import describe_changes, read_versions
    from strata.tables import print_table

    print_table(list(describe_changes(read_versions(table, key))))
