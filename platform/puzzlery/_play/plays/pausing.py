"""Stopping a refereed play's clock, and starting it again.

Both hold the player's lock, as the commit does. So a finished play's pauses never change, and
always agree with its deeds.
"""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError
from puzzlery._base.wire.plays import Clock
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays import store
from puzzlery._catalog.plays.clocks import is_new_to_game, set_clock
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._play.plays.timing import retimed


async def pause(catalog: Catalog, player_id: int, play_id: int, *, for_help: bool) -> Clock:
    async with catalog.database.connection() as connection:
        play = await store.own_play(connection, player_id, play_id)
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
        moves = (await catalog.referee.progress(connection, play)).moves
        # Only for a newcomer, or opening the help would be a pause that no board could see.
        is_excused = for_help and await is_new_to_game(connection, player_id, puzzle.game)
    if not puzzle.is_refereed:
        message = f"{puzzle.game} keeps its own clock, and reports its time with its deeds."
        raise ConflictError(message, field="id", code="no-clock")
    if play.is_match:
        raise ConflictError("A match has no clock to pause.", field="id", code="no-clock")
    if play.is_team:
        raise ConflictError("A team's clock cannot be paused.", field="id", code="no-clock")
    await retimed(catalog, play, moves)
    async with catalog.database.transaction() as connection:
        play, now = await _locked(connection, play), catalog.calendar.now()
        if play.status == "playing" and not play.is_paused:
            reading = max(play.seconds_at(now), moves[-1].seconds if moves else 0.0)
            stopped = play.clock.stopped(reading, "uncounted" if is_excused else "counted")
            await set_clock(connection, play.id, stopped)
            play = play._replace(clock=stopped)
    return Clock(play.status, play.is_paused, play.seconds_at(play.finished_at or now))


async def resumed(catalog: Catalog, play: StoredPlay, now: dt.datetime) -> StoredPlay:
    if not play.is_paused:
        return play
    async with catalog.database.transaction() as connection:
        if (latest := await _locked(connection, play)).is_paused:
            latest = latest._replace(clock=latest.clock.resumed(latest.elapsed_at(now)))
            await set_clock(connection, play.id, latest.clock)
    return play._replace(clock=latest.clock)


async def _locked(connection: Connection, play: StoredPlay) -> StoredPlay:
    await lock_players(connection, [play.player_id])
    return await store.own_play(connection, play.player_id, play.id)
