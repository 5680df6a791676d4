"""Posting a batch of results to their boards."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from puzzlery._content.structs import Leaderboard
from puzzlery._db.pool import Connection
from puzzlery._leaderboards import store
from puzzlery._leaderboards.board import Period, Result, next_result
from puzzlery._wire import Number


class Post(NamedTuple):
    config: Leaderboard
    value: Number
    subscore: Number | None
    text: str | None
    player_id: int
    puzzle_id: int
    date: dt.date
    finished_at: dt.datetime


async def post_all(
    connection: Connection, posts: Sequence[Post], hidden: Collection[int]
) -> list[int | None]:
    """The board that each post went to, or None where it would have overflowed a sum.

    The caller holds the players' locks.
    """
    if not posts:
        return []
    keys = [(post.config.stable_id, Period.of(post.config.rotation, post.date)) for post in posts]
    configs = {key: post.config for key, post in zip(keys, posts, strict=True)}
    by_key = await store.open_and_lock(connection, configs)
    boards = [by_key[key] for key in keys]
    days = [
        (post.player_id, board.id, post.date) for post, board in zip(posts, boards, strict=True)
    ]
    before, day_bests = await store.results_of(connection, set(days))

    entries: dict[tuple[int, int], store.NewEntry] = {}
    new_day_bests = {}
    board_ids: list[int | None] = []
    for post, board, day in zip(posts, boards, days, strict=True):
        key = post.player_id, board.id
        entry = entries[key].result if key in entries else before.get(key)
        posted = board.result(post.value, post.subscore)
        try:
            result = next_result(board.score_technique, entry, day_bests.get(day), posted)
        except OverflowError:
            board_ids.append(None)
            continue
        board_ids.append(board.id)
        if board.score_technique == "AggregateOfBest":
            day_bests[day] = new_day_bests[day] = min(posted, day_bests.get(day, posted))
        if result != entry:
            text_puzzle_id = None if post.text is None else post.puzzle_id
            entries[key] = store.NewEntry(
                result, post.finished_at, post.player_id in hidden, text_puzzle_id, post.text
            )

    await store.write_entries(connection, entries, new_day_bests)
    await store.recount(connection, _changes_in_view(before, entries))
    return board_ids


def _changes_in_view(
    before: dict[tuple[int, int], Result], entries: dict[tuple[int, int], store.NewEntry]
) -> Counter[tuple[int, Result]]:
    changes: Counter[tuple[int, Result]] = Counter()
    for (player_id, board_id), entry in entries.items():
        if not entry.hidden:
            changes[board_id, entry.result] += 1
            if replaced := before.get((player_id, board_id)):
                changes[board_id, replaced] -= 1
    return changes
