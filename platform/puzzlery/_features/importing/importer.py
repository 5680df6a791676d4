"""Loading past plays through the same commit that live plays take."""

import datetime as dt
from collections.abc import AsyncIterator, Sequence

from puzzlery._base.db.pool import Connection, Lock, take_lock
from puzzlery._catalog.players.store import players_by_outside_key
from puzzlery._catalog.plays.store import NewPlay, start_or_resume
from puzzlery._catalog.puzzles.store import insert_puzzle, puzzles_on
from puzzlery._features.importing.game_deeds import GameDeeds
from puzzlery._features.importing.plays_file import Line
from puzzlery._features.site import Site
from puzzlery._play.commit.commit import Outcome, commit
from puzzlery._play.commit.evaluated import Finish
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import FrontMatter

# Live plays of the same boards wait for a batch, so it is kept short.
PLAYS_A_BATCH = 250

PuzzleKey = tuple[str, dt.date, str]


async def import_history(
    site: Site, lines: Sequence[Line], deeds: GameDeeds
) -> AsyncIterator[tuple[Line, Outcome]]:
    """A play that is there already is a repeat, so an import can be stopped and run again."""
    puzzle_ids: dict[PuzzleKey, int] = {}
    for start in range(0, len(lines), PLAYS_A_BATCH):
        batch = lines[start : start + PLAYS_A_BATCH]
        past = [line.play() for line in batch]
        for key in (play.puzzle_key for play in past):
            if key not in puzzle_ids:
                puzzle_ids[key] = await _find_or_make_puzzle(site, deeds.content, *key)
        async with site.database.connection() as connection:
            names = {str(play.player): play.display_name() for play in reversed(past)}
            player_ids = await players_by_outside_key(connection, names)
            seats = [(player_ids[str(play.player)], puzzle_ids[play.puzzle_key]) for play in past]
            starts = {seat: line.finished_at for seat, line in zip(seats, batch, strict=True)}
            plays = await start_or_resume(
                connection, [NewPlay(*seat, moment, "daily") for seat, moment in starts.items()]
            )
            finishes = [
                Finish(
                    plays[seat].id,
                    seat[0],
                    line.finished_at,
                    deeds.as_reported(play.game, play.deeds),
                    play.solved,
                    imported=True,
                )
                for seat, line, play in zip(seats, batch, past, strict=True)
            ]
            async with connection.transaction():
                outcomes = await commit(connection, site.revisions, site.calendar, finishes)
        for pair in zip(batch, outcomes, strict=True):
            yield pair


async def find_puzzle(connection: Connection, game: str, date: dt.date, key: str) -> int | None:
    """A key is an earlier import's, or a scheduled puzzle's id. No key means the day's first."""
    puzzles = [puzzle for puzzle in await puzzles_on(connection, date) if puzzle.game == game]
    imported = [puzzle for puzzle in puzzles if puzzle.outside_key == key]
    scheduled = [p for p in puzzles if p.outside_key is None and key in ("", str(p.id))]
    return next((puzzle.id for puzzle in imported or scheduled), None)


async def _find_or_make_puzzle(
    site: Site, content: Content, game: str, date: dt.date, key: str
) -> int:
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.SCHEDULE)
        if (found := await find_puzzle(connection, game, date, key)) is not None:
            return found
        refereed = content.has_code(game)
        new = await insert_puzzle(
            connection, game, date, FrontMatter(), "", refereed=refereed, outside_key=key
        )
        return new.id
