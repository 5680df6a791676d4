"""Checking the `$player` and `$today` that each of one player's receipts records."""

import datetime as dt
from collections import defaultdict
from typing import Any

from puzzlery._features.verify.findings import Audit, Cause
from puzzlery._features.verify.history import Case, Play
from puzzlery._features.verify.recognition import bests_of
from puzzlery._features.verify.records import Replayed
from puzzlery._rules.content.names import scope_name


class Contexts:
    def __init__(self) -> None:
        self._dailies: dict[dt.date, list[Play]] = defaultdict(list)

    def check_play(
        self, audit: Audit, play: Play, case: Case, record: Replayed, streak: int
    ) -> None:
        """`record` has not counted the play yet."""
        day = self._dailies[play.row["date"]]
        if play.is_daily:
            day.append(play)
        if not (recorded := play.receipt.context):
            return
        expected = {
            "$player": {
                "played": record.played,
                "stats": _under_both_names(record.totals.values),
                "best": bests_of(case, record),
                "average": {name: total / count for name, (total, count) in record.sums.items()},
                "streak": streak if play.is_daily else 0,
            },
            "$today": {
                "games": _under_both_names(
                    {each.puzzle.game: each.row["deeds"] for each in day if not each.puzzle.voided}
                ),
                "solved": len({each.puzzle.game for each in day if each.row["solved"]}),
                # How many games there were is a fact of the play's own time.
                "offered": recorded.get("$today", {}).get("offered"),
            },
        }
        doubt = Cause.WIPED if record.totals.wiped or record.wiped_extremes else None
        for name, stored in recorded.items():
            due = _as_far_as(stored, expected.get(name))
            audit.compare("contexts", name, str(play), stored, due, excuse=doubt)


def _under_both_names(values: dict[str, Any]) -> dict[str, Any]:
    return {scope_name(name): value for name, value in values.items()} | values


def _as_far_as(stored: Any, whole: Any) -> Any:
    """A receipt records only the parts that its rules read."""
    if isinstance(stored, dict) and isinstance(whole, dict):
        return {name: _as_far_as(stored[name], whole.get(name)) for name in stored}
    return whole
