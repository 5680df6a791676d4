"""Making a move in a refereed game."""

import datetime as dt
from collections.abc import Callable, Sequence

import msgspec
from msgspec.structs import replace

from puzzlery._base.db.statements import read
from puzzlery._base.errors import ConflictError, InvalidError, UnavailableError
from puzzlery._base.games import has_computer
from puzzlery._base.wire.plays import Move, MoveResult
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays import store
from puzzlery._catalog.plays.retelling import retold_play
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._catalog.plays.teams import seat_of
from puzzlery._catalog.puzzles.store import Puzzle, reading_puzzles_of, refuse_voided
from puzzlery._catalog.referee.referee import Opened
from puzzlery._catalog.referee.snapshots import Progress, Snapshot, first_to_read
from puzzlery._catalog.referee.store import MoveTakenError, insert_new_moves, reading_moves
from puzzlery._play.commit.committer import Committer
from puzzlery._play.plays.judged import Judged
from puzzlery._play.plays.pausing import resumed
from puzzlery._play.plays.playing import completion_of, open_refereed
from puzzlery._play.plays.quick_moves import try_quick_move
from puzzlery._play.plays.seating import seating, team_seating
from puzzlery._play.plays.timing import retimed
from puzzlery._rules.games.replay import Position, StoredMove, UnknownWordError

# In a team, for each seat.
MAX_MOVES = 2_000
_MOST_TRIES = 20


class _Found(msgspec.Struct, frozen=True):
    play: StoredPlay
    puzzle: Puzzle
    progress: Progress


class _Turn(msgspec.Struct, frozen=True):
    """In a team each seat counts its own moves, and the server puts everyone's in order."""

    # The index that a new move must have.
    made: int
    # If this very move is stored already, its place among all the play's moves.
    stored_at: int | None
    seat: int | None = None


async def make_move(
    catalog: Catalog, committer: Committer, player_id: int, play_id: int, move: Move, network: str
) -> MoveResult:
    now = catalog.calendar.now()
    if move.index < MAX_MOVES and (
        result := await try_quick_move(catalog, committer, player_id, play_id, move, now)
    ):
        return result
    # The index was taken by this move's own retry, whose reply the next look will find, or by
    # another member of a team, after whose move this one is judged again.
    for _ in range(_MOST_TRIES):
        try:
            return await _make_move(catalog, committer, player_id, play_id, move, now, network)
        except MoveTakenError:
            continue
    raise UnavailableError("Too many moves are arriving at once. Send this one again.")


async def _make_move(
    catalog: Catalog,
    committer: Committer,
    player_id: int,
    play_id: int,
    move: Move,
    now: dt.datetime,
    network: str,
) -> MoveResult:
    found, turn = await _find_turn(catalog, player_id, play_id, move)
    play, puzzle, progress = found.play, found.puzzle, found.progress
    moves, count = progress.moves, progress.count
    refuse_voided(puzzle)
    opened = await open_refereed(catalog, puzzle)

    def replay(made: Progress) -> Position:
        return catalog.referee.position(opened, play.id, made, is_match=play.is_match)

    if turn.stored_at is not None:
        judged = await catalog.workers.quick(_judge_again, replay, play, progress, turn.stored_at)
        async with catalog.database.connection() as connection:
            content = (await catalog.revisions.for_play(connection, play.kind)).content
            if judged.outcome and play.receipt is None:  # It finished between the two reads.
                raise MoveTakenError
            told = retold_play(play, content, puzzle)
            completion = await completion_of(connection, told) if judged.outcome else None
    else:
        play.refuse_if_called_off()
        _refuse_out_of_turn(move, turn.made, complete=play.receipt is not None)
        play = await retimed(catalog, play, moves)
        seconds = max(play.seconds_at(now), moves[-1].seconds if moves else 0.0)
        stored, completion = StoredMove(play.id, count, seconds, move.move), None
        try:
            judged = await _judge(catalog, opened, found, player_id, stored)
        except UnknownWordError as refusal:
            catalog.reporter.report(opened.list_name, refusal.word, player_id, network)
            raise
        play = await resumed(catalog, play, now)
        if judged.reply is not None:
            stored = stored._replace(reply=judged.reply)
        if play.is_team:
            stored = stored._replace(seat=turn.seat, seat_index=move.index)
        if finish := judged.finish(play, stored, now):
            completion = await committer.complete(finish)
        elif not await catalog.batched(_store_moves, stored):
            raise MoveTakenError
        catalog.referee.keep(play, stored, judged.position, is_over=finish is not None)
        count += 1
    is_called_off = play.status == "complete" and play.receipt is None
    return MoveResult(
        "complete" if judged.outcome or is_called_off else "playing",
        dict(judged.position.result),
        judged.view,
        completion,
        await seating(catalog, play, judged.position, player_id),
        judged.position.seconds,
        await team_seating(catalog, play, count, player_id),
    )


