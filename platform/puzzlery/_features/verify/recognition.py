"""Checking that one player has each badge and news item once."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from asyncpg import Record

from puzzlery._base.calendar import DAY
from puzzlery._base.wire.common import Number
from puzzlery._features.verify.dependencies import Reads, reads_in, reads_of
from puzzlery._features.verify.findings import Audit, Cause
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._features.verify.records import Replayed
from puzzlery._results.news.store import KEPT_FOR
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.structs import NewsRule
from puzzlery._rules.evaluation.effects import Priors
from puzzlery._rules.evaluation.recognition import achievement_badge


class SiteThen(NamedTuple):
    """The site's stats just after a play, and why any of them is doubtful."""

    values: dict[str, Number]
    doubts: dict[str, Cause]


class Badges:
    def __init__(self, player: Record) -> None:
        self._player = player
        self._earned: dict[str, int] = {}
        self._told: dict[str, list[int]] = defaultdict(list)
        self._doubts: dict[str, Cause] = {}
        self._withdrawn: set[str] = set()

    def add(self, play: Play, case: Case, record: Replayed, site: SiteThen) -> None:
        """`record` has counted the play."""
        rules, totals, game = case.rules.augmentations, record.totals, play.puzzle.game
        doubts: dict[str, Cause | None] = {
            each.notable_name: Cause.WIPED
            for each in rules.completion_notables
            if reads_in(each.value_exp).among(case.gone)
        }
        for each in rules.achievements:
            doubts[achievement_badge(game, each).name] = _doubt(
                reads_in(each.unlock_exp), case, record, site
            )
        priors = Priors(player=totals.values, site=site.values, played=record.played - 1, game=game)
        badges = case.evaluate(
            priors, completion_notables=rules.completion_notables, achievements=rules.achievements
        ).badges
        if play.row["voided"]:
            # Whatever it won went with it, and a play in between could not win that too.
            possible = [achievement_badge(game, each).name for each in rules.achievements]
            self._withdrawn.update(possible, doubts, (badge.name for badge in badges))
            return
        for name, doubt in doubts.items():
            if doubt and name not in self._earned:
                self._doubts.setdefault(name, doubt)
        for badge in badges:
            self._earned.setdefault(badge.name, play.row["play_id"])
        for badge in play.receipt.completion.notables:
            self._told[badge.name].append(play.row["play_id"])

    def check(self, audit: Audit, rows: Iterable[Record]) -> None:
        held, owner = {r["name"]: r["play_id"] for r in rows}, f"player {self._player['id']}"
        merged = Cause.MERGE if self._player["merged_through"] else None
        for name in sorted({*held, *self._earned, *self._told}):
            voided = Cause.VOIDED_PLAY if name in self._withdrawn else None
            told, doubt = self._told[name], self._doubts.get(name)
            stored, expected = (_from(each.get(name)) for each in (held, self._earned))
            if len(told) > 1 and not merged:
                audit.differ("badges", f"{name} of {owner}", f"awards in plays {told}", "one award")
            elif told and name not in held and not (merged and voided):
                audit.differ("badges", f"{name} of {owner}", None, _from(told[0]))
            else:
                excuse, wiped = doubt or voided or merged, doubt is Cause.WIPED
                audit.compare("badges", name, owner, stored, expected, excuse=excuse, wiped=wiped)


class News:
    def __init__(self, history: History, player: Record, rows: Iterable[Record]) -> None:
        self._history = history
        self._player = player
        self._forgotten_before = history.calendar.now() - KEPT_FOR
        self._solved: set[tuple[str, dt.date]] = set()
        self._with_voided: set[str] = set()
        self._items: dict[int, list[Record]] = defaultdict(list)
        for row in rows:
            self._items[row["play_id"]].append(row)

    def check_play(self, audit: Audit, play: Play, case: Case, record: Replayed) -> None:
        """`record` has not counted the play yet."""
        row = play.row
        if row["voided"]:
            self._with_voided.add(play.puzzle.game)
            return
        stored: dict[tuple[str, str], list[Any]] = defaultdict(list)
        for item in self._items.pop(row["play_id"], ()):
            stored[item["kind"], item["stable_id"]].append((item["value"], item["text"]))
        if stored or row["finished_at"] >= self._forgotten_before:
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
        rules = case.rules.augmentations.news if play.is_daily else ()
        streak, bridged = self._streak(play) if rules else (0, False)
        priors = Priors(bests=_bests(case, record), streak=streak)
        expected: dict[tuple[str, str], list[Any]] = {
            ("play", story.rule.stable_id): [(story.value, story.text)]
            for story in case.evaluate(priors, news=rules).stories
        }
        for badge in play.receipt.completion.notables:
            text = f"{badge.icon} {badge.title}" if badge.icon else badge.title
            expected["badge", badge.name] = [(None, text)]
        doubts = {
            ("play", rule.stable_id): self._doubt(rule, play, case, record, bridged=bridged)
            for rule in rules
        }
        is_old = play.row["finished_at"] < self._forgotten_before
        for key in sorted(stored.keys() if is_old else {*stored, *expected, *doubts}):
            found, doubt = stored.get(key), doubts.get(key)
            if found and len(found) > 1:
                audit.differ("news", f"{key[1]} of {play}", f"{len(found)} items", "one at most")
            else:
                due, wiped = expected.get(key), doubt is Cause.WIPED
                audit.compare("news", key[1], str(play), found, due, excuse=doubt, wiped=wiped)

    def _streak(self, play: Play) -> tuple[int, bool]:
        """With this play, and whether a voided day is part of it."""
        game, day = play.puzzle.game, play.row["date"] - DAY
        length, bridged = 1, False
        while (won := (game, day) in self._solved) or (game, day) in self._history.voided_days:
            length, bridged, day = length + won, bridged or not won, day - DAY
        return length if play.row["solved"] else 0, bridged

    def _doubt(
        self, rule: NewsRule, play: Play, case: Case, record: Replayed, *, bridged: bool
    ) -> Cause | None:
        reads = reads_of(rule)
        wiped_bests = [best_name(name) for name in record.wiped_extremes]
        if reads.among(case.gone) or reads.among(wiped_bests, "previousBest"):
            return Cause.WIPED
        if not reads.among(("streak", "previousBest")):
            return None
        if play.puzzle.game in self._with_voided:
            return Cause.VOIDED_PLAY
        if self._player["merged_through"]:
            return Cause.MERGE
        return Cause.VOIDED_PUZZLE if bridged and reads.reaches("streak") else None


def _bests(case: Case, record: Replayed) -> dict[str, Number]:
    boards = case.rules.augmentations.leaderboards
    measures = [(each.stable_id, each.order == "Lower=better") for each in boards]
    return {
        best_name(name): record.extremes[name][0 if lower_is_better else 1][0]
        for name, lower_is_better in (*measures, ("points", False), ("time", True))
        if name in record.extremes
    }


def _doubt(reads: Reads, case: Case, record: Replayed, site: SiteThen) -> Cause | None:
    totals = record.totals
    if reads.among(case.gone, "round"):
        return Cause.WIPED
    for owner, doubts in (
        ("player", dict.fromkeys(totals.wiped, Cause.WIPED)),
        ("player", dict.fromkeys(totals.rebuilt, Cause.BACKFILLED)),
        ("player", totals.excuses),
        ("everyone", site.doubts),
    ):
        for name, cause in doubts.items():
            if reads.reaches("game", owner, scope_name(name)):
                return cause
    return totals.reordered if reads.reaches("game", "player") else None


def _from(play_id: int | None) -> str | None:
    return None if play_id is None else f"an award in play {play_id}"
