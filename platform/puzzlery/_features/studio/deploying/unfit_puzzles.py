"""Scheduled puzzles whose bodies do not fit the settings that a deploy would give them."""

from collections.abc import Sequence

from puzzlery._base.db.pool import Connection
from puzzlery._base.games import AnyGame, working
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee.store import frozen
from puzzlery._features.site import Site
from puzzlery._rules.content.content import Content
from puzzlery._rules.games.bodies import fits
from puzzlery._rules.games.settings import Values, usable

# Each has to be parsed while the deploy holds its locks.
_MOST_TRIED = 100
_MOST_NAMED = 5


async def warnings(
    site: Site, connection: Connection, old: Content, new: Content, puzzles: Sequence[Puzzle]
) -> list[str]:
    changed = [
        (puzzle, game, after)
        for puzzle in puzzles
        if puzzle.is_refereed and (game := working(puzzle.game))
        if (after := _settings(new, game, puzzle)) != _settings(old, game, puzzle)
    ]
    unfit = []
    for puzzle, game, settings in changed[:_MOST_TRIED]:
        stored = await frozen(connection, puzzle.id)
        is_open = stored.rules_version is not None
        if not is_open and not await site.workers.quick(fits, game, stored.body, settings):
            unfit.append(f"{puzzle.id} ({puzzle.game}, {puzzle.date})")
    if not unfit:
        return []
    named = ", ".join(unfit[:_MOST_NAMED]) + (" and others" if unfit[_MOST_NAMED:] else "")
    return [f"These puzzles do not fit the new settings, and keep those they came with: {named}."]


def _settings(content: Content, game: AnyGame, puzzle: Puzzle) -> Values:
    return usable(game, content.settings_of(puzzle.game, puzzle.front_matter, puzzle.date))
