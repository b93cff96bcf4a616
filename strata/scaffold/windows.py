"""Chooses a table's windows from a sample of its rows, so that a day's changes reread little."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from psycopg2.extensions import cursor as Cursor

from strata.connections import quoted
from strata.scaffold.casts import INTEGERS, TIMES
from strata.scaffold.catalog import Column, Table, fetch

SAMPLE_ROWS = 30_000
SMALL_TABLE = 1_000
MOST_WINDOWS = 50_000
MOST_BUCKETS = 100_000
MOST_BUCKETS_A_DAY = 10_000
FEW_BUCKETS = 64
# A bucket costs a hash of each row on each build, so days may be this much too large before they are split.
DAY_ALLOWANCE = 1.6
ROUND_SIZES = [digit * 10**power for power in range(19) for digit in (1, 2, 5)]

CREATED = re.compile(r"creat|insert|(^|_)(added|ctime|registered|joined|placed)")
CHANGED = re.compile(r"updat|modif|chang|edit|sync|(^|_)(last|mtime)")
UNRELATED = re.compile(r"birth|born|expir|delet|(^|_)(dob|due|end|ends|until|to|next)(_|$)")
NOW = re.compile(r"now\(\)|current_(timestamp|date)|localtimestamp|_timestamp\(\)", re.IGNORECASE)


@dataclass(frozen=True)
class Windows:
    time: str | None = None
    buckets: int | None = None
    range_of: str | None = None
    range_size: int | None = None

    def __str__(self) -> str:
        if self.range_of:
            return f"ranges of {self.range_size:,} in {self.range_of}"
        days = f"days of {self.time}" if self.time else ""
        buckets = f"{self.buckets:,} buckets of the key" if self.buckets else ""
        return ", each in ".join(filter(None, [days, buckets])) or "one window"


@dataclass(frozen=True)
class Sample:
    rows: int
    share: float
    values: dict[str, list[int | None]]
    """Integers as they are, and times as the number of their day, in the order that the table stores them."""

    @property
    def ideal_window(self) -> float:
        """Each window costs a fingerprint on each build, and each edit costs a window. This size weighs the two."""
        return SMALL_TABLE if self.rows < 5 * SMALL_TABLE else min(max(math.sqrt(self.rows) / 6, 50), 2500)

    def typical_window(self, windows: Iterable[Hashable]) -> float:
        """The size of the window that an edit to a random row rereads."""
        sizes = Counter(windows).values()
        return 1 + sum(size * (size - 1) for size in sizes) / max(sum(sizes), 1) / self.share

    def count_windows(self, windows: Iterable[Hashable], buckets: int = 1) -> float:
        """Those that the sample met, and Chao's estimate of those that it missed."""
        sizes = list(Counter(windows).values())
        once, twice = sizes.count(1), sizes.count(2)
        missed = min(once * once / (2 * twice + 1), once / self.share - once)
        return missed + sum(min(size / self.share, buckets) for size in sizes)


def choose_windows(cursor: Cursor, table: Table, key: Sequence[str], rows: int) -> Windows:
    created, changed = time_columns(table)
    integers = [name for name in key if table.columns[name].type in INTEGERS]
    sample = take_sample(cursor, table, rows, [*filter(None, [created, changed]), *integers])
    ranges = next(filter(None, (by_ranges(sample, name, len(key) == 1) for name in integers)), None)
    if created:
        days = by_days(sample, created)
        # A range costs no hash, and its rows are fetched by the key's index.
        if ranges and days.buckets:
            return Windows(created, range_of=ranges.range_of, range_size=ranges.range_size)
        return days
    if ranges:
        return ranges
    if 0 < rows <= SMALL_TABLE:
        return Windows()
    if changed:
        return by_days(sample, changed)
    # New rows fall into buckets at random, so each must be far smaller than a day or a range could be.
    return Windows(buckets=min(max(rows // 10, 256), MOST_BUCKETS))


def time_columns(table: Table) -> tuple[str | None, str | None]:
    """The likeliest time of a row's creation, and of its last change."""

    def words(column: Column) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])|\W", "_", column.name).lower()

    times = [column for column in table.columns.values() if column.type in TIMES]
    changed = [column for column in times if CHANGED.search(words(column))]
    others = [column for column in times if column not in changed and not UNRELATED.search(words(column))]
    created = [
        *(column for column in times if CREATED.search(words(column))),
        *(column for column in others if NOW.search(column.default)),
        # A view cannot say which of its columns are never null.
        *(column for column in others if column.is_required or table.kind != "table"),
    ]
    fallback = [*changed, *others]
    return created[0].name if created else None, fallback[0].name if fallback else None


def take_sample(cursor: Cursor, table: Table, rows: int, names: Sequence[str]) -> Sample:
    share = min(SAMPLE_ROWS / max(rows, 1), 1)
    values = [
        f"case when isfinite({quoted(name)}) then {quoted(name)}::date - date '1970-01-01' end"
        if table.columns[name].type in TIMES
        else quoted(name)
        for name in names
    ]
    some = (
        f"tablesample bernoulli ({share * 100}) repeatable (0)"
        if table.kind == "table"
        else f"where random() < {share}"
    )
    query = f"select setseed(0); select {', '.join(values)} from {quoted(table.schema)}.{quoted(table.name)} {some}"
    found = fetch(cursor, query) if names else []
    return Sample(rows, share, {name: [row[place] for row in found] for place, name in enumerate(names)})


def by_days(sample: Sample, name: str) -> Windows:
    days = sample.values[name]
    typical = sample.typical_window(days)
    if typical <= sample.ideal_window * DAY_ALLOWANCE:
        return Windows(name)
    buckets = min(math.ceil(typical / sample.ideal_window), MOST_BUCKETS_A_DAY)
    # One huge day among many small ones would split those into single rows.
    while buckets > FEW_BUCKETS and sample.count_windows(days, buckets) > MOST_WINDOWS:
        buckets //= 2
    return Windows(name, buckets)


def by_ranges(sample: Sample, name: str, is_whole_key: bool) -> Windows | None:
    """The widest ranges that are small enough, if new rows go to the last of them."""
    ids = [value for value in sample.values[name] if value is not None]
    span = max(ids, default=0) - min(ids, default=0)
    is_rising = sum(left <= right for left, right in pairwise(ids)) >= 0.7 * (len(ids) - 1)
    is_counter = is_whole_key and span <= 100 * max(sample.rows, SMALL_TABLE)
    if not is_rising and not is_counter:
        return None
    fitting = None
    for size in ROUND_SIZES:
        if size > max(span, SMALL_TABLE) or sample.typical_window(id // size for id in ids) > sample.ideal_window * 1.1:
            break
        fitting = size
    if not fitting or sample.count_windows(id // fitting for id in ids) > max(MOST_WINDOWS, sample.rows / 1000):
        return None
    return Windows(range_of=name, range_size=fitting)
