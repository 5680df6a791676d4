"""Getting a refereed play's deeds back after they were wiped."""

from dataclasses import replace

from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.games import working
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.store import plays_by_id
from puzzlery._catalog.referee.store import moves_of
from puzzlery._history.finished_plays import FinishedPlay, load_play
from puzzlery._rules.content.pause_deeds import with_pauses
from puzzlery._rules.evaluation.deeds import read_deeds
from puzzlery._rules.games.replay import deeds_of


async def with_deeds_replayed(catalog: Catalog, play: FinishedPlay) -> FinishedPlay:
    """It takes connections of its own, so the caller must hold none.

    A play that was reported or imported, or whose rules can no longer be run, comes back as it is.
    """
    game = working(play.puzzle.game)
    if not (play.gone and play.has_moves and game):
        return play
    async with catalog.database.connection() as connection:
        moves = await moves_of(connection, play.play_id)
        clock = (await plays_by_id(connection, [play.play_id]))[play.play_id].clock
    try:
        opened = await catalog.referee.open(game, play.puzzle)
        position = await catalog.referee.replay(opened, play.play_id, moves)
        outcome = await catalog.workers.quick(position.outcome)
    except (ConflictError, InvalidError):
        return play
    if outcome is None:
        return play
    deeds = with_pauses(deeds_of(outcome), clock.pauses, clock.paused_seconds)
    return replace(play, transient=read_deeds(deeds, (), trusted=True).scope)


async def replayed_play(
    catalog: Catalog, play_id: int, staged_by: int | None = None
) -> FinishedPlay:
    async with catalog.database.connection() as connection:
        play = await load_play(connection, catalog.calendar, play_id, staged_by)
    return await with_deeds_replayed(catalog, play)
