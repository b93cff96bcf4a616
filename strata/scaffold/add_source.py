"""Adds a schema's tables to a project. It only ever creates files, and only once every table has been read."""

import shlex
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import psycopg2
from psycopg2.extensions import cursor as Cursor

from strata import settings
from strata.connections import open_duckdb, open_postgres
from strata.errors import Refused
from strata.scaffold import models, properties
from strata.scaffold.casts import choose_casts
from strata.scaffold.catalog import Table, read_keywords, read_schemas, read_tables
from strata.scaffold.existing import AddedTable, Existing, read_existing
from strata.scaffold.names import claim_names, name_columns
from strata.scaffold.plan import Plan
from strata.scaffold.request import choose_tables, hint, parse_keys, parse_leave_out
from strata.scaffold.windows import choose_windows

LOCK_WAIT = "10s"


@dataclass
class Report:
    added: list[Plan] = field(default_factory=list)
    kept: int = 0
    notes: list[str] = field(default_factory=list)


class LeftOut(Exception):
    """Why one table cannot be added, and what would let it be."""


def add_source(
    root: Path, source: str, schema: str | None, wanted: Sequence[str], keys: Sequence[str], leave_out: Sequence[str]
) -> Report:
    database = settings.source()
    if not database:
        raise Refused(
            "No source database is named. Set STRATA_SOURCE_HOST, and as needed STRATA_SOURCE_PORT, "
            "STRATA_SOURCE_USER, STRATA_SOURCE_DB and DBT_ENV_SECRET_SOURCE_PASSWORD."
        )
    existing = read_existing(root)
    try:
        with closing(open_postgres(database)) as connection:
            # A transaction would hold its lock on each table until the last is read.
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute(f"set default_transaction_read_only = on; set jit = off; set lock_timeout = '{LOCK_WAIT}'")
            tables = choose_tables(read_schema(cursor, source, schema, existing), wanted)
            report = plan_tables(cursor, source, {table.name: table for table in tables}, keys, leave_out, existing)
            keywords = read_keywords(cursor) | duckdb_keywords()
    except psycopg2.Error as error:
        raise Refused(f"Cannot read {database}: {str(error).strip()}\nNothing was written. Try again.") from None
    for plan in report.added:
        write_files(root, plan, keywords)
    return report


def read_schema(cursor: Cursor, source: str, schema: str | None, existing: Existing) -> dict[str, Table]:
    schemas = read_schemas(cursor)
    earlier = (known for (known, _), table in existing.tables.items() if table.source == source)
    schema = schema or next(earlier, source if source in schemas else "public")
    if schema not in schemas:
        raise Refused(f"--schema {schema}: there is no such schema that the role may use. {hint(schema, schemas)}")
    if not (tables := read_tables(cursor, schema, schemas[schema])):
        raise Refused(f"The schema {schema} has no tables. Check STRATA_SOURCE_DB, or --schema: {', '.join(schemas)}.")
    return tables


def plan_tables(
    cursor: Cursor,
    source: str,
    tables: dict[str, Table],
    key_options: Sequence[str],
    leave_out_options: Sequence[str],
    existing: Existing,
) -> Report:
    keys = parse_keys(tables, key_options)
    leave_out, bare_names = parse_leave_out(tables, leave_out_options)
    always = bare_names | existing.always_leave_out.get(source, set())
    report = Report()
    # Of two names that clash, the one that needs no quotes keeps its own. `x` sorts before `x_current`.
    for table in sorted(tables.values(), key=lambda table: (table.name.lower(), not table.name.islower())):
        if added := existing.tables.get((table.schema, table.name)):
            check_left_out(table, added, leave_out[table.name] | bare_names)
            report.kept += 1
            report.notes += changes_to(table, added, source)
            continue
        hidden = [
            name
            for name, column in table.columns.items()
            if name in leave_out[table.name] | always or not column.is_readable
        ]
        try:
            key = choose_key(source, table, hidden, keys.get(table.name))
            visible = replace(table, columns={n: c for n, c in table.columns.items() if n not in hidden})
            rows, casts, misfits = choose_casts(cursor, visible)
            windows = choose_windows(cursor, visible, key, rows)
        except (LeftOut, psycopg2.DatabaseError) as error:
            if cursor.connection.closed:
                raise
            reason = (
                error if isinstance(error, LeftOut) else f"{str(error).strip()}. Correct that, then run this again."
            )
            report.notes.append(f"{table.name} is left out: {reason}")
            continue
        names, columns = claim_names(source, table.name, existing.taken), name_columns(visible.columns)
        plan = Plan(source, visible, rows, names, columns, key, casts, windows, hidden, sorted(always))
        report.added.append(plan)
        report.notes += notes_on(plan, misfits)
    return report


