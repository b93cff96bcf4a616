"""The demo source as the `bookings` schema of a Postgres database."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import psycopg2
from psycopg2.extensions import cursor as Cursor

from strata import settings
from strata.connections import literal, open_duckdb, open_postgres
from strata.demo.bookings import changes
from strata.demo.bookings.timeline import Request, Step, Timeline
from strata.errors import Refused
from strata.settings import Postgres

# The timeline is kept in the schema's comment, so it cannot outlive the schema and vouch for another.
MARK = "Demo data made by strata generate: "
# Any other column has a DuckDB type that Postgres knows by the same name.
COLUMN_TYPES = {"book_ref": "char(6)", "days_of_week": "integer[]", "validity": "tstzrange"}
COPY_BYTES = 1 << 20


def is_demo(database: Postgres) -> bool:
    with closing(open_postgres(database)) as connection, connection.cursor() as cursor:
        return _foreign_content(cursor, database) is None


def add_days(database: Postgres, request: Request) -> tuple[Step, int]:
    """Return the step that was taken, and the number of bookings that it added."""
    try:
        with closing(open_postgres(database)) as connection, connection, connection.cursor() as cursor:
            # Two calls at once take turns, and so add different days.
            cursor.execute("select pg_advisory_xact_lock(hashtext('strata generate'))")
            step = request.after(_timeline(cursor, database))
            with TemporaryDirectory(prefix="strata-demo-") as folder, open_duckdb() as plan:
                plan.execute("set temp_directory = ?", [folder])
                changes.compute(plan, step)
                write = _apply if step.first_day else _fill
                bookings = write(plan, cursor, Path(folder) / "rows.csv")
            cursor.execute("comment on schema bookings is %s", [MARK + step.timeline.to_json()])
    except psycopg2.Error as error:
        raise Refused(
            f"Cannot add days to {database}: {str(error).strip()}\n"
            f"Check that {database.user} may write there, and that the demo's tables were not altered."
        ) from None
    except (duckdb.IOException, duckdb.OutOfMemoryException, OSError) as error:
        raise Refused(f"Cannot prepare the new days: {error}\nFree some space, or ask for fewer days.") from None
    return step, bookings


def _schema_comment(cursor: Cursor) -> str | None:
    """None if there is no `bookings` schema."""
    cursor.execute("select obj_description(oid, 'pg_namespace') from pg_namespace where nspname = 'bookings'")
    row = cursor.fetchone()
    return None if row is None else row[0] or ""


def _foreign_content(cursor: Cursor, database: Postgres) -> str | None:
    """What shows that the database is someone's own."""
    if (comment := _schema_comment(cursor)) is not None:
        return None if comment.startswith(MARK) else "a bookings schema"
    # With no source named, the demo lives beside the warehouse's own tables.
    if settings.target() == "postgres" and database == settings.postgres_warehouse():
        return None
    cursor.execute("select from pg_stat_user_tables limit 1")
    return "tables" if cursor.rowcount else None


def _timeline(cursor: Cursor, database: Postgres) -> Timeline | None:
    if content := _foreign_content(cursor, database):
        raise Refused(
            f"{database} has {content} that strata did not create, so nothing was generated.\n"
            "To load it as it is, run: strata build\n"
            "For demo data, name an empty database."
        )
    comment = _schema_comment(cursor)
    return Timeline.from_json(comment.removeprefix(MARK)) if comment else None


def _fill(plan: duckdb.DuckDBPyConnection, cursor: Cursor, buffer: Path) -> int:
    cursor.execute(changes.script("source/tables"))
    tables = changes.FIXED_TABLES + changes.GROWING_TABLES
    rows = {table: _copy(plan, f"new_{table}", cursor, f"bookings.{table}", buffer) for table in tables}
    # Building an index once is much faster than growing it row by row.
    cursor.execute(changes.script("source/keys"))
    cursor.execute("analyze " + ", ".join(f"bookings.{table}" for table in tables))
    return rows["bookings"]


def _apply(plan: duckdb.DuckDBPyConnection, cursor: Cursor, buffer: Path) -> int:
    for name in (*(f"new_{table}" for table in changes.GROWING_TABLES), *changes.EDITS):
        rows = plan.table(name)
        columns = (
            f"{column} {COLUMN_TYPES.get(column, kind)}" for column, kind in zip(rows.columns, rows.types, strict=True)
        )
        cursor.execute(f"create temp table {name} ({', '.join(columns)}) on commit drop")
        _copy(plan, name, cursor, name, buffer)
        cursor.execute(f"analyze {name}")
    # The pages of recent days are in memory. At the default cost, the planner scans all of history instead.
    cursor.execute("set local random_page_cost = 1; set local jit = off")
    cursor.execute(changes.script("source/apply"))
    cursor.execute("select count(*) from new_bookings")
    return int(cursor.fetchall()[0][0])


def _copy(plan: duckdb.DuckDBPyConnection, name: str, cursor: Cursor, table: str, buffer: Path) -> int:
    """Copy through CSV, from which Postgres parses the types that DuckDB lacks. The table is new, so `freeze` works."""
    plan.execute(f"copy {name} to {literal(str(buffer))} (format csv, header false)")
    columns = ", ".join(plan.table(name).columns)
    with buffer.open("rb") as rows:
        cursor.copy_expert(f"copy {table} ({columns}) from stdin (format csv, freeze)", rows, size=COPY_BYTES)
    return cursor.rowcount
