"""A board's period, and how a new result changes a player's entry."""

import calendar
import datetime as dt
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from puzzlery._base.numbers import LARGEST, tidy
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.leaderboards import Rotation

NO_SUBSCORE = LARGEST


class Result(NamedTuple):
    """Signed so that the lesser result is the better one, on every board."""

    score: float
    subscore: float

    @classmethod
    def of(cls, value: Number, subscore: Number | None, lower_is_better: bool) -> "Result":
        sign = 1.0 if lower_is_better else -1.0
        return cls(sign * value, NO_SUBSCORE if subscore is None else sign * subscore)

    def value(self, lower_is_better: bool) -> Number:
        return tidy(self.score if lower_is_better else -self.score)


class Period(NamedTuple):
    rotation: Rotation
    starts: dt.date

    @classmethod
    @lru_cache(maxsize=1_024)
    def of(cls, rotation: Rotation | None, date: dt.date) -> "Period":
        match rotation:
            case "Weekly":
                return cls(rotation, date - dt.timedelta(days=date.weekday()))
            case "Monthly":
                return cls(rotation, date.replace(day=1))
            case "AllTime":
                return cls(rotation, dt.date.min)
            case _:
                return cls("Daily", date)

    @property
    def ends(self) -> dt.date:
        """Its last day."""
        match self.rotation:
            case "Weekly":
                return self.starts + dt.timedelta(days=6)
            case "Monthly":
                return self.starts.replace(day=calendar.monthrange(*self.starts.timetuple()[:2])[1])
            case "AllTime":
                return dt.date.max
            case _:
                return self.starts


def next_result(
    technique: str | None, entry: Result | None, day_best: Result | None, posted: Result
) -> Result:
    """The entry after a post. Raises OverflowError if a sum would not be finite."""
    if entry is None:
        return posted
    if technique is None:
        return min(entry, posted)
    if technique == "AggregateOfAll" or day_best is None:
        return _total(entry, posted)
    return _total(entry, posted, less=day_best) if posted < day_best else entry


def _total(entry: Result, more: Result, less: Result | None = None) -> Result:
    taken = less or Result(0.0, NO_SUBSCORE)
    subscores = [part for part in (entry.subscore, more.subscore) if part != NO_SUBSCORE]
    if subscores and taken.subscore != NO_SUBSCORE:
        subscores.append(-taken.subscore)
    score = _sum([entry.score, more.score, -taken.score])
    return Result(score, _sum(subscores) if subscores else NO_SUBSCORE)


def _sum(parts: list[float]) -> float:
    # In decimal, so that 0.1 + 0.2 ties with 0.3, as it does on the page.
    total = float(sum(Decimal(repr(part)) for part in parts))
    if abs(total) > LARGEST:
        raise OverflowError
    return total
