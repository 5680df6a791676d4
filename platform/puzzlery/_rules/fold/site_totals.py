"""Totals over all players, for all time and for each run of an event that has a goal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from puzzlery._base.numbers import bounded
from puzzlery._base.wire.common import Number
from puzzlery._rules.content.events import Run

ALL_TIME = ""


class TotalKey(NamedTuple):
    stable_id: str
    # ALL_TIME, or a run's id.
    during: str = ALL_TIME


class Addition(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    stable_id: str
    amount: Number
    during: str = ALL_TIME


def goal_keys(runs: Iterable[Run]) -> list[TotalKey]:
    return [TotalKey(run.event.goal.site_stat_stable_id, run.id) for run in runs if run.event.goal]


class SiteTotals:
    def __init__(self, values: Mapping[TotalKey, Number] | None = None) -> None:
        self.values = dict(values or {})
        self.changed: set[TotalKey] = set()

    @property
    def all_time(self) -> dict[str, Number]:
        return {key.stable_id: v for key, v in self.values.items() if key.during == ALL_TIME}

    def update(self, totals: Mapping[str, Number], runs: Sequence[Run]) -> list[Addition]:
        """Takes one play's new totals, and gives each running goal its share."""
        additions = []
        for stable_id, total in totals.items():
            key = TotalKey(stable_id)
            amount = bounded(float(total) - self.values.get(key, 0))
            self._set(key, total)
            additions.append(Addition(stable_id, amount))
            for goal in (each for each in goal_keys(runs) if each.stable_id == stable_id):
                self.add(goal, amount)
                additions.append(Addition(stable_id, amount, goal.during))
        return [each for each in additions if each.amount]

    def add(self, key: TotalKey, amount: Number) -> None:
        self._set(key, bounded(float(self.values.get(key, 0)) + amount))

    def _set(self, key: TotalKey, value: Number) -> None:
        self.values[key] = value
        self.changed.add(key)
