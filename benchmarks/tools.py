"""How each tool is set up to keep the history of `items`, and where it keeps the current rows."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from support.workspace import Workspace

from benchmarks.measure import BIN, measure, peer_python

PEERS = Path(__file__).parent / "peers"
DUCKDB = [f"duckdb=={version('duckdb')}", f"duckdb-extension-postgres-scanner=={version('duckdb')}"]
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "RUNTIME__DLTHUB_TELEMETRY": "false",
    "SQLMESH__DISABLE_ANONYMIZED_ANALYTICS": "true",
}


@dataclass
class Tool:
    command: list[str | Path]
    current_rows: str


def strata(workspace: Workspace, columns: dict[str, str]) -> Tool:
    measure([BIN / "strata", "init", workspace.project])
    measure([BIN / "strata", "add-source", "shop", "--schema", "public"], workspace.env, workspace.project)
    measure([BIN / "dbt", "parse"], workspace.env, workspace.project)
    return Tool([BIN / "strata", "build"], "ods.items_current")


def dbt_snapshot(workspace: Workspace, columns: dict[str, str]) -> Tool:
    packages = [f"{name}=={version(name)}" for name in ("dbt-core", "dbt-duckdb", "dbt-postgres")]
    dbt = set_up_peer(workspace, "dbt_snapshot", columns, *packages).with_name("dbt")
    if workspace.engine == "postgres":
        source = workspace.source
        workspace.query(f"""
            create extension postgres_fdw;
            create server source foreign data wrapper postgres_fdw
                options (host '{source.host}', port '{source.port}', dbname '{source.dbname}', fetch_size '10000');
            create user mapping for current_user server source
                options (user '{source.user}', password $p${source.password}$p$);
            import foreign schema public limit to (items) from server source into public;
            analyze public.items;
            alter database {workspace.warehouse.dbname} set work_mem = '64MB';
        """)
    measure([dbt, "parse"], workspace.env, workspace.project)
    return Tool([dbt, "snapshot"], "history.items where dbt_valid_to is null and dbt_is_deleted = 'False'")


def dlt(workspace: Workspace, columns: dict[str, str]) -> Tool:
    python = set_up_peer(workspace, "dlt", columns, "dlt[duckdb,parquet]")
    return Tool([python, "load.py"], "history.items where _dlt_valid_to is null")


def sqlmesh(workspace: Workspace, columns: dict[str, str]) -> Tool:
    python = set_up_peer(workspace, "sqlmesh", columns, "sqlmesh")
    return Tool([python, "load.py"], "history.items where valid_to is null")


def set_up_peer(workspace: Workspace, folder: str, columns: dict[str, str], *packages: str) -> Path:
    """A peer reaches the source by libpq's own variables, and finds DuckDB's Postgres extension already installed."""
    python, source = peer_python(*packages, *DUCKDB), workspace.source
    shutil.copytree(PEERS / folder, workspace.project)
    workspace.env |= NO_TELEMETRY | {
        "HOME": str(workspace.folder),
        "COLUMNS_JSON": json.dumps(columns),
        "PGHOST": source.host,
        "PGPORT": str(source.port),
        "PGUSER": source.user,
        "PGDATABASE": source.dbname,
        "PGPASSWORD": source.password,
    }
    [extension] = python.parents[1].rglob("postgres_scanner.duckdb_extension")
    measure([python, "-c", "import duckdb, sys; duckdb.install_extension(sys.argv[1])", extension], workspace.env)
    return python


TOOLS: dict[str, Callable[[Workspace, dict[str, str]], Tool]] = {
    "strata": strata,
    "dbt-snapshot": dbt_snapshot,
    "dlt": dlt,
    "sqlmesh": sqlmesh,
}
