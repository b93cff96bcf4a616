"""The whole bookings warehouse, marts and tests included, as its history grows."""

import json
import tempfile
import time
from datetime import datetime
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
    scan = fingerprint_seconds(workspace)
    by_hand = rebuild_by_hand(workspace)
    if differences := demodb.differences(workspace):
        raise click.ClickException(f"The warehouse is wrong: {differences}")
    return {
        "engine": workspace.engine,
        "days": days,
        "source rows": workspace.value("select sum(fetched) from audit.loads where mode = 'full'"),
        "segments": workspace.edit_source("select count(*) from bookings.segments")[0][0],
        "first load, s": round(first.seconds, 1),
        "marts by hand, s": by_hand,
        "a day, s": day.seconds,
        "unchanged, s": unchanged.seconds,
        "of which scans, s": scan,
        "rows fetched a day": fetched,
        "a day, MB": day.peak_mb,
    }


def rebuild_by_hand(workspace: Workspace) -> float:
    """The source makes the five marts from its own tables, in plain SQL: no dbt, no history, no tests and no copy."""
    reference = demodb.module()
    marts = [f"create temporary table made_{name} as select * from {name}" for name in reference.MARTS]
    started = time.perf_counter()
    workspace.edit_source(";".join(["set work_mem = '64MB'", (demodb.FOLDER / "expected.sql").read_text(), *marts]))
    return round(time.perf_counter() - started, 1)


def fingerprint_seconds(workspace: Workspace) -> float:
    """The wall time in which the last build had a stg model running. With no change, those only scan."""
    results = json.loads((workspace.folder / "target" / "run_results.json").read_text())["results"]
    steps = [
        step for result in results if result["unique_id"].startswith("model.strata.stg_") for step in result["timing"]
    ]
    seconds, busy_until = 0.0, 0.0
    for start, end in sorted(
        [datetime.fromisoformat(step[at]).timestamp() for at in ("started_at", "completed_at")] for step in steps
    ):
        seconds += max(end - max(start, busy_until), 0)
        busy_until = max(busy_until, end)
    return round(seconds, 1)
