"""Building a player's entries again from what their plays posted."""

from collections.abc import Collection

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import deleted_among, lock_players
from puzzlery._history.finished_plays import completion_ids, load_plays
from puzzlery._results.leaderboards.posting import PastPost
from puzzlery._results.leaderboards.rebuilding import post_again, remove_entries
from puzzlery._results.leaderboards.store import boards_by_id


async def repost(
    connection: Connection,
    calendar: Calendar,
    player_id: int,
    board_ids: Collection[int],
    merged_guest_ids: Collection[int] = (),
) -> None:
    """In a transaction. It also takes guests who were merged into the player off these boards."""
    out_of_view = (await lock_players(connection, [player_id]))[player_id]
    if not (boards := await boards_by_id(connection, board_ids)):
        return
    first = min(board.period.starts for board in boards.values())
    last = max(board.period.ends for board in boards.values())
    ids = []
    if not await deleted_among(connection, [player_id]):
        ids = await completion_ids(connection, player_id=player_id, first=first, last=last)
    posts = [
        PastPost(
            post.board_id,
            post.value,
            post.subscore,
            post.text,
            play.puzzle.id,
            play.date,
            play.finished_at,
        )
        for play in await load_plays(connection, calendar, ids)
        if play.reaches_boards
        for post in play.receipt.posted
    ]
    # Last, because other players' plays of these boards wait from here until the commit.
    boards = await remove_entries(connection, [player_id, *merged_guest_ids], boards)
    await post_again(connection, player_id, boards, posts, hidden=out_of_view)
