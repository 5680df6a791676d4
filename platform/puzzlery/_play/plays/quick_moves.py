"""The usual move of a lone player, which does not read the play first.

The move is judged from the snapshot that this server kept when it last showed the play. Storing it
then checks that nothing has changed meanwhile. Anything unusual is left to `moving.py`.
"""

import datetime as dt
from collections.abc import Sequence

from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.plays import Move, MoveResult, Status
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.referee.store import Following, MoveTakenError, insert_following
from puzzlery._play.commit.committer import Committer
from puzzlery._play.plays.judged import Judged
from puzzlery._play.plays.timing import earlier_start
from puzzlery._rules.games.replay import StoredMove


async def try_quick_move(
    catalog: Catalog,
    committer: Committer,
    player_id: int,
    play_id: int,
    move: Move,
    now: dt.datetime,
) -> MoveResult | None:
    """None if nothing was stored, because the move needs the play as it stands."""
    snapshot = catalog.referee.snapshots.latest(play_id)
    if snapshot is None or (play := snapshot.play) is None or play.player_id != player_id:
        return None
    last = snapshot.last
    if move.index != last.number + 1 or earlier_start(catalog.calendar, play, [last]):
        return None
    seconds = max(play.seconds_at(now), last.seconds)

    def judge() -> Judged:
        return Judged.answered(snapshot.position.after(move.move, seconds))

    try:
        judged = judge() if snapshot.is_quick else await catalog.workers.quick(judge)
    except InvalidError:
        return None
    stored, completion = StoredMove(play_id, move.index, seconds, move.move, judged.reply), None
    if finish := judged.finish(play, stored, now, snapshot):
        try:
            completion = await committer.complete(finish)
        except MoveTakenError:
            return None
    else:
        assumed = play.version, play.started_at, last.seconds
        following = Following(play_id, move.index, seconds, *assumed, move.move, judged.reply)
        if not await catalog.batched(_store, following):
            return None
    catalog.referee.keep(play, stored, judged.position, is_over=finish is not None)
    result = dict(judged.position.result)
    status: Status = "complete" if completion else "playing"
    return MoveResult(status, result, judged.view, completion, None, seconds, None)


async def _store(catalog: Catalog, moves: Sequence[Following]) -> list[bool]:
    async with catalog.database.busy_connection() as connection:
        return await insert_following(connection, moves)
