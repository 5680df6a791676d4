"""Replaying one player's stats and personal bests."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from asyncpg import Record

from puzzlery._base.numbers import LARGEST, tidy
from puzzlery._base.wire.common import Number
from puzzlery._features.verify.dependencies import Reads
from puzzlery._features.verify.findings import Audit, Cause
from puzzlery._features.verify.formulas import post_to, stat_after
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._features.verify.totals import Totals, stats_of
from puzzlery._rules.content.sections import PLAYER_STATS
from puzzlery._rules.fold.records import RecordKey

# A value, and its text.
_Mark = tuple[Number, str | None]


@dataclass(slots=True)
class Replayed:
    """A player's record in one game."""

    played: int = 0
    seconds: float = 0
    totals: Totals = field(default_factory=Totals)
    # The lowest and the highest.
    extremes: dict[str, tuple[_Mark, _Mark]] = field(default_factory=dict)
    wiped_extremes: set[str] = field(default_factory=set)
    # Of `points` and of solved plays' `time`, the sum and the count.
    sums: dict[str, list[float]] = field(default_factory=dict)

    def mark(self, name: str, value: Number, text: str | None = None) -> None:
        mark = value, text
        lowest, highest = self.extremes.setdefault(name, (mark, mark))
        if value < lowest[0]:
            self.extremes[name] = mark, highest
        elif value > highest[0]:
            self.extremes[name] = lowest, mark


class Records:
    def __init__(self, history: History, player: Record) -> None:
        self._history = history
        self._player = player
        self._by_key: dict[RecordKey, Replayed] = defaultdict(Replayed)

    def of(self, case: Case) -> Replayed:
        return self._by_key[case.rules.record_key]

    async def add(self, play: Play, case: Case) -> None:
        record = self.of(case)
        record.totals.is_recomputed |= self._player["recomputed_through"] > 0
        await self._add_stats(play, case, record.totals)
        scope = case.deeds
        record.played += 1
        record.seconds = min(record.seconds + max(scope.get("time", 0), 0), LARGEST)
        for name in scope.keys() & ({"points", "time"} if play.row["solved"] else {"points"}):
            total, count = record.sums.get(name, (0.0, 0))
            record.sums[name] = [total + min(max(scope[name], -1e290), 1e290), count + 1]
        if play.puzzle.voided:
            return
        own = case.rules.resolved.bests_prefix
        for name, board, reads in case.rules.boards_with_bests:
            if reads.among(case.gone):
                record.wiped_extremes.add(own + name)
            elif post := post_to(board, case.scope):
                record.mark(own + name, post[0], post[2])
        for name in ("points", "time") if play.row["solved"] else ("points",):
            if name in scope:
                record.mark(own + name, scope[name])

    def check(self, audit: Audit, rows: Iterable[Record]) -> None:
        stored = {RecordKey(row["game"], row["variant"]): row for row in rows}
        owner = f"player {self._player['id']}"
        for key in sorted(stored.keys() | self._by_key.keys()):
            record, row, game = self._by_key[key], stored.get(key), "/".join(filter(None, key))
            if row is None:
                audit.compare("player stats", f"{game} played", owner, None, record.played or None)
                continue
            totals = record.totals
            audit.compare("player stats", f"{game} played", owner, row["played"], record.played)
            audit.compare("player stats", f"{game} seconds", owner, row["seconds"], record.seconds)
            audit.compare("player stats", f"{game} averages", owner, row["sums"], record.sums)
            totals.check(audit, "player stats", owner, row["stats"], prefix=f"{game} ")
            _check_extremes(audit, game, owner, record, row["extremes"])

    async def _add_stats(self, play: Play, case: Case, totals: Totals) -> None:
        before = dict(totals.values)
        counted = await stats_of(self._history, play, case, PLAYER_STATS, totals)
        for (name, stat, reads), under, backfilled in counted:
            scope = {**under.given, "deeds": under.scope, "uas": before}
            if reads.has_other_stats:
                self._inherit_doubts(name, reads, totals, by_0_1=under.by_0_1)
                by_symbol = {key.symbol: each.totals.values for key, each in self._by_key.items()}
                scope = by_symbol | {case.rules.record_key.symbol: before} | scope
            if reads.among(under.gone, "deeds"):
                totals.wiped.add(name)
                totals.put(name, play.receipt.completion.user_stats.get(name))
                if backfilled:
                    totals.excuses[name] = Cause.WIPED
            else:
                totals.put(name, stat_after(stat, before.get(name), scope, under.scope))

    def _inherit_doubts(self, name: str, reads: Reads, totals: Totals, *, by_0_1: bool) -> None:
        """From the other stats that this one reads."""
        for key, other in self._by_key.items():
            theirs = other.totals
            for owner in (key.symbol, "uas") if theirs is totals else (key.symbol,):
                if not reads.reaches(owner):
                    continue
                if reads.among(theirs.wiped, owner):
                    totals.wiped.add(name)
                if by_0_1 or reads.among(theirs.rebuilt, owner):
                    totals.excuses[name] = Cause.BACKFILLED
                for read in reads.among(theirs.excuses, owner):
                    totals.excuses[name] = theirs.excuses[read]


def _check_extremes(audit: Audit, game: str, owner: str, record: Replayed, stored: Any) -> None:
    if not isinstance(stored, dict):
        audit.differ("player stats", f"{game} bests of {owner}", stored, record.extremes)
        return
    for name in sorted({*stored, *record.extremes, *record.wiped_extremes}):
        title, marks = f"{game} best {name}", record.extremes.get(name)
        if name in record.wiped_extremes:
            audit.pass_over("player stats", title, owner, Cause.WIPED)
            continue
        found, expected = _without_nulls(stored.get(name)), _without_nulls(marks)
        audit.compare("player stats", title, owner, found, expected)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_without_nulls(each) for each in value if each is not None]
    return tidy(value) if type(value) is float else value
