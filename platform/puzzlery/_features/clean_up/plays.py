"""Removing unfinished plays of dateless puzzles, and then the puzzles' text."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.unused import lock_free_players
from puzzlery._catalog.plays import unused
from puzzlery._catalog.plays.unused import LonePlay
from puzzlery._catalog.puzzles.store import empty_unplayed_copies
from puzzlery._features.clean_up import store

# Longer than any request. One that has read a play just before its removal still needs the puzzle.
_LATER = dt.timedelta(hours=1)


async def remove_unused_plays(
    connection: Connection, puzzle_ids: Collection[int], now: dt.datetime, kept_for: dt.timedelta
) -> list[LonePlay]:
    """In a transaction. Returns those that it removed."""
    if not puzzle_ids:
        return []
    await empty_unplayed_copies(connection, puzzle_ids)
    found = await unused.lone_plays(connection, puzzle_ids)
    idle = [play for play in found if play.used_at + kept_for < now]
    # Whatever is locked is in use. For the rest, a second look sees all that came before our locks.
    owners = await lock_free_players(connection, {play.player_id for play in idle})
    locked = await unused.lock_free_plays(connection, [p.id for p in idle if p.player_id in owners])
    still = await unused.lone_plays(connection, [p.puzzle_id for p in idle if p.id in locked])
    removed = [play for play in still if play in idle]
    await unused.delete_plays(connection, [play.id for play in removed])

    # A play that stays may be left later, and the puzzle of one that has gone is still to empty.
    due = {play.puzzle_id: max(play.used_at + kept_for, now) + _LATER for play in found}
    # A team was keeping the practice play that it had taken up.
    due |= {play.original_id: now for play in removed if play.original_id is not None}
    await store.add_rechecks(connection, due)
    return removed
