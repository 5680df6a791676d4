"""A board, its period, and how a new result changes a player's entry."""

import calendar
import datetime as dt
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from puzzlery._base.languages import refreshed
from puzzlery._base.numbers import LARGEST, tidy
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.leaderboards import Rotation
from puzzlery._rules.content.structs import Leaderboard

NO_SUBSCORE = LARGEST


class Result(NamedTuple):
    """Signed so that the lesser result is the better one, on every board."""

    score: float
    subscore: float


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


@dataclass(frozen=True, slots=True)
class Board:
    id: int
    stable_id: str
    period: Period
    lower_is_better: bool
    score_technique: str | None
    display_name: str
    format_string: str
    # Its entries in view, and how many of those its ranges have yet to count.
    size: int
    uncounted: int = 0

    def in_words_of(self, config: Leaderboard | None) -> "Board":
        """With the config's translations of the English that the board has stored."""
        if config is None:
            return self
        name = refreshed(self.display_name, config.display_name)
        format_string = refreshed(self.format_string, config.format_string)
        return replace(self, display_name=name, format_string=format_string)

    def result(self, value: Number, subscore: Number | None) -> Result:
        sign = 1.0 if self.lower_is_better else -1.0
        return Result(sign * value, NO_SUBSCORE if subscore is None else sign * subscore)

    def value(self, result: Result) -> Number:
        return tidy(result.score if self.lower_is_better else -result.score)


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


def board_key(config: Leaderboard, date: dt.date) -> tuple[str, Period]:
    """What tells apart the board that a result of this date goes on."""
    return config.stable_id, Period.of(config.rotation, date)
