"""Moves a table's archives back into the warehouse."""

import click

from strata.connections import literal
from strata.errors import Refused
from strata.models import Model, compile_models, find_ods_model, pick
from strata.removal.archives import Archives, File
from strata.removal.session import confirm, count_removed, record_removal, removing
from strata.warehouse import Warehouse, column_list, sole_writer


def restore_table(table: str, *, ask: bool) -> None:
    with sole_writer():
        ods = pick(table, compile_models(find_ods_model(table).node["name"]))
        stg = ods.parents[0]
        with removing([stg, ods]) as (warehouse, archives):
            check_nothing_is_gone(warehouse, stg, ods)
            files = [(model, file) for model in (stg, ods) for file in archives.files_of(model)]
            if not files:
                click.echo(f"{ods} has no archives.")
                return
            is_dropped = not warehouse.columns(ods.relation)
            plan = [{"table": str(model), "file": file.name, "rows": file.row_count} for model, file in files]
            notes = [f"{ods} does not exist. The next build makes all its versions again, from {stg}."] * is_dropped
            confirm(plan, notes, "Move these rows back, and delete the files?", ask=ask)

            with warehouse.transaction():
                for model, file in files:
                    if model is stg or not is_dropped:
                        restore_file(warehouse, archives, model, file)
                    archives.set_live(file, False)
                warehouse.execute(
                    f"update audit.landings set is_archived = false where table_name = {literal(stg.table)}"
                )
                record_removal(warehouse, "restore", ods, archived_rows=sum(file.row_count for _, file in files))
    click.echo(f"{ods} has no archives now.")


def check_nothing_is_gone(warehouse: Warehouse, stg: Model, ods: Model) -> None:
    names = f"{literal(str(stg))}, {literal(str(ods))}"
    if warehouse.value(f"select count(*) from audit.archives where table_name in ({names}) and file is null"):
        raise Refused(
            f"{ods}: one of its archives was given up, and restoring the others would leave a gap in the history.\n"
            "Query the files that remain with DuckDB."
        )


def restore_file(warehouse: Warehouse, archives: Archives, model: Model, file: File) -> None:
    columns = warehouse.columns(model.relation)
    if not columns:
        raise Refused(f"{model} does not exist. Create it with: strata ddl --select {model.node['name']}")
    with archives.opened(file, columns) as archived:
        names = column_list(columns)
        warehouse.execute(f"insert into {model.relation} ({names}) select {names} from {archived}")
        if model.kind == "history":
            count_removed(warehouse, model, archived, sign=-1)
