"""Getting a refereed play's deeds back after they were wiped."""

from typing import Any

from puzzlery._completion.deeds import read_deeds
from puzzlery._dailies.store import Puzzle
from puzzlery._errors import ConflictError, InvalidError
from puzzlery._referee.registry import refereed
from puzzlery._referee.replay import deeds_of
from puzzlery._referee.store import moves_of
from puzzlery._site.site import Site


async def replayed_deeds(site: Site, play_id: int, puzzle: Puzzle) -> dict[str, Any]:
    """Nothing, for a play that was reported or imported, or whose rules can no longer be run."""
    game = refereed(puzzle.game)
    if game is None:
        return {}
    async with site.database.connection() as connection:
        moves = await moves_of(connection, play_id)
    if not moves:
        return {}
    try:
        position = await site.referee.replay(await site.referee.open(game, puzzle), play_id, moves)
    except (ConflictError, InvalidError):
        return {}
    outcome = await site.workers.quick(position.outcome)
    return read_deeds(deeds_of(outcome), (), trusted=True).scope if outcome else {}
