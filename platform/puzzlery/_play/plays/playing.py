"""Starting a play, and looking at one."""

import datetime as dt
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import read
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.wire.completions import Completion, PlayKind
from puzzlery._base.wire.plays import Play
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.hosted import store as hosted
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays import store, teams
from puzzlery._catalog.plays.finished import result_of
from puzzlery._catalog.plays.retelling import retold_play
from puzzlery._catalog.plays.store import NewPlay, StoredPlay
from puzzlery._catalog.puzzles.looks import described_look
from puzzlery._catalog.puzzles.store import (
    Puzzle,
    body_of,
    if_opened,
    mark_opened,
    puzzles_by_id,
    reading_puzzles,
)
from puzzlery._catalog.referee.referee import Opened, game_of
from puzzlery._catalog.referee.snapshots import Progress
from puzzlery._catalog.revisions.store import POINTERS, Revision
from puzzlery._play.commit.committer import with_ranks
from puzzlery._play.plays import gates
from puzzlery._play.plays.pausing import resumed
from puzzlery._play.plays.seating import seating, team_seating
from puzzlery._play.plays.timing import retimed
from puzzlery._results.checklists import following
from puzzlery._rules.games.replay import Position
from puzzlery._rules.games.settings import for_players, has_settings


class FoundPuzzle(NamedTuple):
    puzzle: Puzzle
    # The player's, if they have begun.
    play: StoredPlay | None
    # Production, or staging for a staging play.
    revision: Revision


async def find_puzzle(catalog: Catalog, player_id: int | None, puzzle_id: int) -> FoundPuzzle:
    """A puzzle that this player may play. Any other is not found."""
    async with catalog.database.busy_connection() as connection:
        pointers, puzzles, play = await read(
            connection,
            POINTERS,
            reading_puzzles([puzzle_id]),
            store.reading_play_of(player_id, puzzle_id),
        )
        is_own = play and player_id is not None and play.has_seat_for(player_id)
        if play and is_own and puzzles[puzzle_id].date is None:
            if play.is_team:
                play.refuse_if_called_off()
            puzzle = puzzles[puzzle_id]
        else:
            puzzle = if_opened(puzzles, puzzle_id, catalog.calendar.today())
        revision_id = pointers.staging if play and play.kind == "staging" else pointers.production
        return FoundPuzzle(puzzle, play, await catalog.revisions.get(connection, revision_id))


async def start_or_resume(catalog: Catalog, player_id: int, puzzle_id: int) -> Play:
    return await _play(catalog, player_id, puzzle_id, resumes=True)


async def look_at(catalog: Catalog, player_id: int, puzzle_id: int) -> Play:
    """For a play that has begun. If it is paused, it stays so."""
    return await _play(catalog, player_id, puzzle_id, resumes=False)


