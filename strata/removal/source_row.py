"""Asks the source whether it still has a row."""

from contextlib import AbstractContextManager, nullcontext

from strata import settings
from strata.connections import attach_postgres, literal, quoted
from strata.failures import tidy
from strata.models import Model
from strata.removal.parquet import postgres_rows
from strata.removal.stg_rows import typed_rows
from strata.warehouse import DATABASE_ERRORS, Warehouse, as_text, column_list

LOAD_COLUMNS = "cast(null as timestamptz) as _load_ts, cast(null as text) as _load_id, cast(null as bigint) as _window"


def note_on_source(warehouse: Warehouse, ods: Model, is_the_key: str) -> str:
    if ods.parents[0].kind != "landing":
        return "If the API still sends this record, the next batch brings it back."
    try:
        if source_has_row(warehouse, ods, is_the_key):
            return "The source still has this row, so a build loads it again. Delete it there, then erase again."
    except DATABASE_ERRORS as error:
        cause = tidy(str(error)).partition("\n")[0]
        return f"The source could not be asked ({cause}). If it still has this row, a build loads it again."
    return "The source no longer has this row."


def source_has_row(warehouse: Warehouse, ods: Model, is_the_key: str) -> bool:
    """Runs the stg model and then the ODS model, as a load would."""
    stg, source = ods.parents[0], settings.source()
    columns = warehouse.columns(stg.relation)
    is_remote = warehouse.is_duckdb and source is not None
    if warehouse.is_duckdb and source:
        attach_postgres(warehouse.connection, source, "source", read_only=True)
    elif warehouse.is_duckdb:
        warehouse.execute(f"attach {literal(str(settings.demo_file()))} as source (read_only)")

    def at_source(query: str) -> AbstractContextManager[str]:
        return postgres_rows(warehouse.connection, "source", query) if is_remote else nullcontext(f"({query})")

    model = f"({in_source_terms(warehouse, stg) if is_remote else stg.sql}) as model"
    with at_source(f"select * from {model} limit 0") as nothing:
        warehouse.execute(f"select * from {nothing} as nothing")
        selected = [column[0] for column in warehouse.cursor.description if column[0] in columns]
    with at_source(f"select {as_text(selected)} from {model}") as rows:
        typed = typed_rows(ods, f"select *, {LOAD_COLUMNS} from {rows} as fetched")
        return bool(warehouse.query(f"select 1 from ({typed}) as keyed where {is_the_key} limit 1"))


def in_source_terms(warehouse: Warehouse, stg: Model) -> str:
    sql, tables = stg.sql, []
    for table in stg.parents:
        meta = table.node["source_meta"] | table.node["config"]["meta"]
        schema, name = (
            meta.get("source_schema", table.node["source_name"]),
            meta.get("source_table", table.node["name"]),
        )
        columns = column_list(readable_columns(warehouse, schema, name))
        tables.append(f"{quoted(table.table)} as not materialized (select {columns} from {quoted(schema, name)})")
        sql = sql.replace(table.full_name, quoted(table.table))
    return f"with {', '.join(tables)} select * from ({sql}) as model"


def readable_columns(warehouse: Warehouse, schema: str, name: str) -> list[str]:
    query = f"""
        select cast(column_name as text) as name from information_schema.columns
        where table_schema = {literal(schema)} and table_name = {literal(name)}
    """
    with postgres_rows(warehouse.connection, "source", query) as columns:
        return [column["name"] for column in warehouse.query(f"select name from {columns}")]
