"""Making a move in a refereed game."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from puzzlery._completion.evaluated import Finish
from puzzlery._dailies.store import Puzzle, reading_puzzles_of, refuse_voided
from puzzlery._db.trips import read
from puzzlery._errors import ConflictError, InvalidError
from puzzlery._plays import store
from puzzlery._plays.playing import completion_of, open_refereed
from puzzlery._plays.seating import seating
from puzzlery._plays.store import StoredPlay
from puzzlery._referee.registry import has_computer
from puzzlery._referee.replay import Position, StoredMove, deeds_of
from puzzlery._referee.store import MoveTakenError, insert_new_moves, reading_moves
from puzzlery._site.site import Site
from puzzlery._wire import Move, MoveResult
from puzzlery_games import Outcome

MAX_MOVES = 2_000
_MOST_REPLAYED_IN_PLACE = 30


class _Found(NamedTuple):
    play: StoredPlay
    puzzle: Puzzle
    moves: list[StoredMove]


class _Judged(NamedTuple):
    position: Position
    reply: dict[str, object] | None
    outcome: Outcome | None
    view: dict[str, object]

    @classmethod
    def of(cls, position: Position, reply: dict[str, object] | None = None) -> "_Judged":
        return cls(position, reply, position.outcome(), position.view())


async def make_move(
    site: Site, player_id: int, play_id: int, move: Move, network: str
) -> MoveResult:
    now = site.calendar.now()
    try:
        return await _make_move(site, player_id, play_id, move, now, network)
    except MoveTakenError:
        # Most likely by this move's own retry, whose reply a second look will find.
        return await _make_move(site, player_id, play_id, move, now, network)


async def _make_move(
    site: Site, player_id: int, play_id: int, move: Move, now: dt.datetime, network: str
) -> MoveResult:
    found = await site.gather(_find_plays, play_id)
    if found is None or player_id not in found.play.seats:
        raise store.no_such_play(play_id)
    play, puzzle, moves = found
    refuse_voided(puzzle)
    opened = await open_refereed(site, puzzle)

    def replay(count: int) -> Position:
        return site.referee.position(opened, play.id, moves[:count], is_match=play.is_match)

    if move.index < len(moves) and moves[move.index].move == move.move:
        judged = await site.workers.quick(lambda: _Judged.of(replay(move.index + 1)))
        async with site.database.connection() as connection:
            completion = await completion_of(connection, play) if judged.outcome else None
    else:
        _refuse_out_of_turn(move, len(moves), complete=play.receipt is not None)
        seconds = max(play.seconds_at(now), moves[-1].seconds if moves else 0.0)

        def judge() -> _Judged:
            position = replay(len(moves))
            if play.is_match and play.seats[position.turn()] != player_id:
                message = "It is the other player's turn."
                raise InvalidError(message, field="move", code="not-your-turn")
            position = position.after(move.move, seconds)
            reply = position.think() if position.has_computer else None
            return _Judged.of(position.after_reply(reply), None if reply is None else dict(reply))

        with site.reporter.listening(opened.list_name, player_id, network):
            if opened.is_quick and len(moves) <= _MOST_REPLAYED_IN_PLACE:
                judged = judge()  # Handing it to a thread would cost a third of the request.
            else:
                thinks = has_computer(opened.game) and not play.is_match
                judged = await (site.workers.slow if thinks else site.workers.quick)(judge)
        stored, completion = StoredMove(play.id, move.index, seconds, move.move, judged.reply), None
        if outcome := judged.outcome:
            deeds = deeds_of(outcome)
            finish = Finish(play.id, play.player_id, now, deeds, outcome.solved, last_move=stored)
            completion = await site.committer.complete(finish)
        elif not await site.gather(_store_moves, stored):
            raise MoveTakenError
    return MoveResult(
        "complete" if judged.outcome else "playing",
        dict(judged.position.result),
        judged.view,
        completion,
        await seating(site, play, judged.position, player_id),
    )


async def _find_plays(site: Site, play_ids: Sequence[int]) -> list[_Found | None]:
    async with site.database.connection() as connection:
        plays, puzzles, moves = await read(
            connection,
            store.reading_plays(play_ids),
            reading_puzzles_of(play_ids),
            reading_moves(play_ids),
        )
    return [
        _Found(play, puzzles[play.puzzle_id], moves[play.id]) if play else None
        for play in map(plays.get, play_ids)
    ]


async def _store_moves(site: Site, moves: Sequence[StoredMove]) -> list[bool]:
    async with site.database.connection() as connection:
        return await insert_new_moves(connection, moves)


def _refuse_out_of_turn(move: Move, made: int, *, complete: bool) -> None:
    if complete:
        raise ConflictError("This play is complete.", field="index")
    if move.index != made:
        raise ConflictError(f"index: the next move is {made}, not {move.index}.", field="index")
    if made == MAX_MOVES:
        raise InvalidError(f"A play can have at most {MAX_MOVES:,} moves.", field="index")
