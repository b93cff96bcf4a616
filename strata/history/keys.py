"""Turns the key on a command line into a condition."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation

from strata.connections import literal, quoted
from strata.errors import Refused
from strata.models import Model
from strata.warehouse import DATABASE_ERRORS, Warehouse, stored_name

EXACT_NUMBER = re.compile(r"u?(tiny|small|big|huge)int|u?integer|(numeric|decimal)(\(.*\))?")
UNSIZED = {"character varying": "text", "character": "bpchar"}


def check_key_length(ods: Model, values: Sequence[str]) -> None:
    if len(values) != len(ods.key):
        raise Refused(
            f"{ods}: the key is ({', '.join(ods.key)}), but the command has {len(values)} values. "
            "Give one value for each of its columns, in that order."
        )


def key_condition(warehouse: Warehouse, ods: Model, values: Sequence[str], types: dict[str, str]) -> str:
    tests = []
    for name, value in zip(map(stored_name, ods.key), values, strict=True):
        if name not in types:
            raise Refused(f"{ods}: the table has no column {name} yet. Run: strata build")
        # A cast would cut a long text, or round a number, to somebody else's key.
        type = UNSIZED.get(re.sub(r"\(\d+\)$", "", types[name]), types[name])
        typed = f"cast({literal(value)} as {type})"
        try:
            read = warehouse.value(f"select cast({typed} as varchar)")
            fits = not EXACT_NUMBER.fullmatch(type) or Decimal(read) == Decimal(value)
        except (*DATABASE_ERRORS, InvalidOperation):
            fits = False
        if not fits:
            raise Refused(f"{ods}: {name} is of type {type}, and {value!r} is not. Check the key and its order.")
        tests.append(f"{quoted(name)} = {typed}")
    return " and ".join(tests)
