"""`make bench` runs every benchmark, and `make bench ARGS="tables --rows 100000"` runs one."""

import click

from benchmarks.bookings import bookings
from benchmarks.commands import commands
from benchmarks.files import files
from benchmarks.growth import loads, many
from benchmarks.payloads import payloads
from benchmarks.tables import tables
from benchmarks.trino import trino


@click.group(invoke_without_command=True, commands=[bookings, tables, payloads, files, commands, loads, many, trino])
@click.pass_context
def main(context: click.Context) -> None:
    if not context.invoked_subcommand:
        for command in main.commands.values():
            context.invoke(command)


main()