async def _judge(
    catalog: Catalog, opened: Opened, found: _Found, player_id: int, move: StoredMove
) -> Judged:
    """Runs the game's code wherever it will least hold up other requests."""
    play, puzzle, progress = found.play, found.puzzle, found.progress

    def moved() -> Position:
        position = catalog.referee.position(opened, play.id, progress, is_match=play.is_match)
        if play.is_match and play.seats[position.turn()] != player_id:
            raise InvalidError("It is the other player's turn.", field="move", code="not-your-turn")
        if play.is_team and position.outcome():  # It finished just after `play` was read.
            raise MoveTakenError
        return position.after(move.move, move.seconds)

    def judge() -> Judged:
        return Judged.answered(moved())

    if opened.thinks_hard and not play.is_match:
        position = await catalog.workers.quick(moved)
        reply = await catalog.referee.think(puzzle.game, play, position)
        return await catalog.workers.quick(Judged.of, position, reply)
    if opened.needs_no_thread(progress):
        return judge()
    thinks = has_computer(opened.game) and not play.is_match
    return await (catalog.workers.of_game(puzzle.game) if thinks else catalog.workers.quick)(judge)


def _judge_again(
    replay: Callable[[Progress], Position], play: StoredPlay, progress: Progress, place: int
) -> Judged:
    position = replay(progress.until(place + 1))
    if play.is_team:  # The reply must not take back what the others have done since.
        latest = position.after_all(move for move in progress.moves if move.number > place)
        position = replace(latest, result=position.result)
    return Judged.of(position)


async def _find_turn(
    catalog: Catalog, player_id: int, play_id: int, move: Move
) -> tuple[_Found, _Turn]:
    snapshot = catalog.referee.snapshots.get(play_id)
    is_team = snapshot is not None and snapshot.last.seat is not None
    # An earlier move that is sent again needs the position from before the snapshot.
    is_earlier = snapshot is not None and not is_team and move.index < snapshot.last.number
    found = await _find(catalog, play_id, None if is_earlier else snapshot)
    if found is None or not found.play.has_seat_for(player_id):
        raise store.no_such_play(play_id)
    if not found.play.is_team:
        is_stored = found.progress.has(move.index, move.move)
        return found, _Turn(found.progress.count, move.index if is_stored else None)
    async with catalog.database.connection() as connection:
        seat = await seat_of(connection, play_id, player_id, move.index)
    if seat is None:
        raise store.no_such_play(play_id)
    if seat.place is None or seat.move != move.move:
        return found, _Turn(seat.moves, None, seat.number)
    if not first_to_read(found.progress.snapshot) <= seat.place < found.progress.count:
        found = await _find(catalog, play_id, None) or found
    return found, _Turn(seat.moves, seat.place, seat.number)


async def _find(catalog: Catalog, play_id: int, snapshot: Snapshot | None) -> _Found | None:
    found = await catalog.batched(_find_plays, (play_id, snapshot))
    if found is None or found.progress.is_sound(found.puzzle.id):
        return found
    catalog.referee.snapshots.forget(play_id)
    return await catalog.batched(_find_plays, (play_id, None))


async def _find_plays(
    catalog: Catalog, asked: Sequence[tuple[int, Snapshot | None]]
) -> list[_Found | None]:
    play_ids = [play_id for play_id, _ in asked]
    async with catalog.database.busy_connection() as connection:
        plays, puzzles, moves = await read(
            connection,
            store.reading_plays(play_ids),
            reading_puzzles_of(play_ids),
            reading_moves(play_ids, [first_to_read(snapshot) for _, snapshot in asked]),
        )
    return [
        _Found(play, puzzles[play.puzzle_id], Progress(own, snapshot))
        if (play := plays.get(play_id))
        else None
        for (play_id, snapshot), own in zip(asked, moves, strict=True)
    ]


async def _store_moves(catalog: Catalog, moves: Sequence[StoredMove]) -> list[bool]:
    async with catalog.database.busy_connection() as connection:
        return await insert_new_moves(connection, moves)


def _refuse_out_of_turn(move: Move, made: int, *, complete: bool) -> None:
    if complete:
        raise ConflictError("This play is complete.", field="index")
    if move.index != made:
        raise ConflictError(f"index: the next move is {made}, not {move.index}.", field="index")
    if made == MAX_MOVES:
        raise InvalidError(f"A play can have at most {MAX_MOVES:,} moves.", field="index")
