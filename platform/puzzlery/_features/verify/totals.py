"""Stats as a replay builds them, with what makes each one doubtful."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlery._base.numbers import is_finite
from puzzlery._base.wire.common import Number
from puzzlery._features.verify.findings import Audit, Cause, Kind, nearly
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._rules.content.structs import AggregateStat


@dataclass(slots=True)
class Totals:
    values: dict[str, Number] = field(default_factory=dict)
    # At some play a deed was gone, so the value was taken from the receipt.
    wiped: set[str] = field(default_factory=set)
    # Why the stored value may rightly be another.
    excuses: dict[str, Cause] = field(default_factory=dict)
    # Not a plain sum, so the order of plays matters and one cannot simply be taken out.
    ordered: set[str] = field(default_factory=set)
    # What has counted plays out of their order, or taken some out again.
    reordered: Cause | None = None
    # By a backfill, so whatever read it at the time saw another value.
    rebuilt: set[str] = field(default_factory=set)

    def put(self, name: str, value: Number | None) -> None:
        if value is None:
            self.values.pop(name, None)
        else:
            self.values[name] = value

    def excuse(self, name: str) -> Cause | None:
        is_plain = name not in self.ordered and name not in self.wiped
        return self.excuses.get(name) or (None if is_plain else self.reordered)

    def check(self, audit: Audit, kind: Kind, owner: str, stored: Any, prefix: str = "") -> None:
        if not isinstance(stored, Mapping):
            audit.differ(kind, f"stats of {owner}", stored, self.values)
            return
        for name in sorted({*stored, *self.values}):
            found, expected = stored.get(name), self.values.get(name)
            if self.reordered and is_finite(found or 0) and nearly(found or 0, expected or 0):
                found = expected
            excuse, wiped = self.excuse(name), name in self.wiped
            audit.compare(kind, prefix + name, owner, found, expected, excuse=excuse, wiped=wiped)


class Counted(NamedTuple):
    stat: AggregateStat
    case: Case
    backfilled: bool


async def stats_of(
    history: History, play: Play, case: Case, section: str, totals: Totals
) -> list[Counted]:
    """Those of a section that the play counts toward now, each by the rule that last counted it."""

    def listed(under: Case) -> tuple[AggregateStat, ...]:
        rules = under.rules.augmentations
        is_players = section == "userAggregateStats"
        return rules.user_aggregate_stats if is_players else rules.puzzle_aggregate_stats

    newer, unsettled = await history.backfilled(play, section)
    totals.excuses |= dict.fromkeys(unsettled, Cause.BACKFILLING)
    totals.rebuilt |= newer.keys()
    own = [Counted(stat, case, False) for stat in listed(case) if stat.stable_id not in newer]
    rebuilt = [
        Counted(stat, under, True)
        for stable_id, under in newer.items()
        for stat in listed(under)
        if stat.stable_id == stable_id
    ]
    return own + rebuilt
