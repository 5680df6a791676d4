"""Posting to `postCompletion` boards. A play counts once on each, with its best checkpoint."""

from collections.abc import Sequence

from msgspec.structs import replace

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.formats import read_again
from puzzlery._base.languages import refreshed
from puzzlery._base.wire.completions import BoardResult
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays import completions
from puzzlery._catalog.plays.completions import Receipt
from puzzlery._catalog.plays.receipts import with_post
from puzzlery._catalog.plays.store import own_play
from puzzlery._catalog.puzzles.store import puzzles_by_id, refuse_voided
from puzzlery._history.reposting import repost
from puzzlery._play.commit.committer import with_ranks
from puzzlery._results.leaderboards.board import board_key
from puzzlery._results.leaderboards.store import open_boards
from puzzlery._rules.evaluation.effects import Posting


async def post_afterwards(
    catalog: Catalog, player_id: int, play_id: int, postings: Sequence[Posting]
) -> list[BoardResult]:
    """For a finished daily whose boards are open. Gives where it now stands on those boards."""
    async with catalog.database.connection() as connection:
        async with connection.transaction():
            receipt = await _improve(connection, catalog.calendar, player_id, play_id, postings)
        [completion] = await with_ranks(connection, [(player_id, receipt)])
    configs = {posting.board.stable_id: posting.board for posting in postings}
    return [
        replace(
            board,
            display_name=refreshed(board.display_name, config.display_name),
            formatted=read_again(board.formatted, config.format_string, board.value),
        )
        for board in completion.leaderboards
        if (config := configs.get(board.stable_id))
    ]


async def _improve(
    connection: Connection,
    calendar: Calendar,
    player_id: int,
    play_id: int,
    postings: Sequence[Posting],
) -> Receipt:
    await lock_players(connection, [player_id])
    play = await own_play(connection, player_id, play_id)
    [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
    refuse_voided(puzzle)
    receipt, date = play.receipt, puzzle.date
    assert receipt is not None
    assert date is not None
    if await completions.is_voided(connection, play_id):
        return receipt
    keys = [board_key(each.board, date) for each in postings]
    boards = await open_boards(
        connection, {k: p.board for k, p in zip(keys, postings, strict=True)}
    )
    earlier = {post.board_id: post for post in receipt.posted}
    improved = []
    for posting, board in zip(postings, (boards[key] for key in keys), strict=True):
        old, result = earlier.get(board.id), board.result(posting.value, posting.subscore)
        if old is None or result < board.result(old.value, old.subscore):
            improved.append(board.id)
            receipt = with_post(receipt, board.id, posting)
    if improved:
        await completions.replace_receipts(connection, {play_id: receipt})
        # From all of the player's posts, since a sum must lose what this play gave before.
        await repost(connection, calendar, player_id, improved)
    return receipt
