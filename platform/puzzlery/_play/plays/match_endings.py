"""Resigning a match, and following it with a rematch."""

from contextlib import suppress

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError
from puzzlery._base.wire.plays import Play
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays import matches as stored
from puzzlery._catalog.plays.store import NewPlay, StoredPlay, own_play
from puzzlery._catalog.puzzles.store import insert_copy, puzzles_by_id
from puzzlery._catalog.referee.store import frozen
from puzzlery._play.plays import gates, matches, playing, practice


async def resign(catalog: Catalog, player_id: int, play_id: int) -> Play:
    """A match that is over stays as it ended."""
    async with catalog.database.transaction() as connection:
        play = await _own_match(connection, player_id, play_id)
        # The commit takes this lock too, so of a last move and a resignation only one counts.
        await lock_players(connection, [play.player_id])
        play = await _own_match(connection, player_id, play_id)
        if play.status == "playing":
            await stored.set_resigned(connection, play.id, play.seats.index(player_id))
    return await playing.look_at(catalog, player_id, play.puzzle_id)


async def rematch(catalog: Catalog, player_id: int, play_id: int) -> DailyPuzzle:
    """The first player to ask begins the new match, and the other joins it by asking too."""
    async with catalog.database.connection() as connection:
        play = await _own_match(connection, player_id, play_id)
        if play.status == "playing":
            raise ConflictError("This match is not over yet.", field="id", code="not-over")
        if not await stored.can_meet_again(connection, play):
            message = "This match has no other player to play again."
            raise ConflictError(message, field="id", code="no-rival")
        offered = await stored.rematch_of(connection, play.id)
        if offered is None or player_id not in offered.seats:
            content = (await catalog.revisions.production(connection)).content
            [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
            await gates.admit(connection, catalog, content, player_id, puzzle.game)
    if offered is None:
        with suppress(practice.RematchTakenError):
            return await _offer(catalog, player_id, play)
    async with catalog.database.connection() as connection:
        following = await stored.rematch_of(connection, play.id)
        if following is None or not (
            player_id in following.seats
            or await stored.take_second_seat(connection, following.id, player_id)
        ):
            message = "The other player has just withdrawn their offer of a rematch."
            raise ConflictError(message, field="id", code="withdrawn")
    return await matches.puzzle_of(catalog, following)


async def _offer(catalog: Catalog, player_id: int, play: StoredPlay) -> DailyPuzzle:
    async with catalog.database.connection() as connection:
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
        choices = await stored.choices_of(connection, play.id)
    if choices:
        # A personal dictionary is used only if its owner chose that.
        choices = replace(choices, personal=choices.personal and player_id == play.player_id)
        return await practice.start(
            catalog, player_id, puzzle.game, choices, is_match=True, rematch_of=play.id
        )
    # With no record of the options, only the same puzzle is sure to have the same ones.
    async with catalog.database.transaction() as connection:
        old = await frozen(connection, puzzle.id)
        copy = await insert_copy(connection, puzzle, puzzle.front_matter, old.body, old.settings)
        new = NewPlay.now(catalog.calendar, player_id, copy.id, "practice")
        if not await stored.start_match(connection, new, None, play.id):
            raise practice.RematchTakenError
    return await matches.puzzle_of(catalog, new)


async def _own_match(connection: Connection, player_id: int, play_id: int) -> StoredPlay:
    play = await own_play(connection, player_id, play_id)
    if not play.is_match:
        raise ConflictError("This play is not a match.", field="id", code="not-a-match")
    return play
