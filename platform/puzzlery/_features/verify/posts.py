"""Checking what one play recorded and posted against its deeds."""

import datetime as dt
from contextlib import suppress
from typing import Any

from asyncpg import Record

from puzzlery._base.errors import NotFoundError
from puzzlery._features.verify.dependencies import HISTORY_NAMES, reads_of
from puzzlery._features.verify.findings import Audit, Cause, same
from puzzlery._features.verify.history import Case, History, Play
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import Leaderboard

# Nothing smaller can take a double past the largest.
_MAY_OVERFLOW = 1e291
_CHAMPIONS = ":champions"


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
    makers = case.rules.augmentations.persisted_deeds
    for name in {scope_name(e.key or "") for e in makers if not reads_of(e).among(HISTORY_NAMES)}:
        if name in case.trusted:
            audit.pass_over("deeds", f"{puzzle.game} {name}", owner, Cause.WIPED)
        elif name not in play.receipt.transient and name not in case.gone:
            audit.compare("deeds", name, owner, row["deeds"].get(name), case.deeds.scope.get(name))


def _stored(audit: Audit, history: History, play: Play) -> dict[str, list[dict[str, Any]]]:
    """By the board's name, which a backfill's swap changes before it changes the receipt."""
    stored: dict[str, list[dict[str, Any]]] = {}
    for post in play.receipt.posted:
        if (board := history.boards.get(post.board_id)) is None:
            audit.differ("posts", f"{post.stable_id} of {play}", "a post to no board", "a board")
        elif not is_scaffolding(board):
            period = board["rotation"], board["starts"]
            posted = _described(period, post.value, post.subscore, post.text)
            stored.setdefault(board["stable_id"], []).append(posted)
    return stored


async def check_posts(audit: Audit, history: History, play: Play, case: Case) -> None:
    owner, stored = str(play), _stored(audit, history, play)
    if not play.is_daily:
        if stored:
            audit.differ("posts", f"posts of {play.row['kind']} {owner}", sorted(stored), None)
        return

    newer, unsettled = await history.backfilled(play, "leaderboards")
    own = {board.stable_id for board in case.rules.augmentations.leaderboards}
    _join_leagues(stored, newer, case)
    for stable_id in sorted(own | stored.keys() | newer.keys()):
        posts, under = stored.get(stable_id, []), newer.get(stable_id, case)
        config = _config(under, stable_id)
        if config and reads_of(config).among(under.gone):
            audit.pass_over("posts", stable_id, owner, Cause.WIPED)
            continue
        no_longer_ranks = play.row["voided"] or play.row["deleted"] or play.puzzle.voided
        if config and no_longer_ranks and reads_of(config).among(HISTORY_NAMES):
            continue  # Nothing keeps such a post up to date, or uses it.
        expected = _expected(under, config, play.row["date"])
        excuse = None
        if not same(posts, expected):
            if not posts and stable_id in newer and no_longer_ranks:
                continue
            if not posts and config and config.score_technique and _is_huge(expected[0]):
                excuse = Cause.OVERFLOW
            elif stable_id in unsettled:
                excuse = Cause.BACKFILLING
            elif posts and await _takes_checkpoints(history, play, stable_id):
                excuse = Cause.CHECKPOINT
        audit.compare("posts", stable_id, owner, posts or None, expected or None, excuse=excuse)


def _join_leagues(stored: dict[str, list[Any]], newer: dict[str, Case], case: Case) -> None:
    """Which league a player was in is a fact of the play's own time, so either board will do."""
    for name in [name for name in stored if name.endswith(_CHAMPIONS)]:
        main = name.removesuffix(_CHAMPIONS)
        if (config := _config(newer.get(main, case), main)) and config.champions_league:
            stored.setdefault(main, []).extend(stored.pop(name))


def _config(case: Case, stable_id: str) -> Leaderboard | None:
    boards = case.rules.augmentations.leaderboards
    return next((b for b in boards if b.stable_id == stable_id and not b.post_completion), None)


def _expected(case: Case, config: Leaderboard | None, date: dt.date) -> list[dict[str, Any]]:
    if config is None:
        return []
    rotation = config.rotation or "Daily"
    starts = {
        "Daily": date,
        "Weekly": dt.date.fromisocalendar(*date.isocalendar()[:2], 1),
        "Monthly": date.replace(day=1),
        "AllTime": dt.date.min,
    }[rotation]
    postings = case.evaluate(leaderboards=(config,)).postings
    return [_described((rotation, starts), p.value, p.subscore, p.text) for p in postings]


def _described(
    period: tuple[str, dt.date], value: float, subscore: float | None, text: str | None
) -> dict[str, Any]:
    parts = {"value": value, "subscore": subscore, "text": text, "period": period}
    return {name: part for name, part in parts.items() if part is not None}


def _is_huge(post: dict[str, Any]) -> bool:
    return bool(max(abs(post["value"]), abs(post.get("subscore", 0))) > _MAY_OVERFLOW)


async def _takes_checkpoints(history: History, play: Play, stable_id: str) -> bool:
    """A checkpoint follows the production of its own moment, which is not recorded."""
    for revision_id in sorted(history.deployed_since(play.row["revision_id"])):
        with suppress(NotFoundError):
            *_, rules = await history.rules(play, revision_id)
            boards = rules.augmentations.leaderboards
            if any(board.stable_id == stable_id and board.post_completion for board in boards):
                return True
    return False
