"""Starting a play, and making its moves."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from puzzlery._checklists import following
from puzzlery._completion.committer import with_ranks
from puzzlery._completion.evaluated import Finish
from puzzlery._dailies.store import Puzzle, body_of, opened_puzzle, puzzles_by_id, refuse_voided
from puzzlery._db.pool import Connection
from puzzlery._errors import ConflictError, InvalidError, NotFoundError
from puzzlery._hosted import store as hosted
from puzzlery._plays import store
from puzzlery._plays.seating import seating
from puzzlery._plays.store import NewPlay, StoredPlay
from puzzlery._referee.referee import Opened
from puzzlery._referee.registry import refereed
from puzzlery._referee.replay import Position, StoredMove, deeds_of
from puzzlery._referee.store import MoveTakenError, insert_moves, moves_of
from puzzlery._site.site import Site
from puzzlery._wire import Completion, Match, Move, MoveResult, Play

MAX_MOVES = 2_000


async def find_puzzle(
    connection: Connection, player_id: int | None, puzzle_id: int, today: dt.date
) -> tuple[Puzzle, StoredPlay | None]:
    """A puzzle that this player may play, and their play of it if they have begun."""
    if player_id is None:
        return await opened_puzzle(connection, puzzle_id, today), None
    practice = await store.practice_play(connection, puzzle_id)
    if practice and player_id in practice.seats:
        return (await puzzles_by_id(connection, [puzzle_id]))[puzzle_id], practice
    puzzle = await opened_puzzle(connection, puzzle_id, today)
    return puzzle, (await store.plays_of(connection, player_id, [puzzle_id])).get(puzzle_id)


async def start_or_resume(site: Site, player_id: int, puzzle_id: int) -> Play:
    async with site.database.connection() as connection:
        puzzle, play = await find_puzzle(connection, player_id, puzzle_id, site.calendar.today())
        content = (await site.revisions.for_play(connection, play.kind if play else None)).content
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    game = refereed(puzzle.game)
    # Before the play begins, so that the wait is not on the player's clock.
    opened = await site.referee.open(game, puzzle) if game else None
    now = site.calendar.now()
    is_today = puzzle.date == site.calendar.date_of(now)
    async with site.database.connection() as connection:
        if play is None:
            new = NewPlay(player_id, puzzle.id, now, "daily" if is_today else "archive")
            [play] = (await store.start_or_resume(connection, [new])).values()
        completion = await completion_of(connection, play)
        checklists = await following.unfinished(connection, rules, play)
        body = None if opened else await body_of(connection, puzzle.id)
        saved = None if opened else await hosted.saved_state(connection, play.id)
        settings = {} if opened else await hosted.settings_of(connection, player_id, puzzle.game)
        moves = await moves_of(connection, play.id) if opened else []
    position = await _replay(site, opened, play, moves) if opened else None
    return Play(
        id=play.id,
        status="complete" if completion else "playing",
        kind=completion.kind if completion else play.kind_at(now, site.calendar, puzzle.date),
        seconds=_seconds(play, play.finished_at or now),
        force_game_settings=rules.augmentations.force_game_settings,
        completion=completion,
        body=body,
        view=await site.workers.quick(position.view) if position else None,
        moves=len(moves) if position else None,
        match=await seating(site, play, position, player_id) if position else None,
        checklists=checklists,
        saved=saved,
        settings=settings,
    )


async def make_move(
    site: Site, player_id: int, play_id: int, move: Move, network: str
) -> MoveResult:
    now = site.calendar.now()
    try:
        return await _make_move(site, player_id, play_id, move, now, network=network)
    except MoveTakenError:
        # Most likely by this move's own retry, whose reply a second look will find.
        return await _make_move(site, player_id, play_id, move, now, network=network)


async def _make_move(
    site: Site, player_id: int, play_id: int, move: Move, now: dt.datetime, *, network: str
) -> MoveResult:
    async with site.database.connection() as connection:
        # Moves first: if they hold the last one, the play that is read next is complete.
        moves = await moves_of(connection, play_id)
        play = await store.own_play(connection, player_id, play_id)
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
        completion = await completion_of(connection, play)
    refuse_voided(puzzle)
    opened = await _open(site, puzzle)
    if move.index < len(moves) and moves[move.index].move == move.move:
        position = await _replay(site, opened, play, moves[: move.index + 1])
        return await site.workers.quick(
            _reply, position, completion, await seating(site, play, position, player_id)
        )
    _refuse_out_of_turn(move, len(moves), complete=completion is not None)

    seconds = max(_seconds(play, now), moves[-1].seconds if moves else 0.0)
    position = await _replay(site, opened, play, moves)
    if play.is_match and play.seats[position.turn()] != player_id:
        raise InvalidError("It is the other player's turn.", field="move", code="not-your-turn")
    with site.reporter.listening(opened.list_name, player_id, network):
        position = await site.workers.quick(position.after, move.move, seconds)
    reply = await site.workers.slow(position.think) if position.has_computer else None
    position = await site.workers.quick(position.after_reply, reply) if reply else position
    stored = StoredMove(play.id, move.index, seconds, move.move, reply)
    if outcome := await site.workers.quick(position.outcome):
        finish = Finish(
            play.id, play.player_id, now, deeds_of(outcome), outcome.solved, last_move=stored
        )
        completion = await site.committer.complete(finish)
    else:
        async with site.database.connection() as connection:
            await insert_moves(connection, [stored])
    return await site.workers.quick(
        _reply, position, completion, await seating(site, play, position, player_id)
    )


async def position_of(site: Site, play: StoredPlay) -> Position:
    async with site.database.connection() as connection:
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
        moves = await moves_of(connection, play.id)
    return await _replay(site, await _open(site, puzzle), play, moves)


async def final_position(site: Site, player_id: int, play_id: int) -> Position:
    async with site.database.connection() as connection:
        play = await store.own_play(connection, player_id, play_id)
    if play.receipt is None:
        raise ConflictError("This play is not complete yet.", field="id")
    return await position_of(site, play)


async def review(site: Site, player_id: int, play_id: int) -> dict[str, Any]:
    position = await final_position(site, player_id, play_id)
    found = await site.workers.tools(position.game.review, position.state)
    if found is None:
        raise NotFoundError("This game has no review.", field="id")
    return dict(found)


async def completion_of(connection: Connection, play: StoredPlay) -> Completion | None:
    if play.receipt is None:
        return None
    [completion] = await with_ranks(connection, [(play.player_id, play.receipt)])
    return completion


async def _open(site: Site, puzzle: Puzzle) -> Opened:
    game = refereed(puzzle.game)
    if game is None:
        raise ConflictError(f"{puzzle.game} is not refereed: report its deeds to complete it.")
    return await site.referee.open(game, puzzle)


async def _replay(
    site: Site, opened: Opened, play: StoredPlay, moves: Sequence[StoredMove]
) -> Position:
    return await site.referee.replay(opened, play.id, moves, is_match=play.is_match)


def _refuse_out_of_turn(move: Move, made: int, *, complete: bool) -> None:
    if complete:
        # It may have been completed since its moves were read, and by this very move.
        raise MoveTakenError("This play is complete.")
    if move.index != made:
        raise ConflictError(f"index: the next move is {made}, not {move.index}.", field="index")
    if made == MAX_MOVES:
        raise InvalidError(f"A play can have at most {MAX_MOVES:,} moves.", field="index")


def _reply(position: Position, completion: Completion | None, match: Match | None) -> MoveResult:
    over = position.outcome() is not None
    return MoveResult(
        "complete" if over else "playing",
        dict(position.result),
        position.view(),
        completion if over else None,
        match,
    )


def _seconds(play: StoredPlay, moment: dt.datetime) -> float:
    return max(0.0, round((moment - play.started_at).total_seconds(), 3))
