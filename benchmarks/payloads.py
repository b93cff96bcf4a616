"""A snapshot of API records, then the same with 1% changed: strata's command and function, beside dlt's `scd2`."""

import json
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from benchmarks.measure import BIN, Cost, measure, peer_python
from strata.connections import open_duckdb, open_postgres
from strata.tables import print_table

REPO = Path(__file__).parent.parent
TOOLS = ["strata land", "strata.land()", "dlt scd2"]
DLT = "dlt[duckdb,postgres]", "duckdb==1.5.5"
WORDS = "aisle window lounge transfer upgrade voucher baggage priority evening weekend family partner".split()  # noqa: SIM905


@click.command()
@click.option("--records", type=click.IntRange(100), default=1_000_000, show_default=True)
@click.option("--engine", "engines", type=click.Choice(["duckdb", "postgres"]), multiple=True, help="Default: both.")
@click.option("--tool", "tools", type=click.Choice(TOOLS), multiple=True, help="Default: all.")
def payloads(records: int, engines: tuple[str, ...], tools: tuple[str, ...]) -> None:
    """Time records of about 1 KB from a file to their history, in seconds and peak megabytes."""
    rows = []
    with tempfile.TemporaryDirectory(prefix="strata-payloads-") as name:
        folder = Path(name)
        files = folder / "first.jsonl", folder / "changed.jsonl"
        write_snapshots(files, records)
        for engine in engines or ("duckdb", "postgres"):
            for tool in tools or TOOLS:
                with empty_warehouse(engine, folder) as (env, count):
                    load, table = (
                        (load_with_dlt, "api.members") if tool == "dlt scd2" else (load_with_strata, "ods.members")
                    )
                    if tool != "dlt scd2":
                        measure([BIN / "strata", "ddl", "--select", "tag:loyalty"], env, REPO)
                    first, changed = (load(tool, file, env) for file in files)
                    if (versions := count(table)) != records + records // 100:
                        raise click.ClickException(f"{tool} stored {versions:,} versions on {engine}.")
                rows.append(
                    {
                        "engine": engine,
                        "tool": tool,
                        "first load, s": round(first.seconds, 1),
                        "1% changed, s": round(changed.seconds, 1),
                        "peak MB": max(first.peak_mb, changed.peak_mb),
                    }
                )
    print_table(rows)


def write_snapshots(files: tuple[Path, Path], records: int) -> None:
    """The records hold no list, for which dlt would fill a second table."""
    dice = random.Random(1)
    with files[0].open("w") as first, files[1].open("w") as changed:
        for id in range(1, records + 1):
            record = {
                "id": id,
                "name": f"Member {id}",
                "tier": "basic",
                "email": f"member{id}@example.com",
                "joined_at": f"2025-{id % 12 + 1:02}-{id % 28 + 1:02}T08:00:00Z",
                "points": dice.randrange(100_000),
                "credit": dice.randrange(100_000) / 100,
                "is_verified": id % 3 > 0,
                "referrer": id // 2 if id % 2 else None,
                "token": dice.randbytes(32).hex(),
                "address": {"street": f"{id % 200} Long Street", "city": dice.choice(WORDS), "zip": f"{id % 99999:05}"},
                "preferences": {word: dice.random() < 0.5 for word in WORDS[:6]},
                "notes": " ".join(dice.choices(WORDS, k=65)),
            }
            first.write(line := json.dumps(record) + "\n")
            changed.write(line if id % 100 else json.dumps(record | {"tier": "gold"}) + "\n")


@contextmanager
def empty_warehouse(engine: str, folder: Path) -> Iterator[tuple[dict[str, str], Any]]:
    """Yield the variables that name it, and a function that counts a table's rows."""
    from support.postgres import PostgresServer
    from support.workspace import variables_for

    server = PostgresServer(fsync="on", autovacuum="on") if engine == "postgres" else nullcontext()
    with tempfile.TemporaryDirectory(dir=folder) as home, server as postgres:
        env = {name: "" for name in os.environ if name.startswith("STRATA_")}
        env |= {"DBT_TARGET": engine, "STRATA_HOME": home, "DBT_PROJECT_DIR": str(REPO)}
        env |= {"DBT_TARGET_PATH": f"{home}/target", "DBT_LOG_PATH": f"{home}/logs"}
        if postgres:
            env |= variables_for(postgres.admin, "STRATA_PG", "DBT_ENV_SECRET_PG_PASSWORD")

        def count(table: str) -> int:
            connection: Any = open_postgres(postgres.admin) if postgres else open_duckdb(Path(home, "warehouse.duckdb"))
            with closing(connection):
                cursor = connection.cursor()
                cursor.execute(f"select count(*) from {table}")
                return int(cursor.fetchone()[0])

        yield env, count


def load_with_strata(tool: str, file: Path, env: dict[str, str]) -> Cost:
    function = "import json, sys, strata; strata.land('members', map(json.loads, open(sys.argv[1])))"
    command = [BIN / "strata", "land", "members"] if tool == "strata land" else [sys.executable, "-c", function]
    landing = measure([*command, file], env, REPO)
    building = measure([BIN / "strata", "build", "--select", "+ods_members_current"], env, REPO)
    return Cost(landing.seconds + building.seconds, max(landing.peak_mb, building.peak_mb))


def load_with_dlt(tool: str, file: Path, env: dict[str, str]) -> Cost:
    private = {"RUNTIME__DLTHUB_TELEMETRY": "false", "DLT_DATA_DIR": f"{env['STRATA_HOME']}/dlt"}
    script = Path(__file__).with_name("payloads_dlt.py")
    return measure([peer_python(*DLT), "-I", script, file], env | private, Path(env["STRATA_HOME"]))
