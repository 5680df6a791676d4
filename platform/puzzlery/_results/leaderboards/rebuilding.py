"""Taking players' entries off boards, and building one player's again from what they posted."""

from collections.abc import Collection, Iterable, Mapping

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import write
from puzzlery._results.leaderboards import store
from puzzlery._results.leaderboards.board import Board
from puzzlery._results.leaderboards.posting import Entries, PastPost
from puzzlery._results.leaderboards.ranks import lock_ranges, recount


async def remove_entries(
    connection: Connection, player_ids: Collection[int], board_ids: Collection[int] | None = None
) -> dict[int, Board]:
    """From these boards or all, which it locks. The caller holds the players' locks."""
    if board_ids is None:
        board_ids = await boards_entered_by(connection, player_ids)
    boards = await store.boards_by_id(connection, board_ids)
    # All at once and in order, for whatever the caller goes on to post.
    await lock_ranges(connection, boards)
    removed = await connection.fetch(
        """
        with bests as (delete from day_bests where player_id = any($1) and board_id = any($2))
        delete from entries where player_id = any($1) and board_id = any($2)
        returning board_id, result, hidden_at is null
        """,
        list(player_ids),
        list(boards),
    )
    await recount(connection, left=[(board, key) for board, key, in_view in removed if in_view])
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
    entries = Entries({}, {}, [player_id] if hidden else [])
    for post in posts:
        if board := boards.get(post.board_id):
            entries.post(player_id, board, post)
    await write(connection, entries.writes())
    await entries.count(connection)


async def boards_entered_by(connection: Connection, player_ids: Collection[int]) -> list[int]:
    query = "select distinct board_id from entries where player_id = any($1)"
    return [row["board_id"] for row in await connection.fetch(query, list(player_ids))]
