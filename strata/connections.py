"""Connections to DuckDB and Postgres that contact no host but the one named, and fail with a next step."""

from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

import duckdb
import psycopg2
import psycopg2.extensions

from strata.errors import Refused
from strata.settings import Postgres

CONNECT_SECONDS = 5
OFFLINE: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}


def open_duckdb(path: Path | None = None, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    """Open a DuckDB file, or a database in memory, in UTC."""
    try:
        connection = duckdb.connect(path or ":memory:", read_only=read_only, config=OFFLINE)
    except duckdb.IOException as error:
        step = "Close the program that holds it" if "lock" in str(error) else "Check the file and STRATA_HOME"
        raise Refused(f"Cannot open {path}: {error}\n{step}, then try again.") from None
    connection.execute("set timezone = 'UTC'")
    return connection


def open_postgres(database: Postgres) -> psycopg2.extensions.connection:
    """Connect to Postgres, in UTC."""
    try:
        connection: psycopg2.extensions.connection = psycopg2.connect(
            **asdict(database), connect_timeout=CONNECT_SECONDS, client_encoding="utf8"
        )
    except psycopg2.OperationalError as error:
        raise Refused(
            f"Cannot connect to {database} as {database.user}: {str(error).strip()}\n"
            "Check that the server is up, and the host, port, user and password that you set."
        ) from None
    with connection, connection.cursor() as cursor:
        cursor.execute("set timezone = 'UTC'")
    return connection


def load_extension(connection: duckdb.DuckDBPyConnection, name: str) -> None:
    """Load a DuckDB extension from its wheel."""
    path = files(f"duckdb_extension_{name}") / "extensions" / f"v{duckdb.__version__}" / f"{name}.duckdb_extension"
    connection.execute(f"load {literal(str(path))}")


def attach_postgres(connection: duckdb.DuckDBPyConnection, database: Postgres, name: str, *, read_only: bool) -> None:
    """Attach Postgres through a secret, because a connection string shows up in errors."""
    load_extension(connection, "postgres_scanner")
    connection.execute(
        f"create or replace secret {name} (type postgres, host ?, port ?, user ?, database ?, password ?)",
        [database.host, database.port, database.user, database.dbname, database.password],
    )
    connection.execute(
        f"attach 'connect_timeout={CONNECT_SECONDS} client_encoding=utf8' as {name} "
        f"(type postgres, secret {name}, read_only {read_only})"
    )


def literal(text: str) -> str:
    """Quote text for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)
