"""Moves superseded versions and applied stg loads to Parquet."""

from dataclasses import dataclass
from datetime import datetime

import click

from strata.connections import literal, quoted
from strata.errors import Refused
from strata.models import Model, compile_models
from strata.removal.archives import Archives, File, folder
from strata.removal.session import confirm, count_removed, record_removal, removing
from strata.warehouse import Warehouse, as_text, sole_writer

# A model that has not read up to the horizon would need archived versions to tell what changed, so it is rebuilt.
REBUILD_LAGGING_MODELS = """
    update audit.builds set definition = null
    where
        (table_name, build_no) in (select table_name, max(build_no) from audit.builds group by table_name)
        and cast(nullif(cast(inputs as json) ->> {input}, 'empty') as timestamptz) < {horizon}
"""


@dataclass
class Move:
    """The rows of one table, called `stored`, that meet a condition."""

    model: Model
    condition: str
    row_count: int
    horizon: datetime | None = None
    landings: str | None = None

    @property
    def rows(self) -> str:
        return f"{self.model.relation} as stored where {self.condition}"


def archive_before(before: datetime, *, ask: bool) -> None:
    with sole_writer():
        # Only the direct readers of an ODS table can ask for its history.
        ods_models = compile_models("config.materialized:history+1")
        stg_models = list({str(ods.parents[0]): ods.parents[0] for ods in ods_models}.values())
        with removing(stg_models + ods_models) as (warehouse, archives):
            time = f"cast({literal(str(before))} as timestamptz)"
            found = [applied_loads(warehouse, stg, time) for stg in stg_models]
            found += [superseded_versions(warehouse, ods, time) for ods in ods_models]
            moves, notes = leave_what_models_need([move for move in found if move])
            if not moves:
                click.echo("\n".join([*notes, f"There is nothing to archive from before {before}."]))
                return
            plan = [{"table": str(move.model), "rows to archive": move.row_count} for move in moves]
            confirm(plan, notes, f"Move these rows to {folder()}?", ask=ask)

            files = [write_and_check(warehouse, archives, move) for move in moves]
            with warehouse.transaction():
                for move, file in zip(moves, files, strict=True):
                    remove_rows(warehouse, move, before)
                    archives.set_live(file, True)
    click.echo(f"Archived {sum(move.row_count for move in moves):,} rows to {folder()}. Back that folder up.")


def applied_loads(warehouse: Warehouse, stg: Model, before: str) -> Move | None:
    readers = [child for child in stg.children if child.kind == "history"]
    # An ODS table that was dropped will need all of its loads again.
    if not all(warehouse.columns(model.relation) for model in [stg, *readers]):
        return None
    landings = f"table_name = {literal(stg.table)} and fetched_at < {before} and landed_rows > 0 and not is_archived"
    for ods in readers:
        landings += f" and load_ts in (select load_ts from audit.loads where table_name = {literal(ods.table)})"
    condition = f"_load_ts in (select load_ts from audit.landings where {landings})"
    row_count = warehouse.value(f"select count(*) from {stg.relation} where {condition}")
    return Move(stg, condition, row_count, landings=landings) if row_count else None


def superseded_versions(warehouse: Warehouse, ods: Model, before: str) -> Move | None:
    """Those whose successor came before the date, so that the table still answers for any time from then on."""
    if not warehouse.columns(ods.relation):
        return None
    same_key = " and ".join(f"later.{quoted(name)} = stored.{quoted(name)}" for name in ods.key)
    is_early_successor = f"later._version > 1 and later.fetched_at < {before}"
    follows = f"{is_early_successor} and later._version = stored._version + 1 and {same_key}"
    [found] = warehouse.query(f"""
        select count(*) as row_count, max(later.fetched_at) as horizon
        from {ods.relation} as stored
        inner join {ods.relation} as later on {follows}
    """)
    condition = f"exists (select 1 from {ods.relation} as later where {follows})"
    return Move(ods, condition, **found) if found["row_count"] else None


def leave_what_models_need(moves: list[Move]) -> tuple[list[Move], list[str]]:
    """A later build must give the same results, so rows that a model is built from stay."""
    kept, notes = [], []
    for move in moves:
        if move.landings:
            readers = [c for c in move.model.children if c.kind not in ("history", "test")]
        else:
            readers = [c for c in move.model.children if f"/* needs the history of {move.model.full_name} */" in c.sql]
        if readers:
            names = ", ".join(reader.node["name"] for reader in readers)
            notes.append(f"{move.model} keeps its {move.row_count:,} old rows, because they are read by: {names}")
        else:
            kept.append(move)
    return kept, notes


def write_and_check(warehouse: Warehouse, archives: Archives, move: Move) -> File:
    """Read the file back into the table's own types, and compare every value."""
    columns = warehouse.columns(move.model.relation)
    file = archives.announce(move.model, move.row_count, move.horizon)
    archives.parquet.write(file.path, move.rows, columns)
    with archives.opened(file, columns) as archived:
        lost = f"select {as_text(columns)} from {move.rows} except all select {as_text(columns)} from {archived}"
        is_exact = not warehouse.value(f"select count(*) from ({lost}) as lost")
    if not is_exact or archives.parquet.count(file.path) != move.row_count:
        raise Refused(
            f"{move.model}: the archive did not read back as it was written, so nothing was removed.\n"
            f"Check the disk that holds {folder()}, then run the command again."
        )
    return file


def remove_rows(warehouse: Warehouse, move: Move, before: datetime) -> None:
    if not move.landings:
        count_removed(warehouse, move.model, f"(select fetched_at from {move.rows})")
        horizon = f"cast({literal(str(move.horizon))} as timestamptz)"
        warehouse.execute(REBUILD_LAGGING_MODELS.format(input=literal(str(move.model)), horizon=horizon))
    if warehouse.change(f"delete from {move.rows}") != move.row_count:
        raise Refused(f"{move.model} changed meanwhile, so nothing was removed. Run the command again.")
    if move.landings:
        warehouse.execute(f"update audit.landings set is_archived = true where {move.landings}")
    counts = {"stg_rows" if move.landings else "versions": move.row_count}
    record_removal(warehouse, "archive", move.model, archived_before=before, **counts)
