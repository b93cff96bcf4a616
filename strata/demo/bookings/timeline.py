"""What a demo source remembers about its days, and which days a request adds to them."""

import datetime
import json
from dataclasses import dataclass
from itertools import groupby

from strata.errors import Refused

DEFAULT_SEED = 1
DEFAULT_SCALE = 1.0
DEFAULT_START = datetime.date(2025, 10, 1)
FIRST_DAYS = 14
BOOKINGS_A_DAY = 300

# A flight_id is an integer made of a day and a route number, which bounds both the days and the scale.
MAX_DAYS = 20_000
MAX_SCALE = 1_000
MAX_BOOKINGS_A_CALL = 30_000_000
# Leaves room in the six characters of a book_ref.
MAX_BOOKINGS = 1_000_000_000
START_YEARS = range(1970, 3000)


@dataclass(frozen=True)
class Timeline:
    """All that the demo's rows depend on. `scales` has one entry for each day since `start`."""

    seed: int
    start: datetime.date
    scales: tuple[float, ...]

    def to_json(self) -> str:
        runs = [{"scale": scale, "days": len(list(days))} for scale, days in groupby(self.scales)]
        return json.dumps({"seed": self.seed, "start": self.start.isoformat(), "runs": runs})

    @classmethod
    def from_json(cls, text: str) -> "Timeline":
        try:
            saved = json.loads(text)
            scales = tuple(float(run["scale"]) for run in saved["runs"] for _ in range(run["days"]))
            return cls(saved["seed"], datetime.date.fromisoformat(saved["start"]), scales)
        except (ValueError, KeyError, TypeError):
            raise Refused(
                f"The demo source's record of its days is damaged: {text!r}\nStart afresh with an empty source."
            ) from None


@dataclass(frozen=True)
class Step:
    """The days of a timeline from number `first_day` on, which the source does not hold yet."""

    timeline: Timeline
    first_day: int

    @property
    def first_date(self) -> datetime.date:
        return self.timeline.start + datetime.timedelta(self.first_day)

    @property
    def last_date(self) -> datetime.date:
        return self.timeline.start + datetime.timedelta(len(self.timeline.scales) - 1)


@dataclass(frozen=True)
class Request:
    """What the user asked for. None stands for what the source remembers, or else the default."""

    days: int | None
    scale: float | None
    seed: int | None
    start: datetime.date | None

    def __post_init__(self) -> None:
        if self.days is not None and not 1 <= self.days <= MAX_DAYS:
            raise Refused(f"Cannot generate {self.days} days. Ask for 1 to {MAX_DAYS:,}.")
        if self.scale is not None and not 0 < self.scale <= MAX_SCALE:
            raise Refused(
                f"Cannot generate at scale {self.scale:g}. Ask for more than 0 and at most {MAX_SCALE:,}; "
                f"1 is about {BOOKINGS_A_DAY} bookings a day."
            )
        if self.start is not None and self.start.year not in START_YEARS:
            raise Refused(f"Cannot start on {self.start}. Choose a year from {START_YEARS[0]} to {START_YEARS[-1]}.")

    def after(self, past: Timeline | None) -> Step:
        """The step that follows `past`, which is None for an empty source."""
        if past is None:
            past = Timeline(DEFAULT_SEED if self.seed is None else self.seed, self.start or DEFAULT_START, ())
        for name, asked, remembered in (("seed", self.seed, past.seed), ("start", self.start, past.start)):
            if asked is not None and asked != remembered:
                raise Refused(
                    f"The demo source was generated with {name} {remembered}, so it cannot go on with {name} {asked}.\n"
                    f"Leave the {name} out, or start afresh with an empty source and warehouse."
                )
        days = self.days or (1 if past.scales else FIRST_DAYS)
        scale = float(self.scale or (past.scales[-1] if past.scales else DEFAULT_SCALE))
        if (bookings := days * scale * BOOKINGS_A_DAY) > MAX_BOOKINGS_A_CALL:
            raise Refused(
                f"{days:,} days at scale {scale:g} are about {bookings:,.0f} bookings, and one call makes at most "
                f"{MAX_BOOKINGS_A_CALL:,}. Ask for fewer days or a smaller scale."
            )
        scales = past.scales + (scale,) * days
        if len(scales) > MAX_DAYS or sum(scales) * BOOKINGS_A_DAY > MAX_BOOKINGS:
            raise Refused(
                f"A demo source holds at most {MAX_DAYS:,} days and {MAX_BOOKINGS:,} bookings. "
                "Ask for less, or start afresh with an empty source and warehouse."
            )
        return Step(Timeline(past.seed, past.start, scales), first_day=len(past.scales))
