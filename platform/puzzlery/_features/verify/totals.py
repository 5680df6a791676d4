"""Stats as a replay builds them, with what makes each one doubtful."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from puzzlery._base.wire.common import Number
from puzzlery._features.verify.findings import Audit, Cause, Kind
from puzzlery._features.verify.history import Case, Counted, History, Play, counted
from puzzlery._rules.content.sections import Section


@dataclass(slots=True)
class Totals:
    values: dict[str, Number] = field(default_factory=dict)
    # At some play a deed was gone, so the value was taken from the receipt.
    wiped: set[str] = field(default_factory=set)
    # Why the stored value may rightly be another.
    excuses: dict[str, Cause] = field(default_factory=dict)
    # A merge, a void or a backfill came later, so receipts may be out of date.
    is_recomputed: bool = False
    # By a backfill of release 0.1, so whatever read it at the time saw another value.
    rebuilt: set[str] = field(default_factory=set)

    def put(self, name: str, value: Number | None) -> None:
        if value is None:
            self.values.pop(name, None)
        else:
            self.values[name] = value

    def excuse(self, name: str) -> Cause | None:
        is_unknown = self.is_recomputed and name in self.wiped
        return self.excuses.get(name) or (Cause.WIPED if is_unknown else None)

    def check(self, audit: Audit, kind: Kind, owner: str, stored: Any, prefix: str = "") -> None:
        if not isinstance(stored, Mapping):
            audit.differ(kind, f"stats of {owner}", stored, self.values)
            return
        for name in sorted({*stored, *self.values}):
            found, expected = stored.get(name), self.values.get(name)
            excuse, wiped = self.excuse(name), name in self.wiped
            audit.compare(kind, prefix + name, owner, found, expected, excuse=excuse, wiped=wiped)


async def stats_of(
    history: History, play: Play, case: Case, section: Section, totals: Totals
) -> list[Counted]:
    """The rules that count, noting in `totals` what backfills have done."""
    newer, unsettled = await history.backfilled(play, section.name)
    if newer or unsettled:
        totals.excuses |= dict.fromkeys(unsettled, Cause.BACKFILLING)
        totals.rebuilt |= {name for name, under in newer.items() if under.by_0_1}
        totals.is_recomputed |= bool(newer)
    return counted(case, section, newer)
