"""Writes a batch to the warehouse, by each engine's fastest route."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from strata import settings
from strata.connections import literal, open_duckdb, quoted
from strata.payloads.entities import Entity, Table
from strata.payloads.spool import QUOTE, Spool
from strata.warehouse import DATABASE_ERRORS, Warehouse, column_list, connect

MEGABYTE = 1024 * 1024
# Trino's default query.max-length is a million characters.
TRINO_CHARACTERS = 900_000


@contextmanager
def transaction(entity: Entity) -> Iterator[Warehouse]:
    with connect(read_only=False) as warehouse:
        try:
            with warehouse.transaction():
                yield warehouse
        except DATABASE_ERRORS as error:
            cause = str(error).partition("\n")[0]
            raise entity.refusal(f"nothing was changed: {cause}\nCorrect that, then try again.") from None


def wait_for_builds(warehouse: Warehouse, table: Table) -> None:
    """Takes the lock of the table's model: see macros/dialect/transactions.sql. DuckDB locks its whole file."""
    if settings.adapter() == "postgres":
        name = f"{quoted(warehouse.connection.info.dbname)}.{table}"
        warehouse.execute(f"select pg_advisory_xact_lock(hashtextextended({literal(name)}, 0))")


def copy(warehouse: Warehouse, spool: Spool, table: Table) -> None:
    routes = {"duckdb": copy_to_duckdb, "postgres": copy_to_postgres, "trino": copy_to_trino}
    routes[settings.adapter()](warehouse, spool, table)


def read_in_duckdb(execute: Callable[[str], object], spool: Spool) -> str:
    """A `from` item for the spool's rows."""
    row_size = max(spool.longest_row + 1, 2 * MEGABYTE)
    columns = ", ".join(f"{literal(name)}: 'varchar'" for name in spool.columns)
    # Left alone, DuckDB keeps all that it writes in memory, up to most of the machine's.
    execute(f"set memory_limit = '{300 * MEGABYTE + 16 * row_size} bytes'")
    return f"""read_csv(
        {literal(str(spool.path))}, columns = {{{columns}}}, auto_detect = false, header = false,
        quote = '{QUOTE.decode()}', escape = '{QUOTE.decode()}', new_line = '\\n', allow_quoted_nulls = false,
        max_line_size = {row_size}, buffer_size = {4 * row_size}, parallel = false, hive_partitioning = false
    )"""


def copy_to_duckdb(warehouse: Warehouse, spool: Spool, table: Table) -> None:
    rows = read_in_duckdb(warehouse.execute, spool)
    warehouse.execute(f"insert into {table} ({column_list(spool.columns)}) select * from {rows}")


def copy_to_postgres(warehouse: Warehouse, spool: Spool, table: Table) -> None:
    command = f"copy {table} ({column_list(spool.columns)}) from stdin (format csv, quote '{QUOTE.decode()}')"
    with spool.path.open("rb") as file:
        warehouse.cursor.copy_expert(command, file, MEGABYTE)
    if spool.records > 1000:
        # The planner takes a batch that it has not seen for one row, and would join it row by row.
        warehouse.execute(f"analyze {table} (_load_ts, _position)")


def copy_to_trino(warehouse: Warehouse, spool: Spool, table: Table) -> None:
    """Trino takes no file from a client. It plans one JSON text far sooner than as many rows of `values`."""
    types = warehouse.columns(str(table))
    cells = [
        f"from_iso8601_timestamp_nanos(cells[{n}])" if "timestamp" in type else f"cast(cells[{n}] as {type})"
        for n, type in enumerate((types[name.lower()] for name in spool.columns), 1)
    ]
    for rows in json_chunks(spool):
        warehouse.execute(f"""
            insert into {table} ({column_list(spool.columns)})
            select {", ".join(cells)}
            from unnest(cast(json_parse({literal(rows)}) as array(array(varchar)))) as records (cells)
        """)


def json_chunks(spool: Spool) -> Iterator[str]:
    with closing(open_duckdb()) as duckdb:
        duckdb.execute(f"select to_json([{column_list(spool.columns)}]) from {read_in_duckdb(duckdb.execute, spool)}")
        chunk: list[str] = []
        size = 0
        for (row,) in iter(duckdb.fetchone, None):
            # Java counts some characters twice, and none more often than UTF-8 has bytes for it.
            length = len(literal(row).encode())
            if chunk and size + length > TRINO_CHARACTERS:
                yield f"[{','.join(chunk)}]"
                chunk, size = [], 0
            chunk.append(row)
            size += length
        if chunk:
            yield f"[{','.join(chunk)}]"
