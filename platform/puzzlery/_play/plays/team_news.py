"""Following a team as it plays: its view, who is there, and their cursors."""

import zlib
from typing import Any

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.long_polls import LongPolls
from puzzlery._base.wire.teams import MAX_CURSOR_BYTES, TeamNews
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays import teams as stored
from puzzlery._catalog.plays.store import StoredPlay, no_such_play, own_play
from puzzlery._catalog.plays.teams import Roster
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._play.plays.playing import open_refereed
from puzzlery._play.plays.seating import team_of

_SECONDS_BETWEEN_LOOKS = 0.25


async def wait_for_news(
    catalog: Catalog, long_polls: LongPolls, player_id: int, play_id: int, after: str | None
) -> TeamNews:
    """It asks the database, since the other members may be on other servers."""

    async def has_changed() -> bool:
        async with catalog.database.connection() as connection:
            roster = await stored.roster_of(connection, play_id, player_id, catalog.calendar.now())
        return _version(roster) != after

    async with catalog.database.connection() as connection:
        play = await _own_team(connection, player_id, play_id)
        await stored.mark_present(connection, play.id, player_id, catalog.calendar.now())
    if after is not None and play.status == "playing":
        await long_polls.wait_until(has_changed, _SECONDS_BETWEEN_LOOKS)
    # One snapshot, so that the status, the count of moves and the view agree.
    async with catalog.database.snapshot() as connection:
        play = await _own_team(connection, player_id, play_id)
        roster = await stored.roster_of(connection, play.id, player_id, catalog.calendar.now())
        has_moved = after is None or not after.startswith(f"{roster.moves}-")
        if has_moved:
            [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
            progress = await catalog.referee.progress(connection, play)
    view = None
    if has_moved:
        position = await catalog.referee.current(
            await open_refereed(catalog, puzzle), play, progress
        )
        view = await catalog.workers.quick(position.view)
    return TeamNews(_version(roster), play.status, team_of(catalog, play, roster, player_id), view)


async def show_cursor(catalog: Catalog, player_id: int, play_id: int, cursor: Any) -> None:
    if len(msgspec.json.encode(cursor)) > MAX_CURSOR_BYTES:
        message = f"cursor: it can have at most {MAX_CURSOR_BYTES} bytes of JSON."
        raise InvalidError(message, field="cursor")
    async with catalog.database.connection() as connection:
        now = catalog.calendar.now()
        if not await stored.set_cursor(connection, play_id, player_id, cursor, now):
            await _own_team(connection, player_id, play_id)
            raise no_such_play(play_id)


def _version(roster: Roster) -> str:
    return f"{roster.moves}-{zlib.crc32(msgspec.json.encode(roster.members)):08x}"


async def _own_team(connection: Connection, player_id: int, play_id: int) -> StoredPlay:
    play = await own_play(connection, player_id, play_id)
    if not play.is_team:
        raise ConflictError("This play is not a team's.", field="id", code="not-a-team")
    play.refuse_if_called_off()
    return play
