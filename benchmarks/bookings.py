"""The whole bookings warehouse, marts and tests included, as its history grows."""

import tempfile
from pathlib import Path

import click
from support import demodb
from support.postgres import PostgresServer
from support.workspace import ENGINES, Workspace

from benchmarks.measure import BIN, SERVER_SETTINGS, Cost, measure, median
from strata.demo import bookings as airline
from strata.invoke_dbt import environment
from strata.tables import print_table


@click.command()
@click.option("--history", "histories", multiple=True, default=[60, 600], show_default=True, help="Days of history.")
@click.option("--scale", default=1.0, show_default=True, help="The size of a day.")
@click.option("--engine", "engines", type=click.Choice(ENGINES), multiple=True, default=ENGINES)
@click.option("--runs", default=3, show_default=True)
def bookings(histories: list[int], scale: float, engines: list[str], runs: int) -> None:
    """Time a first load, a day and an unchanged run of the bookings warehouse."""
    with PostgresServer(**SERVER_SETTINGS) as postgres, tempfile.TemporaryDirectory() as root:
        print_table(
            [
                time_history(Workspace(postgres, Path(root), engine), days, scale, runs)
                for engine in engines
                for days in histories
            ]
        )


def time_history(workspace: Workspace, days: int, scale: float, runs: int) -> dict[str, object]:
    def build(new_days: int) -> Cost:
        if new_days:
            with environment(workspace.env):
                airline.generate(days=new_days, scale=scale)
            workspace.edit_source("vacuum analyze")
        return measure([BIN / "strata", "build", "--select", "tag:bookings"], workspace.env)

    measure([BIN / "dbt", "parse"], workspace.env)
    first = build(days)
    day = median([build(1) for _ in range(runs)])
    fetched = workspace.value("select sum(fetched) from audit.loads where mode = 'delta'") // runs
    unchanged = median([build(0) for _ in range(runs)])
    if differences := demodb.differences(workspace):
        raise click.ClickException(f"The warehouse is wrong: {differences}")
    return {
        "engine": workspace.engine,
        "days": days,
        "source rows": workspace.value("select sum(fetched) from audit.loads where mode = 'full'"),
        "first load, s": round(first.seconds, 1),
        "a day, s": day.seconds,
        "unchanged, s": unchanged.seconds,
        "rows fetched a day": fetched,
        "a day, MB": day.peak_mb,
    }
