"""A match or a team as one of its players sees it: who sits where, and how a match ended."""

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.plays import Ending, Match, Rematch
from puzzlery._base.wire.teams import TEAM_SEATS, Team, TeamMember
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import names_of
from puzzlery._catalog.plays.matches import can_meet_again, rematch_of
from puzzlery._catalog.plays.store import StoredPlay, no_such_play, plays_by_id
from puzzlery._catalog.plays.teams import Roster, roster_of
from puzzlery._play.plays.invitations import invitation_to
from puzzlery._rules.games.replay import Position


async def team_seating(
    catalog: Catalog, play: StoredPlay, moves: int, player_id: int
) -> Team | None:
    """`moves` is how many the view that goes with it has had."""
    if not play.is_team:
        return None
    async with catalog.database.connection() as connection:
        roster = await roster_of(connection, play.id, player_id, catalog.calendar.now())
    return team_of(catalog, play, roster._replace(moves=moves), player_id)


def team_of(catalog: Catalog, play: StoredPlay, roster: Roster, player_id: int) -> Team:
    if (seat := roster.seat_of(player_id)) is None:
        raise no_such_play(play.id)
    is_open = play.status == "playing" and len(roster.members) < TEAM_SEATS
    return Team(
        seat,
        [TeamMember(*member) for member in roster.members],
        roster.moves,
        invitation_to(catalog, play.puzzle_id) if is_open else None,
    )


async def seating(
    catalog: Catalog, play: StoredPlay, position: Position, player_id: int
) -> Match | None:
    if not play.is_match:
        return None
    turn = position.turn()
    ending, winner = _ending(play, position)
    async with catalog.database.connection() as connection:
        invited = None if ending else await _invited(connection, play)
        ids = [id_ for id_ in (*play.seats, invited) if id_ is not None]
        names = await names_of(connection, ids)
        rematch = await _rematch(connection, play, player_id) if ending else None
    return Match(
        # After a merge one player may hold both seats.
        seat=turn if play.seats[turn] == player_id else 1 - turn,
        turn=turn,
        players=[None if id_ is None else PlayerName(id_, names[id_]) for id_ in play.seats],
        invitation=invitation_to(catalog, play.puzzle_id) if play.has_open_seat else None,
        abandoned=play.is_abandoned,
        ending=ending,
        winner=winner,
        invited=None if invited is None else PlayerName(invited, names[invited]),
        rematch=rematch,
    )


def _ending(play: StoredPlay, position: Position) -> tuple[Ending | None, int | None]:
    """How it ended, and the seat that won."""
    if play.resigned_seat is not None:
        is_alone = play.opponent_id is None
        return ("cancelled", None) if is_alone else ("resigned", 1 - play.resigned_seat)
    if outcome := position.outcome():
        return "played", outcome.winner
    return "abandoned" if play.is_abandoned else None, None


async def _invited(connection: Connection, play: StoredPlay) -> int | None:
    """The player for whom a rematch keeps its empty seat."""
    if play.rematch_of is None or play.opponent_id is not None:
        return None
    [earlier] = (await plays_by_id(connection, [play.rematch_of])).values()
    return earlier.opponent_id if earlier.player_id == play.player_id else earlier.player_id


async def _rematch(connection: Connection, play: StoredPlay, player_id: int) -> Rematch | None:
    following = await rematch_of(connection, play.id)
    if following and following.opponent_id is not None:
        return Rematch("accepted", following.puzzle_id)
    if not await can_meet_again(connection, play):
        return None
    if following is None:
        return Rematch("possible")
    is_own = following.player_id == player_id
    return Rematch("sent", following.puzzle_id) if is_own else Rematch("received")
