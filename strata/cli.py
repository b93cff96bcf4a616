"""The `strata` command."""

import pkgutil
from importlib import import_module
from typing import Any

import click

from strata import commands
from strata.errors import Refused


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            click.echo(refusal, err=True)
            ctx.exit(1)


@click.group(cls=Commands)
@click.version_option(package_name="strata")
def main() -> None:
    """Keep every version of every row, deletes included, in a layered warehouse."""


for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    for member in vars(import_module(module.name)).values():
        if isinstance(member, click.Command):
            main.add_command(member)
