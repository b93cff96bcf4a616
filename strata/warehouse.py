"""Reaches the warehouse without dbt, whichever engine it is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any

import duckdb
import psycopg2

from strata import settings
from strata.connections import literal, open_duckdb, open_postgres, quoted
from strata.errors import Refused, TrinoFailed

Row = dict[str, Any]
Query = Callable[..., list[Row]]
DATABASE_ERRORS = (duckdb.Error, psycopg2.Error, TrinoFailed)
BUILD_LOCK = int.from_bytes(b"strata")
# As in macros/dialect/transactions.sql: with these, a value has one text.
SET_TEXT_SETTINGS = """
    select
        set_config('timezone', 'UTC', false) || set_config('datestyle', 'ISO', false)
        || set_config('intervalstyle', 'postgres', false) || set_config('extra_float_digits', '3', false)
        || set_config('bytea_output', 'hex', false) || set_config('standard_conforming_strings', 'on', false)
        || set_config('lc_monetary', 'C', false) as settings
"""


class Warehouse:
    """An open connection. Outside of transaction(), each statement commits by itself."""

    def __init__(self, connection: Any) -> None:
        self.connection = connection
        self.is_duckdb = isinstance(connection, duckdb.DuckDBPyConnection)
        self.cursor = connection if self.is_duckdb else connection.cursor()
        if not self.is_duckdb:
            connection.autocommit = True
            self.execute(SET_TEXT_SETTINGS)

    def execute(self, sql: str) -> None:
        self.cursor.execute(sql)

    def query(self, sql: str, *parameters: object) -> list[Row]:
        """Run a query, with `$1`, `$2` and so on for its further arguments."""
        if parameters and not self.is_duckdb:
            self.execute(f"deallocate all; prepare query as {sql}")
            self.cursor.execute("execute query %s", [parameters])
        else:
            self.cursor.execute(sql, parameters or None)
        names = [column[0] for column in self.cursor.description]
        return [dict(zip(names, row, strict=True)) for row in self.cursor.fetchall()]

    def value(self, sql: str) -> Any:
        [row] = self.query(sql)
        [value] = row.values()
        return value

    def change(self, sql: str) -> int:
        """Run an insert, update or delete, and return how many rows it changed."""
        self.execute(sql)
        return int(self.cursor.fetchone()[0] if self.is_duckdb else self.cursor.rowcount)

    def record(self, relation: str, **row: object) -> None:
        self.execute(f"insert into {relation} ({column_list(row)}) values ({', '.join(map(sql_value, row.values()))})")

    def columns(self, relation: str) -> dict[str, str]:
        """Names and types, in order. A table that does not exist has none."""
        if not self.is_duckdb:
            described = self.query(f"""
                select attname as column_name, format_type(atttypid, atttypmod) as column_type from pg_attribute
                where attrelid = to_regclass({literal(relation)}) and attnum > 0 and not attisdropped
                order by attnum
            """)
            return {row["column_name"]: row["column_type"] for row in described}
        try:
            return {row["column_name"]: row["column_type"].lower() for row in self.query(f"describe {relation}")}
        except duckdb.CatalogException:
            return {}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("begin" if self.is_duckdb else "begin isolation level read committed")
        try:
            yield
        except BaseException:
            self.execute("rollback")
            raise
        self.execute("commit")

    @contextmanager
    def scratch(self, name: str, sql: str) -> Iterator[str]:
        """A temporary table. After a failure it stays, until its name is used again or the connection ends."""
        table = f"{'temp.main' if self.is_duckdb else 'pg_temp'}._{name}"
        self.execute(f"drop table if exists {table}; create temporary table _{name} as {sql}")
        yield table
        self.execute(f"drop table {table}")

    def lock(self, relations: Iterable[str]) -> None:
        """Take the locks that the models take, to keep plain `dbt build` out. DuckDB locks its whole file."""
        for relation in () if self.is_duckdb else relations:
            if not self.value(f"select pg_try_advisory_lock(hashtextextended({literal(relation)}, 0))"):
                raise Refused(f"A build is using {relation}. Try again when it has ended.")


def sql_value(value: object) -> str:
    """DuckDB and Postgres read a quoted value as the type that its place asks for."""
    if settings.target() == "trino" and isinstance(value, int | datetime):
        return str(value) if isinstance(value, int) else f"timestamp '{value.isoformat(' ', 'microseconds')}'"
    return "null" if value is None else literal(str(value))


def stored_name(name: str) -> str:
    """Trino keeps a name in lower case."""
    return name.lower() if settings.target() == "trino" else name


def column_list(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def as_text(names: Iterable[str]) -> str:
    return ", ".join(f"cast({quoted(name)} as varchar) as {quoted(name)}" for name in names)


@contextmanager
def connect(*, read_only: bool) -> Iterator[Warehouse]:
    settings.require_known_target()
    if settings.target() == "trino":
        from strata.trino_warehouse import TrinoWarehouse

        warehouse = TrinoWarehouse(settings.trino_warehouse())
        with closing(warehouse.connection):
            yield warehouse
        return
    is_duckdb = settings.target() == "duckdb"
    if is_duckdb and not read_only:
        settings.home().mkdir(parents=True, exist_ok=True)
    connection: Any = (
        open_duckdb(settings.warehouse_file(), read_only=read_only)
        if is_duckdb
        else open_postgres(settings.postgres_warehouse())
    )
    with closing(connection):
        yield Warehouse(connection)


@contextmanager
def built_warehouse(*, read_only: bool) -> Iterator[Warehouse]:
    """For the commands that need a build before them. What the database refuses is shown with no traceback."""
    if settings.target() == "duckdb" and not settings.warehouse_file().exists():
        raise Refused(f"There is no warehouse at {settings.warehouse_file()}. Check STRATA_HOME, or run: strata build")
    with connect(read_only=read_only) as warehouse:
        try:
            if not warehouse.columns("audit.loads"):
                raise Refused("Nothing has been built in this warehouse. Check the settings, or run: strata build")
            yield warehouse
        except (*DATABASE_ERRORS, OSError) as error:
            raise Refused(f"{str(error).strip()}\nCorrect that, then run the command again.") from None


@contextmanager
def reading() -> Iterator[Query]:
    with connect(read_only=True) as warehouse:
        yield warehouse.query


@contextmanager
def sole_writer() -> Iterator[None]:
    """Refuse at once if the warehouse cannot be reached, or another command is writing to it."""
    if settings.target() == "duckdb":
        if settings.warehouse_file().exists():
            open_duckdb(settings.warehouse_file()).close()
        yield
        return
    if settings.target() == "trino":
        # Builds take turns by themselves: see macros/dialect/turns.sql.
        with connect(read_only=False):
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