async def _play(catalog: Catalog, player_id: int, puzzle_id: int, *, resumes: bool) -> Play:
    puzzle, play, revision = await find_puzzle(catalog, player_id, puzzle_id)
    content = revision.content
    if play is None and content.site.access.has_gates:
        async with catalog.database.connection() as connection:
            await gates.admit(connection, catalog, content, player_id, puzzle.game, puzzle.date)
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    game = game_of(puzzle)
    # Before the play begins, so that the wait is not on the player's clock.
    opened = await catalog.referee.open(game, puzzle) if game else None
    # An open puzzle's date is after today only if the clock has gone back.
    is_daily = puzzle.date is not None and puzzle.date >= catalog.calendar.today()
    is_new = False
    async with catalog.database.connection() as connection:
        if play is None:
            if not puzzle.opened:
                await mark_opened(connection, puzzle.id)
            kind: PlayKind = "daily" if is_daily else "archive"
            new = NewPlay.now(catalog.calendar, player_id, puzzle.id, kind)
            play = await _begin(connection, new, has_teams=game is not None and game.has_teams)
            is_new = play is not None
            # Another request, such as a double click's, may have begun it meanwhile.
            play = play or (await store.plays_of(connection, player_id, [puzzle.id]))[puzzle.id]
        completion = await completion_of(connection, retold_play(play, content, puzzle))
        checklists = await following.unfinished(connection, rules, play)
        body = None if opened else await body_of(connection, puzzle.id)
        saved = None if opened else await hosted.saved_state(connection, play.id)
        settings = {} if opened else await hosted.settings_of(connection, player_id, puzzle.game)
        # Before the moves, so that the view is never missing one that `moves` counts.
        seat = await teams.seat_of(connection, play.id, player_id) if play.is_team else None
        has_moves = opened is not None and not is_new
        progress = await catalog.referee.progress(connection, play) if has_moves else Progress([])
    play, now = await retimed(catalog, play, progress.moves), catalog.calendar.now()
    if resumes:
        play = await resumed(catalog, play, now)
    position = await catalog.referee.current(opened, play, progress) if opened else None
    forced = rules.augmentations.force_game_settings
    if opened and has_settings(opened.game):
        forced = for_players(opened.settings)
    return Play(
        id=play.id,
        status=play.status,
        kind=completion.kind if completion else play.kind_at(now, catalog.calendar, puzzle.date),
        seconds=_seconds(play, progress, now),
        force_game_settings=forced,
        completion=completion,
        body=body,
        view=await _view(catalog, opened, position) if opened and position else None,
        moves=seat.moves if seat else progress.count if position else None,
        match=await seating(catalog, play, position, player_id) if position else None,
        checklists=checklists,
        saved=saved,
        settings=settings,
        help=rules.help,
        look=described_look(puzzle.id, rules.look, content.assets),
        paused=play.is_paused,
        team=await team_seating(catalog, play, progress.count, player_id),
    )


def _seconds(play: StoredPlay, progress: Progress, now: dt.datetime) -> float:
    if play.status == "complete" and play.finished_at is None:
        # The moment at which a match was resigned or abandoned is not stored.
        return progress.moves[-1].seconds if progress.moves else 0.0
    return play.seconds_at(play.finished_at or now)


async def _begin(connection: Connection, new: NewPlay, *, has_teams: bool) -> StoredPlay | None:
    """A daily that the player has seen in a team begins as an archive play."""
    if not (has_teams and new.kind == "daily"):
        return await store.start(connection, new)
    async with connection.transaction():
        # Joining a team takes this lock too, so whichever comes second sees the other.
        await lock_players(connection, [new.player_id])
        if await teams.has_shared(connection, new.player_id, new.puzzle_id):
            new = new._replace(kind="archive")
        return await store.start(connection, new)


async def _view(catalog: Catalog, opened: Opened, position: Position) -> dict[str, Any]:
    return position.view() if opened.is_quick else await catalog.workers.quick(position.view)


async def position_of(catalog: Catalog, play: StoredPlay) -> Position:
    async with catalog.database.connection() as connection:
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
        progress = await catalog.referee.progress(connection, play)
    return await catalog.referee.current(await open_refereed(catalog, puzzle), play, progress)


async def review(catalog: Catalog, player_id: int, play_id: int) -> dict[str, Any]:
    async with catalog.database.connection() as connection:
        play = await store.own_play(connection, player_id, play_id)
        result = await result_of(connection, play_id)
    if play.receipt is None:
        raise ConflictError("This play is not complete yet.", field="id")
    if result and result.imported:
        raise NotFoundError("An imported play has no moves to review.", field="id")
    position = await position_of(catalog, play)
    found = await catalog.workers.tools(position.review)
    if found is None:
        raise NotFoundError("This game has no review.", field="id")
    return found


async def completion_of(connection: Connection, play: StoredPlay) -> Completion | None:
    if play.receipt is None:
        return None
    [completion] = await with_ranks(connection, [(play.player_id, play.receipt)])
    return completion


async def open_refereed(catalog: Catalog, puzzle: Puzzle) -> Opened:
    game = game_of(puzzle)
    if game is None:
        raise ConflictError(f"{puzzle.game} is not refereed: report its deeds to complete it.")
    return await catalog.referee.open(game, puzzle)
