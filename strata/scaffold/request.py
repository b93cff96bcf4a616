"""Checks what the user asked for against the source. A name that matches nothing is refused, not passed over."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from strata.errors import Refused
from strata.scaffold.catalog import Table


def hint(name: str, known: Collection[str]) -> str:
    by_lower_case = {other.lower(): other for other in known}
    if close := get_close_matches(name.lower(), by_lower_case, n=1):
        return f"Did you mean {by_lower_case[close[0]]}?"
    return f"Name one of: {', '.join(list(known)[:20])}{', ...' if len(known) > 20 else '.'}"


def choose_tables(tables: Mapping[str, Table], wanted: Sequence[str]) -> list[Table]:
    """A partition's rows come with its parent, so it is added only by name."""
    for name in wanted:
        if name not in tables:
            raise Refused(f"--table {name}: the schema has no such table. {hint(name, tables)}")
    return [table for name, table in tables.items() if (name in wanted if wanted else not table.is_partition)]


def parse_keys(tables: Mapping[str, Table], options: Sequence[str]) -> dict[str, list[str]]:
    keys = {}
    for option in options:
        name, equals, columns = option.partition("=")
        if not equals:
            raise Refused(f"--key {option}: write it as TABLE=COLUMN, or as TABLE=COLUMN,COLUMN.")
        if name not in tables:
            raise Refused(f"--key {option}: {name} is not among the tables to add. {hint(name, tables)}")
        known = tables[name].columns
        keys[name] = [columns] if columns in known else list(dict.fromkeys(map(str.strip, columns.split(","))))
        for column in keys[name]:
            if column not in known:
                raise Refused(f"--key {option}: {name} has no column {column}. {hint(column, known)}")
    return keys


def parse_leave_out(tables: Mapping[str, Table], options: Sequence[str]) -> tuple[dict[str, set[str]], set[str]]:
    """The columns to leave out of each table, and the names to leave out of all."""
    in_full = {f"{name}.{column}": (name, column) for name, table in tables.items() for column in table.columns}
    bare = {column for _, column in in_full.values()}
    by_table: dict[str, set[str]] = {name: set() for name in tables}
    for option in options:
        if option in in_full:
            table, column = in_full[option]
            by_table[table].add(column)
        elif option not in bare:
            known = in_full if "." in option else sorted(bare)
            raise Refused(f"--leave-out {option}: no table to add has that column. {hint(option, known)}")
    return by_table, bare & set(options)
