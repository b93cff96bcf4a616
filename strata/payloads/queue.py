"""Gives a batch its place in audit.landings, the queue that the ODS model applies in order of `fetched_at`."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from strata.payloads.entities import Entity
from strata.payloads.spool import Spool
from strata.payloads.writing import copy, wait_for_builds
from strata.warehouse import Warehouse, sql_value

TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Batch:
    """What is declared of a batch. `source` is none unless the batch is invented."""

    load_id: str
    window_start: datetime | None = None
    window_end: datetime | None = None
    fetched_at: datetime | None = None
    source: str | None = None


@dataclass(frozen=True)
class Landed:
    """A batch in stg. `is_new` is false if these records had already landed with this `fetched_at`."""

    entity: str
    load_id: str
    records: int
    fetched_at: datetime
    is_new: bool = True


def now() -> datetime:
    return datetime.now(UTC)


def landings(entity: Entity) -> str:
    return f"{entity.audit('landings')} as landings where table_name = {sql_value(entity.stg.name)}"


def has_load(entity: Entity, condition: str = "true") -> str:
    return f"""exists (
        select 1 from {entity.audit("loads")} as loads
        where loads.table_name = {sql_value(entity.ods.name)} and loads.load_ts = landings.load_ts and {condition}
    )"""


def next_load_ts(warehouse: Warehouse, entity: Entity) -> datetime:
    return after(warehouse.value(f"select max(load_ts) from {landings(entity)}"), now())


def next_fetched_at(warehouse: Warehouse, entity: Entity, load_ts: datetime) -> datetime:
    """A batch that the user set aside does not count, which undoes a mistyped year."""
    kept = f"{landings(entity)} and not {has_load(entity, 'loads.invocation_id is null')}"
    return after(warehouse.value(f"select max(fetched_at) from {kept}"), load_ts)


def after(last: datetime | None, time: datetime) -> datetime:
    """The clock may step back, but a batch must come after the one before it."""
    return max(time, last.astimezone(UTC) + TICK) if last else time


def enqueue(warehouse: Warehouse, entity: Entity, batch: Batch, spool: Spool, load_ts: datetime) -> Landed:
    wait_for_builds(warehouse, entity.ods)
    fetched_at = batch.fetched_at or next_fetched_at(warehouse, entity, load_ts)
    for twin in warehouse.query(
        f"select load_id, definition, window_start, window_end from {landings(entity)} "
        f"and fetched_at = {sql_value(fetched_at)}"
    ):
        load_id, *content = twin.values()
        if content == [spool.digest, batch.window_start, batch.window_end]:
            return Landed(entity.ods.name, load_id, spool.records, fetched_at, is_new=False)
        raise entity.refusal(
            f"a different batch, {load_id}, was also fetched at {fetched_at.isoformat()}, so this one was not landed.\n"
            "Give it a --fetched-at of its own, to say which came first."
        )
    check_order(warehouse, entity, fetched_at, load_ts)

    copy(warehouse, spool, entity.stg)
    warehouse.record(
        str(entity.audit("landings")),
        load_id=batch.load_id,
        table_name=entity.stg.name,
        load_ts=load_ts,
        fetched_at=fetched_at,
        mode=entity.snapshot_mode,
        scope="period" if batch.window_start else "table",
        window_start=batch.window_start,
        window_end=batch.window_end,
        source_rows=spool.records,
        landed_rows=spool.records,
        source=batch.source,
        column_types=json.dumps(entity.fields),
        definition=spool.digest,
        is_archived=False,
        longest_record=spool.longest_row,
    )
    return Landed(entity.ods.name, batch.load_id, spool.records, fetched_at)


def check_order(warehouse: Warehouse, entity: Entity, fetched_at: datetime, load_ts: datetime) -> None:
    applied = warehouse.value(
        f"select max(fetched_at) from {entity.audit('loads')} "
        f"where table_name = {sql_value(entity.ods.name)} and note is null"
    )
    if applied and fetched_at < applied:
        raise entity.refusal(
            f"this batch was fetched at {fetched_at.isoformat()}, so it is older than one that is already applied, "
            f"from {applied.astimezone(UTC).isoformat()}. It was not landed.\n"
            "History only grows at its end: fetch the records again, and land them with no --fetched-at."
        )
    if warehouse.query(f"select 1 from {landings(entity)} and load_ts = {sql_value(load_ts)}"):
        raise entity.refusal("another batch began to land at the same instant, so this one was not. Land it again.")


def set_aside(warehouse: Warehouse, entity: Entity, load_id: str) -> int:
    """Record a waiting batch as skipped, and return how many records it has."""
    wait_for_builds(warehouse, entity.ods)
    name = sql_value(entity.ods.name)
    waiting = f"{landings(entity)} and not {has_load(entity)}"
    batches = warehouse.query(f"select load_id, landed_rows from {waiting} order by fetched_at")
    records: dict[str, int] = {batch["load_id"]: batch["landed_rows"] for batch in batches}
    if load_id not in records:
        step = f"Name one of: {', '.join(list(records)[:10])}" if records else "Nothing is in the next build's way."
        raise entity.refusal(f"no batch {load_id!r} is waiting. {step}")
    warehouse.execute(f"""
        insert into {entity.audit("loads")} (
            load_id, table_name, mode, fetched, inserted, updated, skipped, deleted,
            load_ts, fetched_at, applied_at, note
        )
        select
            load_id, {name}, mode, landed_rows, 0, 0, landed_rows, 0,
            load_ts, fetched_at, now(), 'set aside: by strata set-aside'
        from {waiting} and load_id = {sql_value(load_id)}
    """)
    return records[load_id]
