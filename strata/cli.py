"""The `strata` command."""

from typing import Any

import click

from strata.commands.add_source import add_source
from strata.commands.archive import archive
from strata.commands.build import build, ddl, run
from strata.commands.docs import docs
from strata.commands.erase import erase
from strata.commands.generate import generate
from strata.commands.history import history
from strata.commands.init import init
from strata.commands.land import land, set_aside
from strata.commands.status import status
from strata.errors import Refused


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            click.echo(refusal, err=True)
            ctx.exit(1)


@click.group(
    cls=Commands,
    commands=[run, generate, build, ddl, land, set_aside, status, history, docs, init, add_source, erase, archive],
)
@click.version_option(package_name="strata")
def main() -> None:
    """Keep every version of every row, deletes included, in a layered warehouse."""
