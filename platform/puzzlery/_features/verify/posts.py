"""Checking what one play recorded and posted against its deeds."""

import datetime as dt
from contextlib import suppress
from typing import Any

from asyncpg import Record

from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.common import Number
from puzzlery._features.verify.findings import Audit, Cause
from puzzlery._features.verify.formulas import post_to
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._rules.content.structs import Leaderboard

# Nothing smaller can take a double past the largest.
_MAY_OVERFLOW = 1e291
_CHAMPIONS = ":champions"

# The value, the subscore, the text, and the rotation and first day of the board.
_Post = tuple[Number, Number | None, str | None, tuple[str, dt.date]]


def is_scaffolding(board: Record) -> bool:
    """A backfill's copy before its swap, or the board that it replaced."""
    return bool(board["stable_id"].startswith("backfill "))


def check_record(audit: Audit, history: History, play: Play, case: Case) -> None:
    row, puzzle, owner = play.row, play.puzzle, str(play)
    audit.compare(
        "plays",
        "player, puzzle, game and date",
        owner,
        (row["player_id"], row["puzzle_id"], row["game"], row["date"]),
        (row["play_player_id"], row["play_puzzle_id"], puzzle.game, puzzle.date or row["date"]),
    )
    calendar = history.calendar
    played_on = row["date"] if play.is_daily else calendar.date_of(row["finished_at"])
    if row["transient"] is not None or played_on > calendar.last_closed():
        kept = sorted(row["transient"] or ())
        audit.compare("deeds", "transient deeds", owner, kept, sorted(play.receipt.transient))
    # A deed that was made from the player's history is a fact of its time, like a reported one.
    for name in {name for name, _, reads in case.rules.deed_makers if not reads.has_history}:
        if name in case.trusted:
            audit.pass_over("deeds", f"{puzzle.game} {name}", owner, Cause.WIPED)
        elif name not in play.receipt.transient and name not in case.gone:
            audit.compare("deeds", name, owner, row["deeds"].get(name), case.deeds.get(name))


def _stored(audit: Audit, history: History, play: Play) -> dict[str, list[_Post]]:
    """By the board's name, which a backfill's swap changes before it changes the receipt."""
    stored: dict[str, list[_Post]] = {}
    for post in play.receipt.posted:
        if (board := history.boards.get(post.board_id)) is None:
            audit.differ("posts", f"{post.stable_id} of {play}", "a post to no board", "a board")
        elif not is_scaffolding(board):
            posted = post.value, post.subscore, post.text, (board["rotation"], board["starts"])
            stored.setdefault(board["stable_id"], []).append(posted)
    return stored


async def check_posts(audit: Audit, history: History, play: Play, case: Case) -> None:
    owner, stored = str(play), _stored(audit, history, play)
    if not play.is_daily:
        if stored:
            audit.differ("posts", f"posts of {play.row['kind']} {owner}", sorted(stored), None)
        return

    newer, unsettled = await history.backfilled(play, "leaderboards")
    _join_leagues(stored, newer, case)
    no_longer_ranks = play.row["voided"] or play.row["deleted"] or play.puzzle.voided
    for stable_id in sorted({*case.rules.boards, *stored, *newer}):
        posts, under = stored.get(stable_id, []), newer.get(stable_id, case)
        rule = under.rules.boards.get(stable_id)
        if rule and rule.reads.among(under.gone):
            audit.pass_over("posts", stable_id, owner, Cause.WIPED)
            continue
        if rule and no_longer_ranks and rule.reads.has_history:
            continue  # Nothing keeps such a post up to date, or uses it.
        expected = _expected(under, rule.entry, play.row["date"]) if rule else []
        if posts == expected:
            audit.agree("posts", len(posts))
        elif posts or stable_id not in newer or not no_longer_ranks:
            excuse = None
            if not posts and rule and rule.entry.score_technique and _is_huge(expected[0]):
                excuse = Cause.OVERFLOW
            elif stable_id in unsettled:
                excuse = Cause.BACKFILLING
            elif posts and await _takes_checkpoints(history, play, stable_id):
                excuse = Cause.CHECKPOINT
            found, due = _described(posts), _described(expected)
            audit.compare("posts", stable_id, owner, found, due, excuse=excuse)


def _join_leagues(stored: dict[str, list[_Post]], newer: dict[str, Case], case: Case) -> None:
    """Which league a player was in is a fact of the play's own time, so either board will do."""
    for name in [name for name in stored if name.endswith(_CHAMPIONS)]:
        main = name.removesuffix(_CHAMPIONS)
        if (rule := newer.get(main, case).rules.boards.get(main)) and rule.entry.champions_league:
            stored.setdefault(main, []).extend(stored.pop(name))


def _expected(case: Case, board: Leaderboard, date: dt.date) -> list[_Post]:
    post = post_to(board, case.scope)
    return [(*post, _period(board.rotation or "Daily", date))] if post else []


def _period(rotation: str, date: dt.date) -> tuple[str, dt.date]:
    match rotation:
        case "Weekly":
            return rotation, dt.date.fromisocalendar(*date.isocalendar()[:2], 1)
        case "Monthly":
            return rotation, date.replace(day=1)
        case "AllTime":
            return rotation, dt.date.min
    return rotation, date


def _described(posts: list[_Post]) -> list[dict[str, Any]] | None:
    names = "value", "subscore", "text", "period"
    return [
        {name: part for name, part in zip(names, post, strict=True) if part is not None}
        for post in posts
    ] or None


def _is_huge(post: _Post) -> bool:
    return max(abs(post[0]), abs(post[1] or 0)) > _MAY_OVERFLOW


async def _takes_checkpoints(history: History, play: Play, stable_id: str) -> bool:
    """A checkpoint follows the production of its own moment, which is not recorded."""
    for revision_id in sorted(history.deployed_since(play.row["revision_id"])):
        with suppress(NotFoundError):
            *_, rules = await history.rules(play, revision_id)
            boards = rules.resolved.augmentations.leaderboards
            if any(board.stable_id == stable_id and board.post_completion for board in boards):
                return True
    return False
