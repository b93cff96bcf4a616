"""Writes a batch to the warehouse, by each engine's fastest route."""

from collections.abc import Iterator
from contextlib import contextmanager

from strata.connections import literal, quoted
from strata.payloads.entities import Entity, Table
from strata.payloads.spool import QUOTE, Spool
from strata.warehouse import DATABASE_ERRORS, Warehouse, column_list, connect

MEGABYTE = 1024 * 1024


@contextmanager
def transaction(entity: Entity) -> Iterator[Warehouse]:
    with connect(read_only=False) as warehouse:
        try:
            with warehouse.transaction():
                yield warehouse
        except DATABASE_ERRORS as error:
            cause = str(error).partition("\n")[0]
            raise entity.refusal(f"nothing was written: {cause}\nCorrect that, then try again.") from None


def wait_for_builds(warehouse: Warehouse, table: Table) -> None:
    """Takes the lock of the table's model: see macros/dialect/transactions.sql. DuckDB locks its whole file."""
    if not warehouse.is_duckdb:
        name = f"{quoted(warehouse.connection.info.dbname)}.{table}"
        warehouse.execute(f"select pg_advisory_xact_lock(hashtextextended({literal(name)}, 0))")


def copy(warehouse: Warehouse, spool: Spool, table: Table) -> None:
    (copy_to_duckdb if warehouse.is_duckdb else copy_to_postgres)(warehouse, spool, table)


def copy_to_duckdb(warehouse: Warehouse, spool: Spool, table: Table) -> None:
    row_size = max(spool.longest_row + 1, 2 * MEGABYTE)
    columns = ", ".join(f"{literal(name)}: 'varchar'" for name in spool.columns)
    # Left alone, DuckDB keeps all that it writes in memory, up to most of the machine's.
    warehouse.execute(f"set memory_limit = '{300 * MEGABYTE + 16 * row_size} bytes'")
    warehouse.execute(f"""
        insert into {table} ({column_list(spool.columns)})
        select * from read_csv(
            {literal(str(spool.path))}, columns = {{{columns}}}, auto_detect = false, header = false,
            quote = '{QUOTE.decode()}', escape = '{QUOTE.decode()}', new_line = '\\n', allow_quoted_nulls = false,
            max_line_size = {row_size}, buffer_size = {4 * row_size}, parallel = false, hive_partitioning = false
        )
    """)


def copy_to_postgres(warehouse: Warehouse, spool: Spool, table: Table) -> None:
    command = f"copy {table} ({column_list(spool.columns)}) from stdin (format csv, quote '{QUOTE.decode()}')"
    with spool.path.open("rb") as file:
        warehouse.cursor.copy_expert(command, file, MEGABYTE)
    if spool.records > 1000:
        # The planner takes a batch that it has not seen for one row, and would join it row by row.
        warehouse.execute(f"analyze {table} (_load_ts, _position)")
