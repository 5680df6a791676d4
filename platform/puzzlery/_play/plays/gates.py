"""Keeping plays for subscribers.

A gate stands only where a play begins or a seat is taken. Every route that shows a view, a body or
a solution needs a play of the caller's own. So those need no gate, and a play that has begun
outlives the entitlement that let it begin.
"""

import datetime as dt

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ForbiddenError
from puzzlery._base.wire.puzzles import Daily, ListedPuzzle
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.players.store import player_by_id
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.game_order import hue_of


class LockedError(ForbiddenError):
    """It carries all that the gate's page shows."""

    def __init__(self, entitlement: str, content: Content, game: str, date: dt.date | None) -> None:
        super().__init__(f'This needs the entitlement "{entitlement}".', code="entitlement")
        self.entitlement, self.date = entitlement, date
        self.access = content.site.access
        self.is_for_game = self.access.games.get(game) == entitlement
        self.rules, self.hue = content.resolve(game), hue_of(content, game)


def missing_entitlement(
    catalog: Catalog,
    content: Content,
    player: Player | None,
    game: str | None,
    date: dt.date | None = None,
) -> str | None:
    """What keeps the player from a new play of this game, or of any game on that date."""
    access = content.site.access
    # A designer can read every puzzle in the studio anyway.
    if not access.has_gates or (player and "designer" in player.roles):
        return None
    held = player.entitlements_at(catalog.calendar.now()) if player else ()
    needed = access.needs(game, is_past=date is not None and date < catalog.calendar.today())
    return next((each for each in needed if each not in held), None)


def refuse_if_locked(
    catalog: Catalog,
    content: Content,
    player: Player | None,
    game: str,
    date: dt.date | None = None,
) -> None:
    if entitlement := missing_entitlement(catalog, content, player, game, date):
        raise LockedError(entitlement, content, game, date)


async def admit(
    connection: Connection,
    catalog: Catalog,
    content: Content,
    player_id: int | None,
    game: str,
    date: dt.date | None = None,
) -> None:
    """`refuse_if_locked`, given an id. It reads the player only if this play has a gate."""
    if missing_entitlement(catalog, content, None, game, date):
        player = None if player_id is None else await player_by_id(connection, player_id)
        refuse_if_locked(catalog, content, player, game, date)


def with_locks(catalog: Catalog, content: Content, player: Player | None, daily: Daily) -> Daily:
    """For a list that has the player's statuses already."""
    if not content.site.access.has_gates:
        return daily

    def marked(puzzle: ListedPuzzle) -> ListedPuzzle:
        needs = missing_entitlement(catalog, content, player, puzzle.game, daily.date)
        return puzzle if puzzle.play_id else replace(puzzle, needs=needs)

    return replace(daily, puzzles=[marked(puzzle) for puzzle in daily.puzzles])
