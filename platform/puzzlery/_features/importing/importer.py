"""Loading past plays through the same commit that live plays take."""

import datetime as dt
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, Lock, take_lock
from puzzlery._catalog.players.store import players_by_outside_key
from puzzlery._catalog.plays.store import NewPlay, start_or_resume
from puzzlery._catalog.puzzles.store import Puzzle, every_puzzle_of, insert_puzzle
from puzzlery._features.importing.game_deeds import GameDeeds
from puzzlery._features.importing.plays_file import ImportedPlay, Line
from puzzlery._features.site import Site
from puzzlery._play.commit.commit import Outcome, commit
from puzzlery._play.commit.evaluated import Finish
from puzzlery._rules.content.champions import has_league
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.offerings import with_every_event
from puzzlery._rules.content.structs import FrontMatter

# Live plays of the same boards wait for a batch, so it is kept short.
PLAYS_A_BATCH = 250

PuzzleKey = tuple[str, dt.date, str]


class NamedPuzzles(NamedTuple):
    """What a line's game, date and key refer to."""

    # None if the import will have to make one.
    current: Puzzle | None
    # Those that the key referred to until they were voided.
    voided: list[Puzzle]

    @property
    def is_closed(self) -> bool:
        """An import's own puzzle keeps its key when it is voided, so no other can take it."""
        return self.current is None and any(puzzle.is_placeholder for puzzle in self.voided)


async def import_history(
    site: Site, lines: Sequence[Line], deeds: GameDeeds
) -> AsyncIterator[tuple[Line, Outcome]]:
    """A play that is there already is a repeat, so an import can be stopped and run again."""
    async for batch in _batches(site, lines, deeds.content):
        async with site.database.connection() as connection:
            finishes = await _start_plays(connection, batch, deeds)
            async with connection.transaction():
                outcomes = await commit(connection, site.revisions, site.calendar, finishes)
        for placed, outcome in zip(batch, outcomes, strict=True):
            yield placed.line, outcome


class _Placed(NamedTuple):
    line: Line
    play: ImportedPlay
    puzzle_id: int


async def _batches(
    site: Site, lines: Sequence[Line], content: Content
) -> AsyncIterator[list[_Placed]]:
    """The lines in order, each with its puzzle, which is made if it is missing."""
    puzzle_ids: dict[PuzzleKey, int] = {}
    with_league: set[PuzzleKey] = set()
    batch: list[_Placed] = []
    earliest = dt.date.max
    for line in lines:
        play = line.play()
        if (key := play.puzzle_key) not in puzzle_ids:
            puzzle = await _find_or_make_puzzle(site, content, *key)
            puzzle_ids[key] = puzzle.id
            rules = with_every_event(content, puzzle.game, puzzle.front_matter).augmentations
            if any(map(has_league, rules.leaderboards)):
                with_league.add(key)
        # The commit finds champions on the stored boards, so earlier days must be stored first.
        if len(batch) == PLAYS_A_BATCH or (key in with_league and play.date > earliest):
            yield batch
            batch, earliest = [], dt.date.max
        batch.append(_Placed(line, play, puzzle_ids[key]))
        earliest = min(earliest, play.date)
    if batch:
        yield batch


async def _start_plays(
    connection: Connection, batch: Sequence[_Placed], deeds: GameDeeds
) -> list[Finish]:
    """Makes the players and plays that are new, and gives each line's finish."""
    names = {str(each.play.player): each.play.display_name() for each in reversed(batch)}
    player_ids = await players_by_outside_key(connection, names)
    seats = [(player_ids[str(each.play.player)], each.puzzle_id) for each in batch]
    starts = {seat: each.line.finished_at for seat, each in zip(seats, batch, strict=True)}
    plays = await start_or_resume(
        connection, [NewPlay(*seat, moment, "daily") for seat, moment in starts.items()]
    )
    return [
        Finish(
            plays[seat].id,
            seat[0],
            line.finished_at,
            deeds.as_reported(play.game, play.deeds),
            play.solved,
            imported=True,
        )
        for seat, (line, play, _) in zip(seats, batch, strict=True)
    ]


async def find_puzzles(connection: Connection, game: str, date: dt.date, key: str) -> NamedPuzzles:
    """A key is an earlier import's, or a scheduled puzzle's id. No key means the day's first."""
    puzzles = await every_puzzle_of(connection, game, date)
    imported = [puzzle for puzzle in puzzles if puzzle.outside_key == key]
    scheduled = [p for p in puzzles if p.outside_key is None and key in ("", str(p.id))]
    named = [*imported, *scheduled]
    current = next((puzzle for puzzle in named if not puzzle.voided), None)
    voided = [p for p in named if p.voided and (current is None or p.id < current.id)]
    return NamedPuzzles(current, voided)


async def _find_or_make_puzzle(
    site: Site, content: Content, game: str, date: dt.date, key: str
) -> Puzzle:
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.SCHEDULE)
        if found := (await find_puzzles(connection, game, date, key)).current:
            return found
        refereed = content.has_code(game)
        return await insert_puzzle(
            connection, game, date, FrontMatter(), "", refereed=refereed, outside_key=key
        )
