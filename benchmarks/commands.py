"""Each command on the demo, beside the least that dbt can do."""

import tempfile
from pathlib import Path

import click
from support.postgres import PostgresServer
from support.workspace import ENGINES, REPO, Workspace

from benchmarks.measure import BIN, SERVER_SETTINGS, measure, median
from strata.tables import print_table


@click.command()
@click.option("--scale", "scales", multiple=True, default=[1.0, 10.0], show_default=True, help="The size of a day.")
@click.option("--engine", "engines", type=click.Choice(ENGINES), multiple=True, default=ENGINES)
@click.option("--runs", default=3, show_default=True)
def commands(scales: list[float], engines: list[str], runs: int) -> None:
    """Time each command, in seconds. Those that remove history run once."""
    with PostgresServer(**SERVER_SETTINGS) as postgres, tempfile.TemporaryDirectory() as root:
        columns = {
            f"{engine} x{scale:g}": time_commands(Workspace(postgres, Path(root), engine), scale, runs)
            for engine in engines
            for scale in scales
        }
    names = next(iter(columns.values()))
    print_table([{"command": name} | {column: times[name] for column, times in columns.items()} for name in names])


def time_commands(workspace: Workspace, scale: float, runs: int) -> dict[str, float]:
    def time(program: str, *arguments: str, repeats: int = runs) -> float:
        return median([measure([BIN / program, *arguments], workspace.env, REPO) for _ in range(repeats)]).seconds

    workspace.use_demo_source()
    workspace.strata("generate", "--scale", scale)
    workspace.build()
    key = workspace.value("select min(book_ref) from ods.bookings")
    times = {
        "dbt run, one model": time("dbt", "run", "--select", "ods_airports_current"),
        "run": time("strata", "run"),
        "status": time("strata", "status"),
        "history": time("strata", "history", "bookings", key),
        "docs --output": time("strata", "docs", "--output", str(workspace.folder / "index.html"), repeats=1),
        "archive": time("strata", "archive", "--before", "2999-01-01", "--yes", repeats=1),
        "erase": time("strata", "erase", "bookings", key, "--yes", repeats=1),
    }
    # The times count only if the warehouse is still sound.
    workspace.build()
    workspace.dbt("test", "--exclude", "test_type:unit")
    return times
