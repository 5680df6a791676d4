"""A board's subscore as players see it, so that they know why equal results have other ranks."""

import re
from functools import lru_cache
from typing import NamedTuple

from puzzlery._base.formats import format_value
from puzzlery._base.languages import reworded
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.leaderboards import TieBreak
from puzzlery._rules.boards.results import NO_SUBSCORE, Result

_SOLE_NAME = re.compile(r"\s*(-?)\s*([A-Za-z_]\w*)\s*")
# A reported time may be too large to count in thousandths.
_LONGEST_EXACT_SECONDS = 1e9


class Subscore(NamedTuple):
    is_time: bool
    # Of the value that is shown. A designer writes `-time` only to turn the order round.
    lower_wins: bool

    @property
    def tie_break(self) -> TieBreak:
        if not self.lower_wins:
            return "higher"
        return "time" if self.is_time else "lower"

    def formatted(self, result: Result) -> str | None:
        if result.subscore == NO_SUBSCORE:
            return None
        value = result.subscore if self.lower_wins else -result.subscore
        return _stopwatch(value) if self.is_time else format_value("%@", tidy(value))


@lru_cache(maxsize=256)
def subscore_of(subscore_exp: str, *, lower_is_better: bool) -> Subscore:
    sole = _SOLE_NAME.fullmatch(subscore_exp)
    sign, name = sole.groups() if sole else ("", "")
    return Subscore(is_time=name == "time", lower_wins=lower_is_better != bool(sign))


@lru_cache(maxsize=4_096)
def _stopwatch(seconds: float) -> str:
    """With thousandths, as the site's clock counts, so that times that differ never look alike."""
    if seconds.is_integer() or not 0 < seconds < _LONGEST_EXACT_SECONDS:
        return format_value("[time]", seconds)
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    clock = format_value("[time]", whole)
    decimal_mark = reworded(format_value("%.", 0), lambda zero: zero.strip("0"))
    return reworded(decimal_mark, lambda mark: f"{clock}{mark}{thousandths:03}")
