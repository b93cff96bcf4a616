"""Removes every trace of one key. dbt only compiles the models here, so the key reaches neither logs/ nor target/."""

from collections.abc import Sequence
from dataclasses import dataclass

import click

from strata.connections import literal
from strata.errors import Refused
from strata.history.keys import check_key_length, key_condition
from strata.models import Model, compile_models, find_ods_model, pick
from strata.removal.archives import Archives, File
from strata.removal.derived import can_be_rebuilt, rebuild, stored_descendants
from strata.removal.session import confirm, count_removed, record_removal, removing
from strata.removal.source_row import note_on_source
from strata.removal.stg_rows import StgRows
from strata.warehouse import Row, Warehouse, as_text, sole_writer

# A load that is still to be applied, or is applied again, is checked against these counts.
UNCOUNT_LANDED_ROW = """
    update audit.landings set landed_rows = landed_rows - 1, source_rows = source_rows - 1
    where table_name = {table} and load_ts = {_load_ts}
"""
# A fingerprint is made from the row. Without it the window is read again, so the ODS goes on matching the source.
FORGET_FINGERPRINT = """
    update audit.windows set fingerprint = null
    where table_name = {table} and load_ts = {_load_ts} and window_id = {_window}
"""
FORGET_WRITES = "delete from audit.writes where table_name = {table} and window_id = {_window}"
FORGET_MOVES = "delete from audit.moves where table_name = {table} and content_hash = {content_hash}"


@dataclass
class Found:
    """The key's rows in a table, or in one of its archives."""

    model: Model
    file: File | None
    condition: str
    rows: list[Row]


def erase_key(table: str, key: Sequence[str], *, ask: bool) -> None:
    with sole_writer():
        ods = find_ods_model(table)
        check_key_length(ods, key)
        ods = pick(table, compile_models(f"{ods.parents[0].node['name']}+"))
        stg = ods.parents[0]
        with removing([stg, *(model for model in stg.descendants if model.kind != "test")]) as (warehouse, archives):
            is_the_key = key_condition(warehouse, ods, key, key_types(warehouse, ods))
            found = find_rows(warehouse, archives, ods, is_the_key)
            source_note = note_on_source(warehouse, ods, is_the_key)
            if not found:
                click.echo(f"{ods} has no row with that key, in stg, ods or the archives. Nothing was erased.")
                click.echo(source_note)
                return
            derived = stored_descendants(warehouse, ods)
            rebuilt = [model for model in derived if can_be_rebuilt(model)]
            notes = [
                f"{model} cannot be rebuilt, and may keep the row. Erase it there yourself."
                for model in derived
                if not can_be_rebuilt(model)
            ]
            confirm(plan(found, rebuilt), [*notes, source_note], "Erase these rows for good?", ask=ask)
            erase_rows(warehouse, archives, ods, found, rebuilt)
    click.echo(f"Erased {sum(len(place.rows) for place in found):,} rows, and rebuilt {len(rebuilt)} tables.")


def key_types(warehouse: Warehouse, ods: Model) -> dict[str, str]:
    if columns := warehouse.columns(ods.relation):
        return columns
    if not warehouse.columns(ods.parents[0].relation):
        raise Refused(f"{ods} has not been built, so there is nothing to erase. Check the table and the settings.")
    with warehouse.scratch("typed", f"select * from ({ods.sql}) as typed limit 0") as typed:
        return warehouse.columns(typed)


def find_rows(warehouse: Warehouse, archives: Archives, ods: Model, is_the_key: str) -> list[Found]:
    stg_rows = StgRows(warehouse, ods, is_the_key)

    def search(model: Model, table: str, file: File | None = None) -> Found:
        condition = is_the_key if model is ods else stg_rows.condition(table)
        traces = ["content_hash"] if model is ods else ["_load_ts", stg_rows.place]
        query = f"select {as_text(traces + ['_row_in_file'] * bool(file))} from {table} as _stored where {condition}"
        return Found(model, file, condition, warehouse.query(query))

    found = []
    for model in ods.parents[0], ods:
        columns, files = warehouse.columns(model.relation), archives.files_of(model)
        if columns:
            found.append(search(model, model.relation))
        elif files:
            raise Refused(f"{model} was dropped, but has archives. First run: strata archive --restore {ods.table}")
        for file in files:
            with archives.opened(file, columns) as archived:
                found.append(search(model, archived, file))
    return [place for place in found if place.rows]


def plan(found: list[Found], rebuilt: list[Model]) -> list[Row]:
    steps: list[Row] = [
        {"where": str(place.file.path if place.file else place.model), "step": "erase", "rows": len(place.rows)}
        for place in found
    ]
    return steps + [{"where": str(model), "step": "rebuild", "rows": None} for model in rebuilt]


def erase_rows(warehouse: Warehouse, archives: Archives, ods: Model, found: list[Found], rebuilt: list[Model]) -> None:
    copies = {place.file: copy_archive(archives, place.file, place) for place in found if place.file}
    counts = {"stg_rows": 0, "versions": 0, "archived_rows": 0}
    with warehouse.transaction():
        for place in found:
            forget_traces(warehouse, place)
            if place.file:
                archives.set_live(place.file, False)
                archives.set_live(copies[place.file], True)
                counts["archived_rows"] += len(place.rows)
                continue
            rows = f"{place.model.relation} as _stored where {place.condition}"
            if place.model is ods:
                count_removed(warehouse, ods, f"(select fetched_at from {rows})")
            counts["versions" if place.model is ods else "stg_rows"] = warehouse.change(f"delete from {rows}")
        for model in rebuilt:
            rebuild(warehouse, model)
        record_removal(warehouse, "erase", ods, rebuilt_tables=len(rebuilt), **counts)


def copy_archive(archives: Archives, file: File, place: Found) -> File:
    copy = archives.announce(place.model, file.row_count - len(place.rows), file.horizon)
    archives.parquet.copy_without(file.path, copy.path, [int(row["_row_in_file"]) for row in place.rows])
    archives.check_count(copy)
    return copy


def forget_traces(warehouse: Warehouse, place: Found) -> None:
    # A warehouse has audit.writes from its next build on.
    fingerprints = [FORGET_FINGERPRINT] + [FORGET_WRITES] * bool(warehouse.columns("audit.writes"))
    for row in place.rows:
        values = {name: literal(value) for name, value in (row | {"table": place.model.table}).items()}
        statements = [FORGET_MOVES] if "content_hash" in row else [UNCOUNT_LANDED_ROW]
        for statement in statements + fingerprints * ("_window" in row):
            warehouse.execute(statement.format(**values))
