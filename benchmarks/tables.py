"""strata beside its exact peers, on one source table."""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import click
from support.postgres import PostgresServer, execute
from support.workspace import ENGINES, Workspace

from benchmarks.measure import SERVER_SETTINGS, Cost, measure, median
from benchmarks.shapes import CHECKSUM, DAY_KINDS, SHAPES, Items
from benchmarks.tools import TOOLS, Tool
from strata.settings import Postgres
from strata.tables import print_table

GOALS = [("duckdb", 100_000), ("duckdb", 10_000_000), ("postgres", 3_000_000), ("duckdb", 30_000_000)]
FIGURES = ["first load, s", "first load, MB", "a day, s", "a day, MB", "rows moved", "on disk, MB"]
ROWS_SENT = """
    select coalesce(sum(rows), 0) from pg_stat_statements
    where dbid = (select oid from pg_database where datname = current_database())
"""


@dataclass
class Entrant:
    name: str
    workspace: Workspace
    tool: Tool
    first_loads: list[Cost]
    days: list[Cost] = field(default_factory=list)
    rows_moved: int = 0
    failure: str | None = None

    def load(self, source: Postgres, costs: list[Cost]) -> None:
        """A run counts only if the tool's current rows then equal the source's."""
        expected = execute(source, CHECKSUM.format("items"))
        # No tool pays for the writes of the one before it.
        execute(source, "checkpoint")
        execute(source, "select pg_stat_statements_reset()")
        try:
            cost = measure(self.tool.command, self.workspace.env, self.workspace.project)
        except subprocess.SubprocessError as error:
            click.echo(error, err=True)
            self.failure = "did not finish"
            return
        [[self.rows_moved]] = execute(source, ROWS_SENT)
        if self.workspace.query(CHECKSUM.format(self.tool.current_rows)) != expected:
            self.failure = "differs from the source"
        costs.append(cost)

    def result(self) -> dict[str, object]:
        if self.failure:
            return {"tool": f"{self.name} ({self.failure})"} | dict.fromkeys(FIGURES)
        size = (
            sum(path.stat().st_size for path in self.workspace.home.glob("warehouse.duckdb*"))
            if self.workspace.engine == "duckdb"
            else self.workspace.value("select pg_database_size(current_database())")
        )
        first, day = median(self.first_loads), median(self.days)
        figures = first.seconds, first.peak_mb, day.seconds, day.peak_mb, self.rows_moved, size // 2**20
        return {"tool": self.name} | dict(zip(FIGURES, figures, strict=True))


@click.command()
@click.option("--rows", type=int, help="One size, in place of the four that have goals.")
@click.option("--engine", type=click.Choice(ENGINES), default="duckdb", help="The warehouse for --rows.")
@click.option("--shape", type=click.Choice(list(SHAPES)), default="usual")
@click.option("--day", type=click.Choice(list(DAY_KINDS)), default="usual")
@click.option("--tool", "tools", type=click.Choice(list(TOOLS)), multiple=True, default=list(TOOLS))
@click.option("--runs", default=3, show_default=True, help="How many days to time.")
@click.option("--first-loads", default=3, show_default=True, help="How many first loads to time.")
def tables(rows: int | None, engine: str, shape: str, day: str, tools: list[str], runs: int, first_loads: int) -> None:
    """Time a first load and some days of one table, tool by tool."""
    for warehouse, size in [(engine, rows)] if rows else GOALS:
        click.echo(f"{size:,} rows, {shape} shape, {day} day, on {warehouse}")
        names = [name for name in tools if warehouse == "duckdb" or name in ("strata", "dbt-snapshot")]
        print_table(race(Items(SHAPES[shape], size, day), warehouse, names, runs, first_loads))


def race(items: Items, engine: str, names: list[str], runs: int, first_loads: int) -> list[dict[str, object]]:
    server = PostgresServer(**SERVER_SETTINGS, shared_preload_libraries="pg_stat_statements")
    with server as postgres, tempfile.TemporaryDirectory() as root:
        source = postgres.create_database()
        execute(source, f"create schema stats; create extension pg_stat_statements schema stats; {items.create()}")
        execute(source, f"alter database {source.dbname} set search_path = public, stats")
        execute(source, "vacuum analyze")
        types = {column: type for column, (type, _) in items.columns.items()}

        def enter(name: str, costs: list[Cost]) -> Entrant:
            short = name.replace("-", "_")
            for folder in Path(root).glob(f"{short}*"):
                shutil.rmtree(folder)
            workspace = Workspace(postgres, Path(root), engine, short, Path(root) / short)
            workspace.source, workspace.env["STRATA_SOURCE_DB"] = source, source.dbname
            entrant = Entrant(name, workspace, TOOLS[name](workspace, types), costs)
            entrant.load(source, costs)
            return entrant

        firsts: dict[str, list[Cost]] = {name: [] for name in names}
        for _ in range(first_loads):
            entrants = [enter(name, costs) for name, costs in firsts.items()]
        for _ in range(runs):
            execute(source, items.next_day())
            for entrant in entrants:
                if not entrant.failure:
                    entrant.load(source, entrant.days)
        return [entrant.result() for entrant in entrants]
