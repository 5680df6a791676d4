"""Bringing a player's receipts up to date with what a recomputation made of their plays."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.completions import Badge
from puzzlery._catalog.plays.completions import Posted, Receipt, replace_receipts
from puzzlery._catalog.plays.receipts import post_to, with_post, without_post
from puzzlery._history.finished_plays import FinishedPlay, load_plays
from puzzlery._results.leaderboards.board import board_key
from puzzlery._results.leaderboards.store import open_boards
from puzzlery._rules.content.reads import deeds_read
from puzzlery._rules.content.sections import LEADERBOARDS
from puzzlery._rules.evaluation.effects import Posting
from puzzlery._rules.evaluation.evaluate import post_to_boards, start
from puzzlery._rules.fold.context import Context
from puzzlery._rules.fold.fold import Folded, Stage, with_context


@dataclass(frozen=True)
class _Correction:
    badges: list[Badge]
    context: Context | None
    # Each post that differs: as it was, and as it should be. Either may be absent.
    posts: list[tuple[Posted | None, Posting | None]]


class Corrections:
    def __init__(self) -> None:
        self._by_completion: dict[int, _Correction] = {}

    def note(
        self, play: FinishedPlay, folded: Folded, badges: list[Badge], boards: Iterable[Stage]
    ) -> None:
        """`boards` are those that read the player's history."""
        posts = list(_differing_posts(play, folded, boards)) if play.reaches_boards else []
        told = {badge.name for badge in play.receipt.completion.notables}
        if posts or folded.context != play.receipt.context or told != {b.name for b in badges}:
            self._by_completion[play.completion_id] = _Correction(badges, folded.context, posts)

    async def write(self, connection: Connection, calendar: Calendar) -> Collection[int]:
        """Under the player's lock. Returns the boards on which their entry must be rebuilt."""
        plays = await load_plays(connection, calendar, self._by_completion)
        configs = {
            board_key(new.board, play.date): new.board
            for play in plays
            for old, new in self._by_completion[play.completion_id].posts
            if new and not old
        }
        opened = await open_boards(connection, configs)
        receipts: dict[int, Receipt] = {}
        board_ids = set()
        for play in plays:
            correction = self._by_completion[play.completion_id]
            told = replace(play.receipt.completion, notables=correction.badges)
            receipt = replace(play.receipt, completion=told, context=correction.context)
            for old, new in correction.posts:
                if new:
                    board_id = old.board_id if old else opened[board_key(new.board, play.date)].id
                    receipt = with_post(receipt, board_id, new)
                    board_ids.add(board_id)
                elif old:
                    receipt = without_post(receipt, old)
                    board_ids.add(old.board_id)
            receipts[play.play_id] = receipt
        await replace_receipts(connection, receipts)
        return board_ids


def _differing_posts(
    play: FinishedPlay, folded: Folded, stages: Iterable[Stage]
) -> Iterator[tuple[Posted | None, Posting | None]]:
    for rules, deeds in stages:
        for board in rules.leaderboards:
            # These keep the post that they have, since its deeds are gone or were never kept.
            if board.post_completion or deeds_read(board, LEADERBOARDS, deeds.gone):
                continue
            effects = start(with_context(deeds, folded.effects))
            post_to_boards([board], effects, champion_of=play.receipt.champion_of)
            old = post_to(board, play.receipt)
            new = next(iter(effects.postings), None)
            before, after = (each and (each.value, each.subscore, each.text) for each in (old, new))
            if before != after:
                yield old, new
