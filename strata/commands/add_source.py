"""`strata add-source`."""

import re

import click

from strata.errors import Refused


@click.command("add-source")
@click.argument("name")
@click.option("--schema", metavar="S", help="Default: the one that NAME had before, or else NAME, or else public.")
@click.option("--table", "tables", metavar="T", multiple=True, help="Add only this table. Default: all of them.")
@click.option(
    "--key", "keys", metavar="T=COLUMN,...", multiple=True, help="The key of a view, or of a table with none."
)
@click.option("--leave-out", metavar="[T.]COLUMN", multiple=True, help="A column that must never leave the source.")
def add_source(
    name: str, schema: str | None, tables: tuple[str, ...], keys: tuple[str, ...], leave_out: tuple[str, ...]
) -> None:
    """Write models for the tables of a Postgres schema. Run again, it adds new tables and changes no file."""
    from strata.project import find_project
    from strata.scaffold import add_source as scaffold
    from strata.tables import print_table

    if not re.fullmatch(r"[A-Za-z_][\w-]{0,39}", name, re.ASCII):
        raise Refused(f"{name!r} cannot name a source. Use a letter, then up to 39 letters, digits, _ or -.")
    project = find_project()
    if project.is_reference:
        raise Refused("add-source needs a project of your own. Run it in one, or make one with: strata init DIR")
    try:
        report = scaffold.add_source(project.root, name, schema, tables, keys, leave_out)
    except OSError as error:
        raise Refused(f"Cannot use the project's files: {error}\nCorrect that, then run this again.") from None

    print_table(
        [
            {
                "table": plan.names.table,
                "rows": plan.rows,
                "key": ", ".join(plan.key),
                "windows": str(plan.windows),
                "left out": ", ".join(plan.leave_out) or None,
            }
            for plan in report.added
        ]
    )
    for note in report.notes:
        click.echo(note)
    kept = f", {report.kept} already in the project" if report.kept else ""
    next_step = f" See models/stg/{name} and models/ods/{name}, then run: strata build" if report.added else ""
    click.echo(f"Tables: {len(report.added)} added{kept}.{next_step}")
