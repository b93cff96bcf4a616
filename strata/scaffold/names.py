"""Names for a table's models, relations and columns that clash with nothing, on any engine."""

import hashlib
import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass

LONGEST_NAME = 63
# The columns that the macros add to stg and to the ODS, or use while they compare rows.
OWN_COLUMNS = {
    "event_ts", "content_hash", "is_delete", "fetched_at", "_load_ts", "_load_id", "_window", "_version", "_position",
    "_compared", "_outcome", "_is_repeated", "_was_live", "_first_window", "_latest_window", "_latest_fetched_at",
}  # fmt: skip


def shorten(name: str) -> str:
    """As the macro short_name does. Postgres cuts a longer name in silence, which could make two names one."""
    if len(name.encode()) <= LONGEST_NAME:
        return name
    digest = hashlib.md5(name.encode(), usedforsecurity=False).hexdigest()
    return f"{name.encode()[:54].decode(errors='ignore')}_{digest[:8]}"


@dataclass(frozen=True)
class Names:
    table: str
    """In the warehouse: `stg.table` and `ods.table`."""
    model: str
    """In dbt: `stg_model` and `ods_model`."""

    @property
    def ext(self) -> str:
        return shorten(f"{self.table}_ext")

    @property
    def current(self) -> str:
        return shorten(f"{self.table}_current")

    def relations(self) -> set[str]:
        """In lower case, because DuckDB does not tell `Users` from `users`."""
        names = f"stg.{self.table}", f"stg.{self.ext}", f"ods.{self.table}", f"ods.{self.current}"
        return {name.lower() for name in names}

    def models(self) -> set[str]:
        return {f"stg_{self.model}", f"ods_{self.model}", f"ods_{self.model}_current"}


def claim_names(source: str, table: str, taken: set[str]) -> Names:
    """The table's own name if it is free, and else one with the source's in front. Adds them to `taken`."""
    # dbt does not escape a quote in a relation's name.
    plain = re.sub(r'["\x00-\x1f]', "_", table)
    names = itertools.chain([plain], numbered(f"{source}_{plain}"))
    name = next(name for name in names if not Names(name, "").relations() & taken)
    models = numbered(re.sub(r"\W+", "_", name.lower()))
    chosen = next(Names(name, model) for model in models if not Names(name, model).models() & taken)
    taken |= chosen.relations() | chosen.models()
    return chosen


def name_columns(columns: Iterable[str]) -> dict[str, str]:
    """Each column's name in the warehouse: its own, unless strata has it, or another column has it in another case."""
    names = {name: name for name in columns}
    taken = OWN_COLUMNS | {name.lower() for name in names}
    seen = set(OWN_COLUMNS)
    for name in sorted(names, key=lambda name: not name.islower()):
        if name.lower() in seen:
            wanted = f"source_{name.lstrip('_')}" if name.lower() in OWN_COLUMNS else name
            names[name] = next(other for other in numbered(wanted) if other.lower() not in taken)
            taken.add(names[name].lower())
        seen.add(name.lower())
    return names


def numbered(name: str) -> Iterable[str]:
    return map(shorten, itertools.chain([name], (f"{name}_{number}" for number in itertools.count(2))))
