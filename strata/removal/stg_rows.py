"""Finds a key's rows in stg. Only the ODS model knows how a key is made of stg's text, so its own SQL is asked."""

import duckdb
import psycopg2

from strata.connections import literal, quoted
from strata.errors import Refused
from strata.models import Model
from strata.warehouse import Warehouse, column_list

# stg has no key of its own, but rows with the same text have the same ODS key.
ROW_HASH = "md5(cast(_stored as text))"
MISFIT_ERRORS = (duckdb.DataError, psycopg2.DataError)
MOST_MISFITS = 100


def typed_rows(ods: Model, stg_rows: str) -> str:
    """The ODS model's query, reading `stg_rows` in place of its stg table."""
    stg = ods.parents[0]
    name = quoted(stg.table)
    return f"with {name} as ({stg_rows}) select * from ({ods.sql.replace(stg.full_name, name)}) as typed"


class StgRows:
    def __init__(self, warehouse: Warehouse, ods: Model, is_the_key: str) -> None:
        self.warehouse, self.ods, self.is_the_key = warehouse, ods, is_the_key
        self.columns = warehouse.columns(ods.parents[0].relation)
        self.place = "_position" if "_position" in self.columns else "_window"
        self.misfits = 0

    def condition(self, table: str) -> str:
        """Picks the key's rows from stg, or from a copy of it, when that is called `_stored`."""
        others = column_list(name for name in self.columns if name != "_load_ts")
        # The model passes `_load_ts` through untouched, so that column can carry the hash past it.
        marked = f"select {others}, cast(_load_ts as text) || '/' || {ROW_HASH} as _load_ts from {table} as _stored"
        try:
            found = self.matches(marked)
        except MISFIT_ERRORS:
            with self.warehouse.scratch(
                "marked", f"select *, row_number() over () as _row_number from ({marked}) as m"
            ) as rows:
                found = self.matches_among_misfits(rows, 1, self.warehouse.value(f"select count(*) from {rows}"))
        if not found:
            return "false"
        times, hashes = (", ".join({literal(mark.split("/")[part]) for mark, _ in found}) for part in (0, 1))
        places = ", ".join({str(place) for _, place in found})
        return f"_load_ts in ({times}) and {self.place} in ({places}) and {ROW_HASH} in ({hashes})"

    def matches(self, marked: str) -> list[tuple[str, int]]:
        rows = self.warehouse.query(
            f"select _load_ts, {self.place} from ({typed_rows(self.ods, marked)}) as keyed where {self.is_the_key}"
        )
        return [(row["_load_ts"], row[self.place]) for row in rows]

    def matches_among_misfits(self, rows: str, first: int, last: int) -> list[tuple[str, int]]:
        """A refused load may hold a key that its type cannot read. Halving isolates such a row: it is another key."""
        try:
            # A table, because in a subquery the cast could come before the filter.
            with self.warehouse.scratch(
                "part", f"select * from {rows} where _row_number between {first} and {last}"
            ) as part:
                return self.matches(f"select {column_list(self.columns)} from {part}")
        except MISFIT_ERRORS:
            if first < last:
                middle = (first + last) // 2
                halves = (first, middle), (middle + 1, last)
                return [match for half in halves for match in self.matches_among_misfits(rows, *half)]
        self.misfits += 1
        if self.misfits > MOST_MISFITS:
            raise Refused(
                f"{self.ods}: the model cannot read the keys of over {MOST_MISFITS} rows in stg, so nothing was erased."
                f"\nWiden the key's type in {self.ods.node['original_file_path']}, build, and erase again."
            )
        return []
