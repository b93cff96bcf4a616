"""Moves rows between the warehouse and Parquet files. DuckDB reads and writes the files for both engines."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from strata import settings
from strata.connections import attach_postgres, literal, open_duckdb, quoted
from strata.warehouse import SET_TEXT_SETTINGS, Warehouse, column_list

# The types that Parquet holds exactly. Any other, such as an interval or a long numeric, is stored as its text.
NATIVE = re.compile(
    r"boolean|smallint|integer|bigint|real|float|double( precision)?|blob|uuid|date"
    r"|timestamp( with(out)? time zone)?|(numeric|decimal)\(([12]?\d|3[0-8]),\d+\)"
)
ROWS_IN_A_BATCH = 10_000


class Parquet:
    def __init__(self, warehouse: Warehouse) -> None:
        self.warehouse = warehouse
        self.duckdb = warehouse.connection if warehouse.is_duckdb else open_duckdb()

    def write(self, path: Path, rows: str, columns: dict[str, str]) -> None:
        """`rows` is a `from` item of committed rows."""
        stored = (
            quoted(name) if NATIVE.fullmatch(type) else f"cast({quoted(name)} as text) as {quoted(name)}"
            for name, type in columns.items()
        )
        query = f"select {', '.join(stored)} from {rows}"
        if self.warehouse.is_duckdb:
            self.save(query, path)
            return
        attach_postgres(self.duckdb, settings.postgres_warehouse(), "warehouse", read_only=True)
        with postgres_rows(self.duckdb, "warehouse", query) as fetched:
            self.save(f"select * from {fetched}", path)
        self.duckdb.execute("detach warehouse")

    def copy_without(self, path: Path, copy: Path, row_numbers: list[int]) -> None:
        numbers = ", ".join(map(str, row_numbers))
        self.save(f"select * exclude (_row_in_file) from {numbered(path)} where _row_in_file not in ({numbers})", copy)

    def save(self, query: str, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.duckdb.execute(f"copy ({query}) to {literal(str(path))} (format parquet, compression zstd)")
        # The rows are about to be deleted, so the file and its name must survive a power cut.
        for written in (path, *path.parents[:5]) if os.name == "posix" else ():
            descriptor = os.open(written, os.O_RDONLY)
            os.fsync(descriptor)
            os.close(descriptor)

    def count(self, path: Path) -> int:
        return int(self.duckdb.execute(f"select count(*) from {numbered(path)}").fetchall()[0][0])

    @contextmanager
    def read(self, path: Path, columns: dict[str, str], condition: str = "true") -> Iterator[str]:
        """The file as a temporary table in the warehouse, with `columns` in their types, and `_row_in_file`."""
        empty = ", ".join(f"cast(null as {type}) as {quoted(name)}" for name, type in columns.items())
        with self.warehouse.scratch(
            "archived", f"select {empty}, cast(null as bigint) as _row_in_file limit 0"
        ) as table:
            rows = f"{numbered(path)} where {condition}"
            names = [row[0] for row in self.duckdb.execute(f"describe select * from {rows}").fetchall()]
            if self.warehouse.is_duckdb:
                self.warehouse.execute(f"insert into {table} ({column_list(names)}) select * from {rows}")
            else:
                self.send_to_postgres(rows, names, table)
            yield table

    def send_to_postgres(self, rows: str, names: list[str], table: str) -> None:
        # In COPY's CSV a null is the one field with no quotes.
        fields = (f"""coalesce('"' || replace(cast({quoted(name)} as text), '"', '""') || '"', '')""" for name in names)
        lines = self.duckdb.execute(f"select concat_ws(',', {', '.join(fields)}) || chr(10) from {rows}")
        while batch := lines.fetchmany(ROWS_IN_A_BATCH):
            csv = io.StringIO("".join(line for (line,) in batch), newline="")
            self.warehouse.cursor.copy_expert(f"copy {table} ({column_list(names)}) from stdin (format csv)", csv)


def numbered(path: Path) -> str:
    pattern = re.sub(r"[*?[]", r"[\g<0>]", str(path))
    file = f"read_parquet({literal(pattern)}, hive_partitioning = false)"
    return f"(select *, row_number() over () as _row_in_file from {file}) as numbered"


@contextmanager
def postgres_rows(connection: duckdb.DuckDBPyConnection, database: str, query: str) -> Iterator[str]:
    """A `from` item that an attached Postgres computes. One transaction keeps its settings on one connection."""
    with Warehouse(connection).transaction():
        connection.execute(f"select * from postgres_query('{database}', {literal(SET_TEXT_SETTINGS)})").fetchall()
        yield f"postgres_query('{database}', {literal(query)})"
