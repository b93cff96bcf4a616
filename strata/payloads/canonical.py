"""A record's canonical text: what `json.dumps` gives with sorted keys, no spaces and no ASCII escapes."""

import math
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from typing import Any

import msgspec

MAX_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 100
TOO_LARGE = f"is larger than the limit of {MAX_BYTES // 1024 // 1024} MiB"
TOO_DEEP = f"is nested deeper than the limit of {MAX_DEPTH} levels"
EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)

Record = dict[str, Any]


class BadRecord(Exception):
    """Its message ends a sentence that starts with where the record is: "line 3 is not JSON"."""


def exact_number(text: str) -> msgspec.Raw:
    """Spell a number as Python spells that float, unless the float has lost some of its digits."""
    spelled = repr(float(text))
    if spelled != text and Decimal(spelled) != Decimal(text):
        spelled = str(Decimal(text).normalize(EXACT)).lower()
    return msgspec.Raw(spelled)


_decode = msgspec.json.Decoder(float_hook=exact_number).decode
_encode = msgspec.json.Encoder(decimal_format="number").encode
canonical_text = msgspec.json.Encoder(order="sorted").encode


def parse(text: bytes) -> Record:
    """Read one record. Its numbers with a fraction or an exponent come back as their canonical text."""
    if len(text) > MAX_BYTES:
        raise BadRecord(TOO_LARGE)
    try:
        record = _decode(text)
    except RecursionError:
        raise BadRecord(TOO_DEEP) from None
    except (msgspec.ValidationError, ArithmeticError):
        raise BadRecord("has a number with too many digits") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadRecord(explain_bad_json(text, str(error))) from None
    if not isinstance(record, dict):
        raise BadRecord("is not a JSON object")
    if text.count(b"{") + text.count(b"[") > MAX_DEPTH:
        check_depth(record)
    return record


def explain_bad_json(text: bytes, cause: str) -> str:
    try:
        text.decode()
    except UnicodeError:
        return "is not UTF-8 text"
    return f"is not JSON ({cause.removeprefix('JSON is malformed: ')})"


def check_depth(record: Record) -> None:
    level: list[Any] = [record]
    for _ in range(MAX_DEPTH):
        children = (child for parent in level for child in (parent.values() if type(parent) is dict else parent))
        if not (level := [child for child in children if type(child) in (dict, list)]):
            return
    raise BadRecord(TOO_DEEP)


def to_json(record: object) -> bytes:
    """Write a Python dict as JSON, so that it takes the same path as a line of a file."""
    try:
        text = _encode(record)
        # The encoder writes NaN as null.
        if b"null" in text:
            check_finite([record])
    except RecursionError:
        raise BadRecord(TOO_DEEP) from None
    except (TypeError, ValueError, msgspec.EncodeError) as error:
        raise BadRecord(f"cannot be written as JSON ({error})") from None
    return text


def check_finite(values: Any) -> None:
    for value in values:
        if isinstance(value, float):
            if not math.isfinite(value):
                raise BadRecord(f"holds {value}, which is not JSON")
        elif isinstance(value, (dict, list, tuple)):
            check_finite(value.values() if isinstance(value, dict) else value)
