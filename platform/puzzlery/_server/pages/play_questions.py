"""What the play page asks before a first hint, and before a hard first game."""

from puzzlery._base.games import GameCode
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.plays.store import StoredPlay, has_played
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee.referee import Opened
from puzzlery._features.site import Site
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.hint_costs import HintCost, hint_costs


def costs_of_a_hint(
    site: Site, content: Content, puzzle: Puzzle, play: StoredPlay | None
) -> list[HintCost]:
    """Only a daily that is played on its day is ranked, so elsewhere a hint costs nothing."""
    calendar, now = site.calendar, site.calendar.now()
    if play:
        is_daily = play.kind_at(now, calendar, puzzle.date) == "daily"
    else:
        is_daily = puzzle.date == calendar.today()
    if not is_daily:
        return []
    runs = content.events.running_at(calendar.event_time(now, puzzle.date))
    return hint_costs(content.resolve(puzzle.game, puzzle.front_matter, runs).augmentations)


async def warm_up(
    site: Site, viewer: Player | None, puzzle: Puzzle, opened: Opened
) -> dict[str, str] | None:
    """The options of an easier game, if the puzzle is too hard to be this player's first."""
    with GameCode(opened.game, "warm_up"):
        if not (options := opened.game.warm_up(opened.puzzle)):
            return None
    if viewer:
        async with site.database.connection() as connection:
            if await has_played(connection, viewer.id, puzzle.game):
                return None
    return dict(options)
