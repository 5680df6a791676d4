"""Getting a refereed play's deeds back after they were wiped."""

from typing import Any

from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.games import working
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee.replay import deeds_of
from puzzlery._catalog.referee.store import moves_of
from puzzlery._rules.evaluation.deeds import read_deeds


async def replayed_deeds(catalog: Catalog, play_id: int, puzzle: Puzzle) -> dict[str, Any]:
    """Nothing, for a play that was reported or imported, or whose rules can no longer be run."""
    game = working(puzzle.game)
    if game is None:
        return {}
    async with catalog.database.connection() as connection:
        moves = await moves_of(connection, play_id)
    if not moves:
        return {}
    try:
        position = await catalog.referee.replay(
            await catalog.referee.open(game, puzzle), play_id, moves
        )
        outcome = await catalog.workers.quick(position.outcome)
    except (ConflictError, InvalidError):
        return {}
    return read_deeds(deeds_of(outcome), (), trusted=True).scope if outcome else {}
