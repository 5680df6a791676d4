"""A streak is consecutive dates with a solved daily. It is derived, so it needs no resetting."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

_DAY = dt.timedelta(days=1)


class Streaks(NamedTuple):
    current: int
    best: int


def streaks(
    solved: Collection[dt.date],
    today: dt.date,
    *,
    lost_today: bool,
    bridged: Collection[dt.date] = (),
) -> Streaks:
    """Today ends a streak only once it is lost: until then there is still time.

    A bridged date had nothing to play, or its puzzle was voided. It ends no streak, and adds to
    one only if it was solved.
    """
    run_ending: dict[dt.date, int] = {}
    for date in sorted({*solved, *bridged}):
        run_ending[date] = run_ending.get(date - _DAY, 0) + (date in solved)
    current = run_ending.get(today) or (0 if lost_today else run_ending.get(today - _DAY, 0))
    return Streaks(current, max(run_ending.values(), default=0))


@dataclass(slots=True)
class StreakDays:
    """The days that a streak can run through, as far as they have been loaded or folded."""

    # By player, game and date.
    solved: set[tuple[int, str, dt.date]] = field(default_factory=set)
    # By game and date.
    bridged: set[tuple[str, dt.date]] = field(default_factory=set)
    # By player, game and date: the length of the streak that ends there, where it is known.
    marks: dict[tuple[int, str, dt.date], int] = field(default_factory=dict)

    def runs_through(self, player_id: int, game: str, day: dt.date) -> bool:
        return (player_id, game, day) in self.solved or (game, day) in self.bridged

    def ending(self, player_id: int, game: str, day: dt.date) -> int:
        length = 0
        while (key := (player_id, game, day)) not in self.marks:
            if not (won := key in self.solved) and (game, day) not in self.bridged:
                return length
            length, day = length + won, day - _DAY
        return length + self.marks[key]
