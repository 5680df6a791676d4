"""Checking that one player has each badge and news item once."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from asyncpg import Record

from puzzlery._base.calendar import DAY
from puzzlery._base.wire.common import Number
from puzzlery._features.verify.dependencies import Reads
from puzzlery._features.verify.findings import Audit, Cause
from puzzlery._features.verify.formulas import is_met, story_of
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._features.verify.records import Replayed
from puzzlery._results.news.store import KEPT_FOR
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.sections import ACHIEVEMENTS, NEWS, NOTABLES
from puzzlery._rules.content.site import is_site_wide


class SiteThen(NamedTuple):
    """The site's stats just after a play, and why any of them is doubtful."""

    values: dict[str, Number]
    doubts: dict[str, Cause]


class Badges:
    def __init__(self, history: History, player: Record) -> None:
        self._history = history
        self._player = player
        self._earned: dict[str, int] = {}
        self._told: dict[str, list[int]] = defaultdict(list)
        self._doubts: dict[str, Cause] = {}

    async def add(self, play: Play, case: Case, record: Replayed, site: SiteThen) -> None:
        """`record` has counted the play."""
        seen = play.receipt.site_seen
        site = site if seen is None else SiteThen(seen, {})
        for (name, notable, reads), under, _ in await self._history.counted(play, case, NOTABLES):
            if name not in self._earned:
                doubt = Cause.WIPED if reads.among(under.gone) else None
                self._note(play, name, doubt, earned=is_met(notable.value_exp, under.scope))
        game = {
            "player": _by_scope_name(record.totals.values) | {"played": record.played},
            "everyone": _by_scope_name(site.values),
        }
        for (id_, each, reads), under, _ in await self._history.counted(play, case, ACHIEVEMENTS):
            name = id_ if is_site_wide(id_) else f"{play.puzzle.game}:{id_}"
            if name not in self._earned:
                deeds = {**under.scope, "won": play.row["solved"]}
                earned = is_met(each.unlock_exp, {**under.given, "round": deeds, "game": game})
                self._note(play, name, _doubt(reads, under, record, site), earned=earned)
        for badge in play.receipt.completion.notables:
            self._told[badge.name].append(play.row["play_id"])

    def _note(self, play: Play, name: str, doubt: Cause | None, *, earned: bool) -> None:
        if doubt:
            self._doubts.setdefault(name, doubt)
        if earned:
            self._earned[name] = play.row["play_id"]

    def check(self, audit: Audit, rows: Iterable[Record]) -> None:
        held, owner = {r["name"]: r["play_id"] for r in rows}, f"player {self._player['id']}"
        for name in sorted({*held, *self._earned, *self._told}):
            told, doubt = self._told[name], self._doubts.get(name)
            stored, expected = (_from(each.get(name)) for each in (held, self._earned))
            if len(told) > 1:
                audit.differ("badges", f"{name} of {owner}", f"awards in plays {told}", "one award")
            elif told and name not in held:
                audit.differ("badges", f"{name} of {owner}", None, _from(told[0]))
            else:
                wiped = doubt is Cause.WIPED
                audit.compare("badges", name, owner, stored, expected, excuse=doubt, wiped=wiped)


class News:
    def __init__(self, history: History, player: Record, rows: Iterable[Record]) -> None:
        self._history = history
        self._player = player
        self._forgotten_before = history.calendar.now() - KEPT_FOR
        self._solved: set[tuple[str, dt.date]] = set()
        self._items: dict[int, list[Record]] = defaultdict(list)
        for row in rows:
            self._items[row["play_id"]].append(row)

    def check_play(self, audit: Audit, play: Play, case: Case, record: Replayed) -> None:
        """`record` has not counted the play yet."""
        row = play.row
        stored: dict[tuple[str, str], list[Any]] = defaultdict(list)
        # A voided puzzle's items are left for `check_rest`, which finds that they should be gone.
        for item in () if play.puzzle.voided else self._items.pop(row["play_id"], ()):
            stored[item["kind"], item["stable_id"]].append((item["value"], item["text"]))
        if stored or (row["finished_at"] >= self._forgotten_before and not play.puzzle.voided):
            self._compare(audit, play, case, record, stored)
        if play.is_daily and row["solved"]:
            self._solved.add((play.puzzle.game, row["date"]))

    def check_rest(self, audit: Audit) -> None:
        for play_id, items in self._items.items():
            for name, count in Counter(item["stable_id"] for item in items).items():
                subject = f"{name} of play {play_id}, for player {self._player['id']}"
                audit.differ("news", subject, f"{count} items", None)

    def _compare(
        self,
        audit: Audit,
        play: Play,
        case: Case,
        record: Replayed,
        stored: dict[tuple[str, str], list[Any]],
    ) -> None:
        rules = case.rules.by_section[NEWS] if play.is_daily else ()
        streak = self.streak(play) if rules else 0
        scope = {**case.scope, "previousBest": bests_of(case, record), "streak": streak}
        expected: dict[tuple[str, str], list[Any]] = {}
        doubts: dict[tuple[str, str], Cause] = {}
        for name, rule, reads in rules:
            if story := story_of(rule, scope, case.scope):
                expected["play", name] = [story]
            if _is_news_wiped(reads, case, record):
                doubts["play", name] = Cause.WIPED
        for badge in play.receipt.completion.notables:
            text = f"{badge.icon} {badge.title}" if badge.icon else badge.title
            expected["badge", badge.name] = [(None, text)]
        is_old = play.row["finished_at"] < self._forgotten_before
        for key in sorted(stored.keys() if is_old else {*stored, *expected, *doubts}):
            found, doubt = stored.get(key), doubts.get(key)
            if found and len(found) > 1:
                audit.differ("news", f"{key[1]} of {play}", f"{len(found)} items", "one at most")
            else:
                due, wiped = expected.get(key), doubt is Cause.WIPED
                audit.compare("news", key[1], str(play), found, due, excuse=doubt, wiped=wiped)

    def streak(self, play: Play) -> int:
        """With this play."""
        game, day, length = play.puzzle.game, play.row["date"] - DAY, 1
        while (won := (game, day) in self._solved) or self._history.is_bridged(game, day):
            length, day = length + won, day - DAY
        return length if play.row["solved"] else 0


def _by_scope_name(stats: dict[str, Number]) -> dict[str, Number]:
    return {scope_name(name): value for name, value in stats.items()}


def _is_news_wiped(reads: Reads, case: Case, record: Replayed) -> bool:
    wiped_bests = [best_name(name) for name in record.wiped_extremes]
    return bool(reads.among(case.gone) or reads.among(wiped_bests, "previousBest"))


def bests_of(case: Case, record: Replayed) -> dict[str, Number]:
    return {
        name: record.extremes[stored][0 if lower_is_better else 1][0]
        for name, stored, lower_is_better in case.rules.bests
        if stored in record.extremes
    }


def _doubt(reads: Reads, case: Case, record: Replayed, site: SiteThen) -> Cause | None:
    totals = record.totals
    if reads.among(case.gone, "round"):
        return Cause.WIPED
    if not (totals.wiped or totals.rebuilt or totals.excuses or site.doubts):
        return None
    for owner, doubts in (
        ("player", dict.fromkeys(totals.wiped, Cause.WIPED)),
        ("player", dict.fromkeys(totals.rebuilt, Cause.BACKFILLED)),
        ("player", totals.excuses),
        ("everyone", site.doubts),
    ):
        for name, cause in doubts.items():
            if reads.reaches("game", owner, scope_name(name)):
                return cause
    return None


def _from(play_id: int | None) -> str | None:
    return None if play_id is None else f"an award in play {play_id}"
