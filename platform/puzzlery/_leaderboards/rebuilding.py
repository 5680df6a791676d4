"""Taking players' entries off boards, and building one player's again from what they posted."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from puzzlery._db.pool import Connection
from puzzlery._leaderboards import store
from puzzlery._leaderboards.board import Board, Result, next_result
from puzzlery._wire import Number


class PastPost(NamedTuple):
    board_id: int
    value: Number
    subscore: Number | None
    text: str | None
    puzzle_id: int
    date: dt.date
    finished_at: dt.datetime


async def remove_entries(
    connection: Connection, player_ids: Collection[int], board_ids: Collection[int] | None = None
) -> dict[int, Board]:
    """From these boards or all, which it locks. The caller holds the players' locks."""
    if board_ids is None:
        board_ids = await connection.fetchval(
            "select array(select board_id from entries where player_id = any($1))", list(player_ids)
        )
    rows = await connection.fetch(
        "select * from boards where id = any($1) order by id for no key update", board_ids
    )
    boards = {board.id: board for board in map(store.board_from, rows)}
    removed = await connection.fetch(
        """
        with bests as (delete from day_bests where player_id = any($1) and board_id = any($2))
        delete from entries where player_id = any($1) and board_id = any($2)
        returning board_id, score, subscore, hidden_at is null
        """,
        list(player_ids),
        list(boards),
    )
    gone = Counter((row[0], Result(row[1], row[2])) for row in removed if row[3])
    await store.recount(connection, {place: -count for place, count in gone.items()})
    return boards


async def post_again(
    connection: Connection,
    player_id: int,
    boards: Mapping[int, Board],
    posts: Iterable[PastPost],
    *,
    hidden: bool,
) -> None:
    """Onto boards that `remove_entries` has cleared. Posts to any other are passed over."""
    entries: dict[store.EntryKey, store.NewEntry] = {}
    day_bests: dict[store.DayKey, Result] = {}
    for post in posts:
        if (board := boards.get(post.board_id)) is None:
            continue
        key, day = (player_id, board.id), (player_id, board.id, post.date)
        entry = entries[key].result if key in entries else None
        posted = board.result(post.value, post.subscore)
        try:
            result = next_result(board.score_technique, entry, day_bests.get(day), posted)
        except OverflowError:
            continue
        if board.score_technique == "AggregateOfBest":
            day_bests[day] = min(posted, day_bests.get(day, posted))
        if result != entry:
            spoils = None if post.text is None else post.puzzle_id
            entries[key] = store.NewEntry(result, post.finished_at, hidden, spoils, post.text)
    await store.write_entries(connection, entries, day_bests)
    if not hidden:
        arrived = {(board_id, entry.result): 1 for (_, board_id), entry in entries.items()}
        await store.recount(connection, arrived)
