"""The demo source as a DuckDB file."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from strata.connections import open_duckdb
from strata.demo.bookings import changes
from strata.demo.bookings.timeline import Request, Step, Timeline
from strata.errors import Refused

# The file keeps these types as the text that Postgres prints for them.
POSTGRES_ONLY_TYPES = re.compile(r"\b(jsonb|point|tstzrange|integer\[\])")


def create_empty(path: Path) -> None:
    """Create the file with its nine empty tables, unless it exists. It appears whole or not at all."""
    if path.exists():
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=".demo-") as folder:
            draft = Path(folder) / "draft.duckdb"
            with open_duckdb(draft) as connection:
                connection.execute(POSTGRES_ONLY_TYPES.sub("text", changes.script("source/tables")))
                connection.execute("create table main.demo_timeline (timeline text not null)")
            _publish(draft, path)
    except OSError as error:
        raise Refused(f"Cannot create {path}: {error.strerror}.\nCheck STRATA_HOME, then try again.") from None


def add_days(path: Path, request: Request) -> tuple[Step, int]:
    """Return the step that was taken, and the number of bookings that it added."""
    create_empty(path)
    with open_duckdb(path) as connection:
        try:
            connection.begin()
            saved = connection.execute("delete from main.demo_timeline returning timeline").fetchone()
            step = request.after(Timeline.from_json(saved[0]) if saved else None)
            changes.compute(connection, step)
            if saved:
                connection.execute(changes.script("source/apply"))
            else:
                _fill(connection)
            connection.execute("insert into main.demo_timeline values (?)", [step.timeline.to_json()])
            [(bookings,)] = connection.execute("select count(*) from new_bookings").fetchall()
            connection.commit()
        except duckdb.Error as error:
            raise Refused(
                f"Cannot add days to {path}, so it is as it was: {error}\n"
                "If its tables were altered, undo that, or start afresh with an empty STRATA_HOME."
            ) from None
    return step, bookings


def _fill(connection: duckdb.DuckDBPyConnection) -> None:
    for table in changes.FIXED_TABLES + changes.GROWING_TABLES:
        connection.execute(f"insert into bookings.{table} by name select * from new_{table}")


def _publish(draft: Path, path: Path) -> None:
    # Unlike a rename, a link never replaces a file that another process has just made.
    try:
        path.hardlink_to(draft)
    except OSError:
        # Some file systems have no links.
        if not path.exists():
            draft.rename(path)
