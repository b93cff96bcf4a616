"""Reaches the warehouse without dbt, whichever engine it is."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from strata import settings
from strata.connections import open_duckdb, open_postgres
from strata.errors import Refused

Query = Callable[..., list[dict[str, Any]]]
BUILD_LOCK = int.from_bytes(b"strata")


@contextmanager
def reading() -> Iterator[Query]:
    """Yield a function that runs a query, with `$1`, `$2` and so on for its further arguments."""
    is_duckdb = settings.target() == "duckdb"
    if is_duckdb and not settings.warehouse_file().exists():
        raise Refused(f"There is no warehouse at {settings.warehouse_file()}. Check STRATA_HOME, or run: strata build")
    connection: Any = (
        open_duckdb(settings.warehouse_file(), read_only=True)
        if is_duckdb
        else open_postgres(settings.postgres_warehouse())
    )

    def query(sql: str, *parameters: object) -> list[dict[str, Any]]:
        if is_duckdb:
            cursor = connection.execute(sql, parameters)
        else:
            cursor = connection.cursor()
            cursor.execute(f"deallocate all; prepare query as {sql}")
            cursor.execute("execute query %s" if parameters else "execute query", [parameters] if parameters else None)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    with closing(connection):
        yield query


@contextmanager
def sole_writer() -> Iterator[None]:
    """Refuse at once if the warehouse cannot be reached, or another command is writing to it."""
    if settings.target() == "duckdb":
        if settings.warehouse_file().exists():
            open_duckdb(settings.warehouse_file()).close()
        yield
        return
    with closing(open_postgres(settings.postgres_warehouse())) as connection:
        # An open transaction here would make `create index concurrently` wait for ever.
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute("select pg_try_advisory_lock(%s)", [BUILD_LOCK])
        if cursor.fetchone() != (True,):
            raise Refused(f"Another build is running on {settings.postgres_warehouse()}. Try again when it has ended.")
        yield
