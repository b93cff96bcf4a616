"""Clears an erased row from the tables that are built from it, by running their own queries again."""

from hashlib import md5

from strata.connections import literal, quoted
from strata.errors import Refused
from strata.models import Model
from strata.warehouse import DATABASE_ERRORS, Warehouse, column_list

HOLDS_NO_ROWS = ("view", "history_view", "ephemeral")


def stored_descendants(warehouse: Warehouse, ods: Model) -> list[Model]:
    """The tables that are built from the ODS table or its stg table, each after its inputs."""
    return [
        model
        for model in ods.parents[0].descendants
        if str(model) != str(ods) and model.kind not in HOLDS_NO_ROWS
        if model.kind != "test" or model.node["relation_name"]
        if warehouse.columns(model.relation)
    ]


def can_be_rebuilt(model: Model) -> bool:
    """A snapshot, or a model that forbids a full refresh, may hold rows that its query no longer gives."""
    return model.kind == "test" or (
        model.kind in ("recomputed", "table", "incremental", "materialized_view")
        and model.node["language"] == "sql"
        and not (model.kind == "incremental" and model.node["config"]["full_refresh"] is False)
        and model.node["config"].get("incremental_strategy") != "microbatch"
    )


def rebuild(warehouse: Warehouse, model: Model) -> None:
    names = column_list(warehouse.columns(model.relation))
    try:
        if model.kind == "materialized_view":
            warehouse.execute(f"refresh materialized view {model.relation}")
            return
        warehouse.execute(f"delete from {model.relation}")
        # The failures that a test stored are only emptied.
        if model.kind != "test":
            warehouse.execute(f"insert into {model.relation} ({names}) select {names} from ({model.sql}) as rebuilt")
    except DATABASE_ERRORS as error:
        cause = str(error).partition("\n")[0]
        raise Refused(
            f"{model} could not be rebuilt, so nothing was erased: {cause}\nRun `strata build`, then erase again."
        ) from None
    if change_log := find_change_log(warehouse, model):
        warehouse.execute(f"delete from {change_log}")
    # What audit.builds says of the table's inputs no longer holds, so the next build starts from nothing.
    warehouse.execute(f"""
        update audit.builds set definition = null
        where table_name = {literal(str(model))}
            and build_no = (select max(build_no) from audit.builds where table_name = {literal(str(model))})
    """)


def find_change_log(warehouse: Warehouse, model: Model) -> str | None:
    """Named as change_log() and short_name() name it in the macros."""
    name = f"changes_{model.node['schema']}_{model.table}".encode()
    if len(name) > 63:
        name = name[:54] + b"_" + md5(name, usedforsecurity=False).hexdigest()[:8].encode()
    relation = quoted("audit", name.decode(errors="ignore"))
    return relation if warehouse.columns(relation) else None
