"""The usual move of a quick game, in one round trip to the database.

The move is judged from the snapshot that this server kept when it last showed the play. The
insert then checks that nothing has changed meanwhile. Anything unusual is left to `moving.py`.
"""

import datetime as dt
from collections.abc import Sequence

from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.plays import Move, MoveResult
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.referee.snapshots import Snapshot
from puzzlery._catalog.referee.store import Following, insert_following
from puzzlery._play.plays.timing import earlier_start
from puzzlery._rules.games.replay import StoredMove


async def try_quick_move(
    catalog: Catalog, player_id: int, play_id: int, move: Move, now: dt.datetime
) -> MoveResult | None:
    """None if nothing was stored, because the move needs the play as it stands."""
    snapshot = catalog.referee.snapshots.latest(play_id)
    if snapshot is None or (play := snapshot.play) is None or play.player_id != player_id:
        return None
    last = snapshot.last
    if move.index != last.number + 1 or earlier_start(catalog.calendar, play, [last]):
        return None
    seconds = max(play.seconds_at(now), last.seconds)
    try:
        position = snapshot.position.after(move.move, seconds)
    except InvalidError:
        return None
    reply = position.think() if position.has_computer else None
    position = position.after_reply(reply)
    if position.outcome():
        return None
    view = position.view()
    following = Following(
        play_id, move.index, seconds, play.version, play.started_at, last.seconds, move.move, reply
    )
    if not await catalog.batched(_store, following):
        return None
    stored = StoredMove(play_id, move.index, seconds, move.move, reply)
    catalog.referee.keep(Snapshot(snapshot.puzzle_id, stored, position, play))
    return MoveResult("playing", dict(position.result), view, None, None, seconds, None)


async def _store(catalog: Catalog, moves: Sequence[Following]) -> list[bool]:
    async with catalog.database.busy_connection() as connection:
        return await insert_following(connection, moves)
