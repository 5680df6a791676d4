"""Replaying puzzles' and the site's stats, which take plays in commit order."""

from collections import Counter, defaultdict

from puzzlery._base.numbers import bounded, tidy
from puzzlery._features.verify import store
from puzzlery._features.verify.dependencies import reads_of
from puzzlery._features.verify.findings import Audit, Cause, nearly
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._features.verify.totals import Totals, stats_of
from puzzlery._rules.content.sections import PUZZLE_STATS, SITE_STATS
from puzzlery._rules.evaluation.effects import Priors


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
        opened = self._history.calendar.opens_at(play.row["date"])
        seconds = (play.row["finished_at"] - opened).total_seconds() if play.is_daily else None
        counted = await stats_of(self._history, play, case, PUZZLE_STATS, totals)
        for stat, under, backfilled in counted:
            name, reads = stat.stable_id, reads_of(stat)
            if reads.among(under.gone):
                totals.wiped.add(name)
                totals.put(name, play.receipt.completion.puzzle_stats.get(name))
                if backfilled:
                    totals.excuses[name] = Cause.WIPED
            else:
                priors = Priors(puzzle=totals.values, seconds_since_open=seconds)
                totals.values = under.evaluate(priors, puzzle_aggregate_stats=(stat,)).puzzle_stats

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
        for stat, under, backfilled in await stats_of(
            self._history, play, case, SITE_STATS, totals
        ):
            name, reads = stat.stable_id, reads_of(stat)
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
                effects = under.evaluate(Priors(site=totals.values), site_stats=(stat,))
                if name not in effects.site_stats:
                    continue
                after = effects.site_stats[name]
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
