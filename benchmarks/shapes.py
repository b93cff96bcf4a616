"""The source table `items` in several shapes, and what happens to it in a day."""

from dataclasses import dataclass

DAYS = 900
USUAL = {
    "id": ("bigint", "n"),
    "created_at": ("timestamptz", "timestamptz '2023-01-01 00:00+00' + n * interval '1 day' / {per_day}"),
    "customer_id": ("integer", "n * 7919 % 100003"),
    "status": ("text", "(array['new', 'paid', 'shipped', 'returned'])[1 + n % 4]"),
    "amount": ("numeric(10, 2)", "n * 31 % 100000 / 100.0"),
    "is_gift": ("boolean", "n % 11 = 0"),
    "note": ("text", "left(md5(n::text), 20)"),
}
SHAPES = {
    "usual": USUAL,
    "wide": USUAL | {f"extra_{i}": ("integer", f"n * {i} % 1009") for i in range(93)},
    "long-text": USUAL
    | {"note": ("text", "(select string_agg(md5((n + i)::text), '') from generate_series(1, 320) as i)")},
    "uuid": {name: column for name, column in USUAL.items() if name != "created_at"}
    | {"id": ("uuid", "md5(n::text)::uuid")},
    "one-day": USUAL | {"created_at": ("timestamptz", "timestamptz '2023-01-01 12:00+00'")},
}
# Of each kind of day: edits in the last week, deletes in the last week, edits anywhere, deletes anywhere.
DAY_KINDS = {"usual": (2000, 200, 20, 5), "scattered": (0, 0, 1000, 0), "everything": None}
CHECKSUM = "select count(*), sum(amount), sum(amount * customer_id), sum(length(note)) from {}"


@dataclass
class Items:
    columns: dict[str, tuple[str, str]]
    rows: int
    day_kind: str
    days_added: int = 0

    @property
    def per_day(self) -> int:
        return max(self.rows // DAYS, 1)

    def create(self) -> str:
        columns = ", ".join(f"{name} {type} not null" for name, (type, _) in self.columns.items())
        return f"create table items ({columns}); {self.insert(0, self.rows)}; alter table items add primary key (id)"

    def insert(self, start: int, end: int) -> str:
        values = ", ".join(value.format(per_day=self.per_day) for _, value in self.columns.values())
        return f"insert into items select {values} from generate_series({start}::bigint, {end - 1}) as n"

    def next_day(self) -> str:
        end = self.rows + self.days_added * self.per_day
        self.days_added += 1
        changes = ["update items set amount = amount + 1"]
        if counts := DAY_KINDS[self.day_kind]:
            week = 7 * self.per_day
            # A small table's week has too few rows for all the edits.
            spans = [(min(count, count * week // 20_000), week) for count in counts[:2]] + [
                (count, end) for count in counts[2:]
            ]
            changes = [
                f"{action} where id in (select {self.columns['id'][1]} from ("
                f"select {end} - 1 - floor(random() * {span})::bigint from generate_series(1, {count})) as picks (n))"
                for action, (count, span) in zip([*changes, "delete from items"] * 2, spans, strict=True)
            ]
        return "; ".join([f"select setseed(1.0 / {self.days_added})", *changes, self.insert(end, end + self.per_day)])
