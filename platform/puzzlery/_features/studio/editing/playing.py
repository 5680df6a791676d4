"""Playing under staging's rules."""

from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._catalog.plays.store import NewPlay, practice_play, start_practice
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.store import body_of, insert_puzzle, puzzles_by_id
from puzzlery._features.site import Site


async def stage_play(site: Site, player_id: int, puzzle_id: int) -> DailyPuzzle:
    """On a dateless copy, so that the real puzzle is not opened, pinned or counted."""
    async with site.database.transaction() as connection:
        puzzle = (await puzzles_by_id(connection, [puzzle_id])).get(puzzle_id)
        private = await practice_play(connection, puzzle_id)
        if puzzle is None or (private and player_id not in private.seats):
            raise NotFoundError(f"There is no puzzle {puzzle_id}.", field="id")
        if puzzle.is_placeholder:
            raise ConflictError(f"Puzzle {puzzle_id} only holds imported history.", field="id")
        content = (await site.revisions.staging(connection)).content
        body = await body_of(connection, puzzle_id)
        copy = await insert_puzzle(connection, puzzle.game, None, puzzle.front_matter, body)
        play = NewPlay.now(site.calendar, player_id, copy.id, "staging")
        await start_practice(connection, play, is_match=False)
        return described(copy, content)
