"""`strata init`."""

import shlex
from pathlib import Path

import click

from strata.errors import Refused


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--upgrade", is_flag=True, help="Replace DIR/vendor/strata with the installed version's macros.")
def init(folder: Path, upgrade: bool) -> None:
    """Make a dbt project of your own, with strata's macros in it."""
    from strata.scaffold.new_project import VENDORED, create_project, upgrade_project

    try:
        (upgrade_project if upgrade else create_project)(folder)
    except OSError as error:
        raise Refused(f"Cannot write the project: {error}\nName a folder that you may write to.") from None
    if upgrade:
        click.echo(f"{folder / VENDORED} now holds the installed version's macros. Build, then commit it.")
        return
    click.echo(
        f"Made a dbt project in {folder}. Next:\n"
        f"  cd {shlex.quote(str(folder))}\n"
        "  export STRATA_SOURCE_HOST=... STRATA_SOURCE_DB=... STRATA_SOURCE_USER=...\n"
        "  export DBT_ENV_SECRET_SOURCE_PASSWORD=...\n"
        "  strata add-source NAME --schema public\n"
        "  strata build"
    )
