"""Voiding a cheated play or a broken puzzle. Each changes a fact, and queues what follows."""

import asyncpg
from msgspec.structs import replace

from puzzlery._base.db.pool import Connection, limit_lock_waits
from puzzlery._base.errors import ConflictError, UnavailableError
from puzzlery._base.wire.people import VoidedPlay
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import lock_everyone, lock_players
from puzzlery._catalog.plays.completions import mark_voided
from puzzlery._catalog.puzzles import store as puzzles
from puzzlery._history import kept_values, queue
from puzzlery._history.finished_plays import FinishedPlay, load_play
from puzzlery._history.queue import SITE, Change, Subject, Waiting
from puzzlery._history.recomputing import see_through
from puzzlery._history.rulebook import site_stats_of
from puzzlery._history.voided_puzzles import queue_effects
from puzzlery._results.stats.current_streaks import forget_marks_over, forget_marks_over_plays
from puzzlery._results.suspects.store import set_status

# How long an admin's request works on the results before it leaves the rest to the background.
WAIT_SECONDS = 10


async def void_play(catalog: Catalog, play_id: int) -> VoidedPlay:
    async with catalog.database.transaction() as connection:
        owner_id = (await load_play(connection, catalog.calendar, play_id)).player_id
        await lock_players(connection, [owner_id])
        play = await load_play(connection, catalog.calendar, play_id)
        if play.voided:
            raise ConflictError(f"Play {play_id} is voided already.", field="id")
        if play.player_id != owner_id:
            raise ConflictError(f"Play {play_id} has just changed hands. Try again.", field="id")
        told = replace(play.receipt.completion, leaderboards=[], personal_bests=[], notables=[])
        await mark_voided(connection, play_id, replace(play.receipt, completion=told))
        await set_status(connection, play_id, "voided")
        ids = await queue_removal(connection, catalog, play)
    is_done = await see_through(catalog, ids, WAIT_SECONDS)
    try:
        async with catalog.database.connection() as connection:
            kept = await kept_values.kept_by(connection, ids)
    except UnavailableError:
        # The play is voided, and a second request would be refused.
        return VoidedPlay(play_id, [], pending=True)
    return VoidedPlay(play_id, kept, pending=not is_done)


async def queue_removal(connection: Connection, catalog: Catalog, play: FinishedPlay) -> list[int]:
    """For a play that has just been marked as voided, under its player's lock."""
    change = Change({play.puzzle.game: play.completion_id}, removed=[play.completion_id])
    await forget_marks_over_plays(connection, play.player_id, [play.play_id])
    boards = [post.board_id for post in play.receipt.posted]
    ids = [
        await queue.add(connection, Subject(puzzle_id=play.puzzle.id), change),
        await queue.add(connection, Subject(play.player_id), change, board_ids=boards),
    ]
    if stats := await site_stats_of(connection, catalog.revisions, [play]):
        ids.append(await queue.add(connection, SITE, Change(change.first_changed, stats=stats)))
    return ids


async def mark_puzzle_voided(connection: Connection, puzzle_id: int) -> Waiting:
    """In a transaction. A completion of the puzzle is either committed first, or refused."""
    await limit_lock_waits(connection)
    try:
        await lock_everyone(connection)
    except asyncpg.LockNotAvailableError:
        raise UnavailableError("Another change to players is under way. Try again.") from None
    await puzzles.void_puzzle(connection, puzzle_id)
    await forget_marks_over(connection, puzzle_id)
    subject = Subject(puzzle_id=puzzle_id)
    await queue.add(connection, subject, Change(voids_puzzle=True))
    return (await queue.waiting_for(connection, subject))[-1]


async def clear_voided_puzzle(catalog: Catalog, voiding: Waiting) -> bool:
    """Takes the puzzle out of the results. False if some of that is left to the background job."""
    return await see_through(catalog, await queue_effects(catalog, voiding), WAIT_SECONDS)
