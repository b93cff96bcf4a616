"""Sequences a landing: check what is declared, write the records to a file, then copy that in one transaction."""

import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, BinaryIO

from strata.build import check_target
from strata.invoke_dbt import invoke_dbt
from strata.payloads import queue
from strata.payloads.canonical import BadRecord, to_json
from strata.payloads.entities import Entity, find_entity
from strata.payloads.files import RecordFile
from strata.payloads.queue import Batch, Landed
from strata.payloads.spool import write_spool
from strata.payloads.writing import transaction
from strata.warehouse import Warehouse, sql_value, stored_name

Time = datetime | date | str


def land(
    entity: str,
    records: Iterable[Mapping[str, Any]],
    *,
    window_start: Time | None = None,
    window_end: Time | None = None,
    fetched_at: Time | None = None,
) -> Landed:
    """Land one batch of records, whole or not at all. The next build applies it.

    `records` is read once, so it may be a generator that pages through an API. If it raises, nothing is landed.
    A time is a datetime, a date or ISO 8601 text, and is UTC unless it says otherwise.
    Raises `strata.Refused`, with the cause and the next step, if the batch cannot be landed.
    """
    return land_records(*declare(entity, window_start, window_end, fetched_at), records)


def land_file(
    entity: str,
    file: BinaryIO,
    name: str,
    *,
    window_start: Time | None = None,
    window_end: Time | None = None,
    fetched_at: Time | None = None,
) -> Landed:
    """Land JSON Lines or one JSON array, plain or gzipped. Messages call the file `name`."""
    texts = RecordFile(file, name)
    return land_texts(*declare(entity, window_start, window_end, fetched_at), texts, lambda: texts.place)


def land_records(entity: Entity, batch: Batch, records: Iterable[Mapping[str, Any]]) -> Landed:
    if isinstance(records, (Mapping, str, bytes)):
        raise entity.refusal("the records must be an iterable of dicts. To land one record, put it in a list.")
    count = 0

    def texts() -> Iterator[bytes]:
        nonlocal count
        for record in records:
            count += 1
            yield to_json(record if type(record) is dict or not isinstance(record, Mapping) else dict(record))

    return land_texts(entity, batch, texts(), lambda: f"record {count}")


def land_texts(entity: Entity, batch: Batch, texts: Iterable[bytes], place: Callable[[], str]) -> Landed:
    ensure_tables(entity)
    with transaction(entity) as warehouse:
        load_ts = queue.next_load_ts(warehouse, entity)
    constants = {
        "event_ts": (batch.fetched_at or load_ts).isoformat(),
        "_load_ts": load_ts.isoformat(),
        "_load_id": batch.load_id,
    }
    with tempfile.TemporaryDirectory(prefix="strata-batch-") as folder:
        try:
            spool = write_spool(entity, texts, Path(folder, "rows.csv"), constants)
        except BadRecord as problem:
            raise entity.refusal(
                f"{place()} {problem}.\nNothing was landed. Correct it, or fetch it again, then land the whole batch."
            ) from None
        with transaction(entity) as warehouse:
            return queue.enqueue(warehouse, entity, batch, spool, load_ts)


def declare(name: str, start: Time | None, end: Time | None, fetched_at: Time | None) -> tuple[Entity, Batch]:
    check_target([])
    entity = find_entity(name)
    start, end = instant(entity, "--window-start", start), instant(entity, "--window-end", end)
    if entity.snapshot_mode != "window" and (start or end):
        raise entity.refusal(
            f"its snapshot_mode is '{entity.snapshot_mode}', so a batch has no window.\n"
            "Leave out --window-start and --window-end."
        )
    if entity.snapshot_mode == "window" and not (start and end):
        raise entity.refusal(
            "its snapshot_mode is 'window', so a batch must say which period it covers.\n"
            "Give both --window-start and --window-end."
        )
    if start and end and start >= end:
        raise entity.refusal("the window is empty, since it leaves out its end.\nPut --window-end after its start.")
    return entity, Batch(str(uuid.uuid4()), start, end, instant(entity, "--fetched-at", fetched_at))


def instant(entity: Entity, option: str, time: Time | None) -> datetime | None:
    if time is None:
        return None
    try:
        parsed = datetime.fromisoformat(str(time))
        return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise entity.refusal(
            f"{option} is {time!r}, which is not a time.\nUse ISO 8601, such as 2025-10-29 or 2025-10-29T08:00:00Z."
        ) from None


def ensure_tables(entity: Entity) -> None:
    """The models own the tables, so dbt makes them: for a new warehouse, a new entity or a new field."""
    with transaction(entity) as warehouse:
        if is_ready(warehouse, entity):
            return
    invoke_dbt(["run", "--empty", "--select", "config.materialized:batches"]).raise_failures()


def is_ready(warehouse: Warehouse, entity: Entity) -> bool:
    queue_table = entity.audit("landings")
    needed = {(queue_table.schema, queue_table.name, "load_ts")}
    needed |= {(entity.stg.schema, entity.stg.name, column) for column in entity.fields}
    existing = warehouse.query(f"""
        select table_schema, table_name, column_name from information_schema.columns
        where table_name in ({sql_value(queue_table.name)}, {sql_value(entity.stg.name)})
    """)
    return {tuple(map(stored_name, names)) for names in needed} <= {tuple(column.values()) for column in existing}


def set_aside(name: str, load_id: str) -> int:
    """Let the builds pass over a waiting batch. Its rows stay in stg."""
    check_target([])
    entity = find_entity(name)
    ensure_tables(entity)
    with transaction(entity) as warehouse:
        return queue.set_aside(warehouse, entity, load_id)
