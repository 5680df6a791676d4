"""Totals over all players, for all time and for each run of an event that has a goal."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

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
