"""Writes a batch's stg rows to a file, so that the warehouse is not held while an API is slow."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec

from strata.payloads.canonical import BadRecord, Record, canonical_text, parse
from strata.payloads.entities import Entity

# The file is CSV. Its quote is a control character, which JSON always escapes, so a payload is written as it is.
QUOTE = b"\x1e"
MAX_EXPONENT = 400


@dataclass(frozen=True)
class Spool:
    path: Path
    columns: list[str]
    records: int
    longest_row: int
    digest: str


def write_spool(entity: Entity, texts: Iterable[bytes], path: Path, constants: dict[str, str]) -> Spool:
    ending = b",".join(map(cell, constants.values()))
    paths = list(entity.fields.values())
    key_paths = [entity.fields[column] for column in entity.key]
    ignored = [entity.fields.get(name) or [name] for name in entity.ignore_columns]
    ignored += [name.split(".") for name in entity.ignore_columns if "." in name]
    digest, position, longest_row = hashlib.sha256(), 0, 0

    with path.open("wb", buffering=1024 * 1024) as file:
        for position, text in enumerate(texts, 1):
            record = parse(text)
            for key_path in key_paths:
                check_key(value_at(record, key_path), key_path)
            payload = canonical_text(record)
            digest.update(payload)
            fields = b",".join([cell(value_at(record, field_path)) for field_path in paths])
            removed = [remove(record, ignored_path) for ignored_path in ignored]
            compared = QUOTE + canonical_text(record) + QUOTE if any(removed) else b""
            row = b"%b,%b%b%b,%b,%d,%b\n" % (fields, QUOTE, payload, QUOTE, compared, position, ending)
            longest_row = max(longest_row, file.write(row))
    columns = [*entity.fields, "payload", "_compared", "_position", *constants]
    return Spool(path, columns, position, longest_row, digest.hexdigest())


def value_at(value: Any, path: Sequence[str]) -> Any:
    for name in path:
        value = value.get(name) if type(value) is dict else None
    return value


def remove(record: Record, path: Sequence[str]) -> bool:
    parent = value_at(record, path[:-1])
    if type(parent) is not dict or path[-1] not in parent:
        return False
    del parent[path[-1]]
    return True


def check_key(value: Any, path: Sequence[str]) -> None:
    if value is None or value == "":
        raise BadRecord(f"has no key: {'.'.join(path)} is missing, null or empty")
    if type(value) in (dict, list) or (type(value) is str and "\0" in value):
        raise BadRecord(f"has a key, {'.'.join(path)}, that is not a number or plain text")


def cell(value: Any) -> bytes:
    """A field as the text that a model casts. macros/payloads/field_text.sql reads the same text from a payload."""
    if value is None:
        return b""
    if type(value) is int:
        return b"%d" % value
    if type(value) is str:
        # Postgres cannot hold a NUL in text. The payload keeps it, as an escape.
        return QUOTE + value.replace("\0", "\ufffd").encode().replace(QUOTE, QUOTE * 2) + QUOTE
    text = canonical_text(value)
    if (
        type(value) is msgspec.Raw
        and b"e" in text
        and abs((number := Decimal(text.decode())).adjusted()) < MAX_EXPONENT
    ):
        return f"{number:f}".encode()
    return QUOTE + text + QUOTE
