"""What grows with the number of past loads, and with the number of tables."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from support.postgres import PostgresServer
from support.workspace import ENGINES, Workspace

from benchmarks.measure import BIN, SERVER_SETTINGS, measure
from benchmarks.shapes import CHECKSUM, SHAPES, Items
from strata.connections import open_duckdb, open_postgres
from strata.tables import print_table

READ = "select count(*), max(id), max(created_at), sum(customer_id), max(status), sum(amount), max(note) from {}"


@click.command()
@click.option("--rows", default=1_000_000, show_default=True)
@click.option("--loads", default=100, show_default=True)
@click.option("--engine", "engines", type=click.Choice(ENGINES), multiple=True, default=ENGINES)
def loads(rows: int, loads: int, engines: list[str]) -> None:
    """Time an early and a late day of one table, and then reading its `_current` view."""
    results = []
    with PostgresServer(**SERVER_SETTINGS) as postgres, tempfile.TemporaryDirectory() as root:
        for engine in engines:
            workspace, items = own_project(postgres, Path(root), engine), Items(SHAPES["usual"], rows, "usual")
            workspace.edit_source(items.create())
            workspace.strata("add-source", "shop")
            workspace.build()
            days = []
            for _ in range(loads):
                workspace.edit_source(items.next_day())
                started = time.perf_counter()
                workspace.build()
                days.append(time.perf_counter() - started)
            if workspace.query(CHECKSUM.format("ods.items_current")) != workspace.edit_source(CHECKSUM.format("items")):
                raise click.ClickException("The warehouse differs from the source.")
            workspace.query("create table ods.plain as select * from ods.items_current")
            results.append(
                {
                    "engine": engine,
                    "first 5 days, s": round(statistics.median(days[:5]), 1),
                    "last 5 days, s": round(statistics.median(days[-5:]), 1),
                    "_current, ms": time_read(workspace, "ods.items_current"),
                    "plain table, ms": time_read(workspace, "ods.plain"),
                }
            )
    print_table(results)


@click.command()
@click.option("--tables", default=200, show_default=True)
@click.option("--engine", "engines", type=click.Choice(ENGINES), multiple=True, default=ENGINES)
def many(tables: int, engines: list[str]) -> None:
    """Time adding and building many tables of 500 rows, in seconds."""
    results = []
    with PostgresServer(**SERVER_SETTINGS) as postgres, tempfile.TemporaryDirectory() as root:
        for engine in engines:
            workspace = own_project(postgres, Path(root), engine)
            for number in range(tables):
                workspace.edit_source(Items(SHAPES["usual"], 500, "usual").create().replace("items", f"items_{number}"))
            steps = {"add-source": ["add-source", "shop"], "first build": ["build"], "unchanged": ["build"]}
            costs = {step: measure([BIN / "strata", *steps[step]], workspace.env, workspace.project) for step in steps}
            if workspace.value("select sum(inserted) from audit.loads") != tables * 500:
                raise click.ClickException("The warehouse lacks some rows.")
            results.append({"engine": engine} | {step: round(cost.seconds, 1) for step, cost in costs.items()})
    print_table(results)


def own_project(postgres: PostgresServer, root: Path, engine: str) -> Workspace:
    measure([BIN / "strata", "init", root / engine])
    return Workspace(postgres, root, engine, "own", root / engine)


def time_read(workspace: Workspace, relation: str) -> int:
    is_file = workspace.engine == "duckdb"
    connection: Any = (
        open_duckdb(workspace.home / "warehouse.duckdb") if is_file else open_postgres(workspace.warehouse)
    )
    with closing(connection):
        cursor, seconds = connection.cursor(), []
        for _ in range(5):
            started = time.perf_counter()
            cursor.execute(READ.format(relation))
            cursor.fetchall()
            seconds.append(time.perf_counter() - started)
    return round(statistics.median(seconds) * 1000)
