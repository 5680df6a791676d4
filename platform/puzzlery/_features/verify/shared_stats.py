"""Replaying puzzles' and the site's stats, which take plays in commit order."""

from collections import Counter, defaultdict

import puzzlery_expr as expr
from puzzlery._base.numbers import bounded, tidy
from puzzlery._features.verify import store
from puzzlery._features.verify.findings import Audit, Cause, nearly
from puzzlery._features.verify.formulas import site_stat_after, stat_after
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._features.verify.totals import Totals, stats_of
from puzzlery._rules.content.sections import PUZZLE_STATS, SITE_STATS


class PuzzleStats:
    def __init__(self, history: History) -> None:
        self._history = history
        self._completions: Counter[int] = Counter()
        self._totals: dict[int, Totals] = defaultdict(Totals)

    async def add(self, play: Play, case: Case) -> None:
        totals = self._totals[play.puzzle.id]
        if play.row["voided"]:
            totals.is_recomputed = True
            return
        self._completions[play.puzzle.id] += 1
        seconds = play.seconds_since_open if play.is_daily else expr.UNDEFINED
        counted = await stats_of(self._history, play, case, PUZZLE_STATS, totals)
        for (name, stat, reads), under, backfilled in counted:
            if reads.among(under.gone):
                totals.wiped.add(name)
                totals.put(name, play.receipt.completion.puzzle_stats.get(name))
                if backfilled:
                    totals.excuses[name] = Cause.WIPED
            else:
                scope = {**under.scope, "wallClockComplete": seconds}
                totals.put(name, stat_after(stat, totals.values.get(name), scope, under.scope))

    async def check(self, audit: Audit) -> None:
        async for puzzle_id, count, stats in self._history.snapshot.rows(store.PUZZLE_STATS):
            owner, expected = f"puzzle {puzzle_id}", self._completions[puzzle_id]
            with audit.waiting(self._history.is_waiting(puzzle_id=puzzle_id)):
                if count or expected:
                    audit.compare("puzzle stats", "completions", owner, count, expected)
                self._totals.get(puzzle_id, Totals()).check(
                    audit, "puzzle stats", owner, stats or {}
                )


class SiteStats:
    def __init__(self, history: History) -> None:
        self._history = history
        self.all_time = Totals()
        self._goals: dict[str, Totals] = defaultdict(Totals)

    async def add(self, play: Play, case: Case) -> None:
        totals = self.all_time
        if play.row["voided"] or play.puzzle.voided:
            totals.is_recomputed = True
            return
        counted = await stats_of(self._history, play, case, SITE_STATS, totals)
        for (name, stat, reads), under, backfilled in counted:
            before = float(totals.values.get(name, 0))
            if reads.among(under.gone):
                totals.wiped.add(name)
                if backfilled:
                    totals.excuses[name] = Cause.WIPED
                added = (
                    a.amount for a in play.receipt.added if a.stable_id == name and not a.during
                )
                after = before + next(added, 0)
            else:
                total = site_stat_after(stat, totals.values.get(name), under.scope)
                if total is None:
                    continue
                after = total
            totals.put(name, bounded(after))
            for run in case.runs:
                if run.event.goal and run.event.goal.site_stat_stable_id == name:
                    goal = self._goals[run.id]
                    goal.put(name, bounded(goal.values.get(name, 0) + bounded(after - before)))

    async def check(self, audit: Audit) -> None:
        stored: dict[str, dict[str, float]] = defaultdict(dict)
        async for row in self._history.snapshot.rows(store.SITE_STATS):
            stored[row["during"]][row["stable_id"]] = tidy(row["value"])
        site = self.all_time
        for during in sorted({"", *stored, *self._goals}):
            values = (self._goals[during] if during else site).values
            found = stored[during]
            for name in sorted(found.keys() | values.keys()):
                value, expected = found.get(name), values.get(name)
                # A share is a difference of two totals, so it carries their rounding.
                if nearly(value or 0, expected or 0):
                    value = expected
                owner = f"the event {during}" if during else "the site"
                excuse, wiped = site.excuse(name), name in site.wiped
                audit.compare(
                    "site stats", name, owner, value, expected, excuse=excuse, wiped=wiped
                )
