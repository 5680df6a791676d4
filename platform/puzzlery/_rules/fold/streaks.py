"""A streak is consecutive dates with a solved daily. It is derived, so it needs no resetting."""

import datetime as dt
from collections.abc import Collection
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

    A bridged date ends no streak, and adds to one only if it was solved.
    """
    run_ending: dict[dt.date, int] = {}
    for date in sorted({*solved, *bridged}):
        run_ending[date] = run_ending.get(date - _DAY, 0) + (date in solved)
    current = run_ending.get(today) or (0 if lost_today else run_ending.get(today - _DAY, 0))
    return Streaks(current, max(run_ending.values(), default=0))
