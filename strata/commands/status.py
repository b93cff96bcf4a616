"""`strata status`."""

import json
from datetime import datetime

import click


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, for a monitor.")
def status(as_json: bool) -> None:
    """Show each table's last load, its counts and its age."""
    from strata.history.status import for_people, read_status
    from strata.tables import print_table

    tables = read_status()
    if as_json:
        click.echo(json.dumps(tables, indent=2, default=datetime.isoformat))
    elif tables:
        print_table([for_people(table) for table in tables])
    else:
        click.echo("Nothing has been loaded. Run: strata build")
