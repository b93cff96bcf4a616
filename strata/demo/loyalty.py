"""The demo loyalty programme: an API that is polled once for each call, and has changed its recent records since."""

import json
import random
import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any

from strata import settings
from strata.payloads import queue
from strata.payloads.batches import ensure_tables, land_records
from strata.payloads.entities import Entity, read_entities
from strata.payloads.writing import transaction
from strata.warehouse import sql_value

MARK = "demo "
FOUNDERS = 40
EACH_DAY = {"members": 5, "recharges": 20, "payments": 40}
# A record changes at most this many days after its own, so a poll goes as far back.
LOOKBACK = 3
FIRST_NAMES = ["Ana", "Björn", "Chen", "Dara", "Emeka", "Farah", "Goran", "Hana", "Ivan", "Júlia"]
LAST_NAMES = ["Adler", "Costa", "Ito", "Kowalski", "Mensah", "Novak", "O'Neill", "Rao", "Silva", "Weber"]
TIERS = ["basic", "silver", "gold"]


@dataclass(frozen=True)
class Programme:
    """The API after its first `days`. Each batch keeps this in audit.landings.source, for the next to go on from."""

    start: str
    seed: int
    scale: float
    days: int = 0

    def each_day(self, entity: str) -> int:
        return max(1, round(EACH_DAY[entity] * self.scale))

    def members_by(self, day: int) -> int:
        return FOUNDERS + (day + 1) * self.each_day("members")

    def midnight(self, day: int) -> datetime:
        return datetime.fromisoformat(self.start).replace(tzinfo=UTC) + timedelta(days=day)

    def members(self) -> Iterator[dict[str, Any]]:
        dice = random.Random(f"{self.seed} members")
        for number in range(1, self.members_by(self.days - 1) + 1):
            age = self.days - max(0, (number - FOUNDERS - 1) // self.each_day("members"))
            name = f"{dice.choice(FIRST_NAMES)} {dice.choice(LAST_NAMES)}"
            days_to_a_tier, days_to_leave = dice.randint(5, 60), dice.randint(10, 100)
            if number % 4 or age < days_to_leave:
                yield {"id": number, "name": name, "tier": TIERS[min(2, age // days_to_a_tier)]}

    def transfers(self, entity: str, first_day: int) -> Iterator[dict[str, Any]]:
        for day in range(first_day, self.days):
            dice = random.Random(f"{self.seed} {entity} {day}")
            for number in range(self.each_day(entity)):
                cents = dice.randint(1, 20) * 1000 if entity == "recharges" else dice.randint(100, 6000)
                record = {
                    "id": day * self.each_day(entity) + number + 1,
                    "member_id": dice.randint(1, self.members_by(day)),
                    "amount": cents / 100,
                    "paid_at": (self.midnight(day) + timedelta(seconds=dice.randrange(86400))).isoformat(),
                    "channel": dice.choice(["app", "web", "desk"]),
                }
                fate, days_to_it = dice.random(), dice.randint(1, LOOKBACK)
                if day + days_to_it >= self.days or fate > 0.15:
                    yield record
                elif fate > 0.1:
                    yield record | {"amount": (cents + 500) / 100}
                elif fate > 0.05 or entity == "payments":
                    yield record | {"is_delete": 1}


def generate(first_day: date, last_day: date, scale: float | None, seed: int | None) -> int | None:
    """Land a batch of each entity, and return the number of records. None if the warehouse is not the demo's."""
    entities = [entity for name, entity in read_entities().items() if name in EACH_DAY]
    sources = [sources_of(entity) for entity in entities]
    are_invented = all((source or "").startswith(MARK) for landed in sources for source in landed)
    if not entities or not are_invented or holds_another_source(entities[0]):
        return None

    records = 0
    for entity, landed in zip(entities, sources, strict=True):
        if landed:
            before = Programme(**json.loads(landed[-1].removeprefix(MARK)))
        else:
            before = Programme(first_day.isoformat(), 1 if seed is None else seed, scale or 1)
        api = replace(before, days=before.days + (last_day - first_day).days + 1)
        name, since = entity.ods.name, max(0, before.days - LOOKBACK)
        start, end = (api.midnight(since), api.midnight(api.days)) if entity.snapshot_mode == "window" else (None, None)
        batch = queue.Batch(str(uuid.uuid4()), start, end, source=MARK + json.dumps(asdict(api)))
        records += land_records(
            entity, batch, api.members() if name == "members" else api.transfers(name, since)
        ).records
    return records


def sources_of(entity: Entity) -> list[str]:
    ensure_tables(entity)
    with transaction(entity) as warehouse:
        landed = warehouse.query(f"select source from {queue.landings(entity)} order by load_ts")
    return [landing["source"] for landing in landed]


def holds_another_source(entity: Entity) -> bool:
    """A real warehouse looks like the demo's to a command that is run without STRATA_SOURCE_HOST."""
    demo = sql_value(str(settings.source() or "the demo"))
    others = f"select 1 from {entity.audit('landings')} where source <> {demo} and source not like '{MARK}%' limit 1"
    with transaction(entity) as warehouse:
        return bool(warehouse.query(others))
