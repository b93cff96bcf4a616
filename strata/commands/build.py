"""`strata build`, and the two commands that are a build with something more or less: `run` and `ddl`."""

import click

PASS_TO_DBT = {"ignore_unknown_options": True}


@click.command(context_settings=PASS_TO_DBT)
@click.option("--load-id", metavar="ID", help="Marks the rows of this build. Default: dbt's invocation id.")
@click.option("--allow-mass-delete", metavar="TABLE", multiple=True, help="Let a real purge of this table through.")
@click.option("--source-moved", is_flag=True, help="The source is the same database, at a new address.")
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
def build(dbt_arguments: tuple[str, ...], **options: str | tuple[str, ...] | bool | None) -> None:
    """Run `dbt build`, then show what was loaded. Other arguments go to dbt."""
    from strata.build import build_warehouse

    build_warehouse(dbt_arguments, options)


@click.command()
@click.pass_context
def run(context: click.Context) -> None:
    """Add a day to the demo sources, build, and show what was loaded."""
    from strata.demo.next_day import generate_demo_sources

    for line in generate_demo_sources(skip_real_sources=True):
        click.echo(line)
    context.invoke(build)


@click.command(context_settings=PASS_TO_DBT)
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
def ddl(dbt_arguments: tuple[str, ...]) -> None:
    """Create every schema, external table and empty table, and load nothing."""
    from strata.build import create_objects

    create_objects(dbt_arguments)
    click.echo("Every object exists. Nothing was loaded.")