def choose_key(source: str, table: Table, hidden: Collection[str], given: list[str] | None) -> list[str]:
    if table.kind == "materialized view":
        raise LeftOut("a build cannot see a materialized view. Create a plain view on it, and add that.")
    if not any(column.is_readable for column in table.columns.values()):
        raise LeftOut("the role may read no column of it. Grant select on it, then run this again.")
    keys = [given] if given else [key for key in table.unique_keys if all(table.columns[c].is_required for c in key)]
    if key := next((key for key in keys if not set(key) & set(hidden)), None):
        return key
    problem = "a column of its key is left out" if keys else f"the {table.kind} has no key"
    command = ["strata", "add-source", source, "--schema", table.schema, "--table", table.name]
    command += ["--key", f"{table.name}=COLUMN,COLUMN"]
    command += [part for name in hidden for part in ("--leave-out", f"{table.name}.{name}")]
    raise LeftOut(f"{problem}. Name the columns that tell its rows apart:\n  {shlex.join(command)}")


def check_left_out(table: Table, added: AddedTable, columns: set[str]) -> None:
    """To pass over the option would let the user believe that the column stays at the source."""
    if pending := sorted(columns & set(table.columns) - set(added.leave_out)):
        raise Refused(
            f"{table.name} is already in the project, and add-source edits no file, so nothing was written.\n"
            f"To leave out {', '.join(pending)}, add it to `leave_out` in {added.file}, and remove it from the "
            "stg and ods models. Values that were loaded stay in the warehouse."
        )


def changes_to(table: Table, added: AddedTable, source: str) -> list[str]:
    notes = []
    if added.source != source:
        notes.append(
            f"{table.schema}.{table.name} is not added again: the source {added.source} has it, in {added.file}. "
            "A project reads one database, so give another database a project of its own."
        )
    new = [
        f"{name} ({column.sized_type})"
        for name, column in table.columns.items()
        if name not in added.leave_out and not added.loads(name)
    ]
    if new:
        notes.append(
            f"{table.name} has new columns: {', '.join(new)}. "
            f"Add them to its stg and ods models, or to `leave_out` in {added.file}."
        )
    if gone := [name for name in added.declared if name not in table.columns and added.loads(name)]:
        notes.append(f"{table.name} has lost columns: {', '.join(gone)}. Remove them from its stg and ods models.")
    return notes


def notes_on(plan: Plan, misfits: list[str]) -> list[str]:
    table = plan.table.name
    notes = [
        f"{table}.{name} is loaded as {new}, as its name is taken." for name, new in plan.columns.items() if name != new
    ]
    notes += [f"{table}.{name} stays text, as it holds a value that DuckDB's type cannot." for name in misfits]
    if plan.names.table != table:
        notes.append(f"{table} becomes ods.{plan.names.table}, as its own name would clash or cannot be used.")
    if plan.names.current != f"{plan.names.table}_current":
        notes.append(f"The current rows of {table} are in ods.{plan.names.current}, as a name has at most 63 bytes.")
    return notes


def duckdb_keywords() -> set[str]:
    with closing(open_duckdb()) as connection:
        query = "select keyword_name from duckdb_keywords() where keyword_category <> 'unreserved'"
        return {word for [word] in connection.execute(query).fetchall()}


def write_files(root: Path, plan: Plan, keywords: Collection[str]) -> None:
    stg, ods, name = root / "models/stg" / plan.source, root / "models/ods" / plan.source, plan.names.model
    files = {
        stg / f"stg_{name}.sql": models.stg_model(plan, keywords),
        stg / f"stg_{name}.yml": properties.stg_properties(plan),
        ods / f"ods_{name}.sql": models.ods_model(plan, keywords),
        ods / f"ods_{name}_current.sql": models.current_model(plan),
        ods / f"ods_{name}.yml": properties.ods_properties(plan),
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
