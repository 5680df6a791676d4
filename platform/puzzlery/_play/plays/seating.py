"""Who sits where in a match, and the invitation to its empty seat."""

from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.plays import Match
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import names_of
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._rules.games.replay import Position


def invitation_to(catalog: Catalog, puzzle_id: int) -> str:
    """Worked out from the site's secret, so there is nothing to store."""
    return f"{puzzle_id}-{catalog.referee.random('invitation', puzzle_id).getrandbits(96):024x}"


async def seating(
    catalog: Catalog, play: StoredPlay, position: Position, player_id: int
) -> Match | None:
    if not play.is_match:
        return None
    async with catalog.database.connection() as connection:
        names = await names_of(connection, [id_ for id_ in play.seats if id_ is not None])
    turn = position.turn()
    return Match(
        # After a merge one player may hold both seats.
        seat=turn if play.seats[turn] == player_id else 1 - turn,
        turn=turn,
        players=[None if id_ is None else PlayerName(id_, names[id_]) for id_ in play.seats],
        invitation=invitation_to(catalog, play.puzzle_id) if play.opponent_id is None else None,
        abandoned=play.is_abandoned,
    )
