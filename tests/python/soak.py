"""Many generated days, with builds killed at random moments and a source that is written to meanwhile: `make soak`."""

import gc
import multiprocessing
import random
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import click
from support import demodb
from support.postgres import PostgresServer
from support.workspace import ENGINES, Workspace

from strata.demo import bookings
from strata.invoke_dbt import environment

# The writer keeps to rows of its own, so the history of all others can be compared.
WRITE = """
    delete from bookings.segments where ticket_no = %(ticket)s;
    delete from bookings.tickets where ticket_no = %(ticket)s;
    delete from bookings.bookings where book_ref = %(ticket)s;
    insert into bookings.bookings
    select %(ticket)s, timestamptz '2025-10-01' + %(n)s * interval '1 day', %(n)s where %(n)s > 5;
    insert into bookings.tickets select %(ticket)s, %(ticket)s, 'writer', 'Writer', true where %(n)s > 5;
    insert into bookings.segments
    select %(ticket)s, min(flight_id), 'Economy', %(n)s from bookings.flights having %(n)s > 5;
"""
STILL_ROWS = {
    "bookings": "book_ref not like '~%'",
    "tickets": "ticket_no not like '~%'",
    "segments": "ticket_no not like '~%'",
}


@contextmanager
def writing_to(workspace, chance):
    stop = threading.Event()

    def write():
        while not stop.wait(0.1):
            workspace.edit_source(WRITE, {"ticket": f"~{chance.randrange(20):05}", "n": chance.randrange(30)})

    writer = threading.Thread(target=write)
    writer.start()
    try:
        yield
    finally:
        stop.set()
        writer.join()


def build(variables):
    from dbt.cli.main import dbtRunner

    with environment(variables):
        dbtRunner().invoke(["run", "--select", "tag:bookings", "--log-level", "none"])


def kill_a_build(workspace, after_seconds):
    """Return whether the build was still running."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["dbt.cli.main", "dbt.task.build"])
    process = context.Process(target=build, args=[workspace.env])
    process.start()
    process.join(after_seconds)
    process.kill()
    process.join()
    return process.exitcode != 0


def history(workspace, table):
    return sorted(
        workspace.query(f"select content_hash, _version from ods.{table} where {STILL_ROWS.get(table, 'true')}")
    )


def soak(postgres, root, engine, days, chance):
    disturbed, undisturbed = (Workspace(postgres, root, engine, name) for name in ("disturbed", "undisturbed"))
    undisturbed.env["STRATA_SOURCE_DB"] = disturbed.source.dbname
    kills, seconds = 0, 10
    for day in range(1, days + 1):
        with environment(disturbed.env):
            bookings.generate(scale=0.2)
        undisturbed.dbt(
            "run", "--select", "tag:bookings,config.materialized:landing", "tag:bookings,config.materialized:history"
        )
        with writing_to(disturbed, random.Random(day)):
            if chance.random() < 0.5:
                kills += kill_a_build(disturbed, chance.uniform(0.3, 1.4) * seconds)
            started = time.perf_counter()
            # The data tests take a third of a build's time, so they run once a week.
            disturbed.dbt("run" if day % 7 != 1 else "build", "--select", "tag:bookings")
            seconds = time.perf_counter() - started
        click.echo(f"{engine}, day {day}: {kills} builds killed so far")

    disturbed.dbt("build", "--select", "tag:bookings")
    disturbed.dbt("test", "--select", "tag:bookings")
    assert demodb.differences(disturbed) == []
    for table in demodb.TABLES:
        assert history(disturbed, table) == history(undisturbed, table), table
    click.echo(f"{engine}: exact after {days} days and {kills} kills, with the history of an undisturbed run")


@click.command()
@click.option("--days", default=60, show_default=True)
@click.option("--engine", "engines", type=click.Choice(ENGINES), multiple=True, default=ENGINES)
@click.option("--seed", default=1, show_default=True)
def main(days, engines, seed):
    gc.set_threshold(200_000, 20, 20)
    with PostgresServer(autovacuum="on") as postgres, tempfile.TemporaryDirectory() as root:
        for engine in engines:
            soak(postgres, Path(root), engine, days, random.Random(seed))


if __name__ == "__main__":
    main()
