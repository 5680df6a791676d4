"""A stored board, for one period."""

import datetime as dt
from dataclasses import dataclass, replace

from puzzlery._base.languages import refreshed
from puzzlery._base.wire.common import Number
from puzzlery._rules.boards.results import Period, Result
from puzzlery._rules.content.structs import Leaderboard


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
        return Result.of(value, subscore, self.lower_is_better)

    def value(self, result: Result) -> Number:
        return result.value(self.lower_is_better)


def board_key(config: Leaderboard, date: dt.date) -> tuple[str, Period]:
    """What tells apart the board that a result of this date goes on."""
    return config.stable_id, Period.of(config.rotation, date)
