"""One transaction on the warehouse, with what differs between the engines."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any

import duckdb
import psycopg2

from strata import settings
from strata.connections import literal, open_duckdb, open_postgres, quoted
from strata.landing.entities import Entity, Table
from strata.landing.spool import QUOTE, Spool

MEGABYTE = 1024 * 1024


class DuckDB:
    def __init__(self) -> None:
        settings.home().mkdir(parents=True, exist_ok=True)
        self.connection: Any = open_duckdb(settings.warehouse_file())
        self.connection.begin()

    def run(self, sql: str) -> list[tuple[Any, ...]]:
        return list(self.connection.execute(sql).fetchall())

    def lock(self, table: Table) -> None:
        """DuckDB lets one process at a time open the file."""

    def copy(self, spool: Spool, table: Table) -> None:
        row_size = max(spool.longest_row + 1, 2 * MEGABYTE)
        columns = ", ".join(f"{literal(name)}: 'varchar'" for name in spool.columns)
        # Left alone, DuckDB keeps all that it writes in memory, up to most of the machine's.
        self.run(f"set memory_limit = '{400 * MEGABYTE + 16 * row_size} bytes'")
        self.run(f"""
            insert into {table} ({", ".join(map(quoted, spool.columns))})
            select * from read_csv(
                {literal(str(spool.path))}, columns = {{{columns}}}, auto_detect = false, header = false,
                quote = '{QUOTE.decode()}', escape = '{QUOTE.decode()}', new_line = '\\n', allow_quoted_nulls = false,
                max_line_size = {row_size}, buffer_size = {4 * row_size}, parallel = false, hive_partitioning = false
            )
        """)


class Postgres:
    def __init__(self) -> None:
        self.connection: Any = open_postgres(settings.postgres_warehouse())
        self.cursor = self.connection.cursor()
        self.run("set transaction isolation level read committed; set local standard_conforming_strings = on")

    def run(self, sql: str) -> list[tuple[Any, ...]]:
        self.cursor.execute(sql)
        return self.cursor.fetchall() if self.cursor.description else []

    def lock(self, table: Table) -> None:
        """The lock that the table's model holds while it is built: see macros/dialect/transactions.sql."""
        name = f"{quoted(self.connection.info.dbname)}.{table}"
        self.run(f"select pg_advisory_xact_lock(hashtextextended({literal(name)}, 0))")

    def copy(self, spool: Spool, table: Table) -> None:
        columns = ", ".join(map(quoted, spool.columns))
        with spool.path.open("rb") as file:
            self.cursor.copy_expert(
                f"copy {table} ({columns}) from stdin (format csv, quote '{QUOTE.decode()}')", file, MEGABYTE
            )
        if spool.records > 1000:
            # The planner takes a batch that it has not seen for one row, and would join it row by row.
            self.run(f"analyze {table} (_load_ts, _position)")


Warehouse = DuckDB | Postgres


@contextmanager
def transaction(entity: Entity) -> Iterator[Warehouse]:
    warehouse = DuckDB() if settings.target() == "duckdb" else Postgres()
    with closing(warehouse.connection):
        try:
            yield warehouse
            warehouse.connection.commit()
        except (duckdb.Error, psycopg2.Error) as error:
            cause = str(error).partition("\n")[0]
            raise entity.refusal(f"nothing was written: {cause}\nCorrect that, then try again.") from None


def sql_value(value: str | int | datetime | None) -> str:
    if isinstance(value, datetime):
        return f"cast('{value.isoformat()}' as timestamptz)"
    return literal(value) if isinstance(value, str) else "null" if value is None else str(value)
