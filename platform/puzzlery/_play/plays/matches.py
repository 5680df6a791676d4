"""Two people at one practice puzzle."""

import msgspec

from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.games import BrokenGameError
from puzzlery._base.long_polls import LongPolls
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.plays import Invitation, ListedMatch, MatchInvitation, Play, Practice
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import player_by_id
from puzzlery._catalog.plays import store
from puzzlery._catalog.plays.matches import (
    MatchState,
    state_of,
    take_second_seat,
    with_rematch_offered,
)
from puzzlery._catalog.plays.store import NewPlay, StoredPlay
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._play.plays import gates, playing, practice
from puzzlery._play.plays.invitations import invitation_to, no_such_invitation, play_of_invitation
from puzzlery._play.plays.seating import seating

MAX_LISTED = 20
_SECONDS_BETWEEN_LOOKS = 0.5


async def invite(catalog: Catalog, player_id: int, game: str, wanted: Practice) -> Invitation:
    puzzle = await practice.start(catalog, player_id, game, wanted, is_match=True)
    return Invitation(
        **msgspec.structs.asdict(puzzle), invitation=invitation_to(catalog, puzzle.id)
    )


async def invited_to(catalog: Catalog, invitation: str) -> tuple[StoredPlay, DailyPuzzle]:
    play = await play_of_invitation(catalog, invitation)
    if not play.is_match or play.is_abandoned:
        raise no_such_invitation()
    if play.opponent_id is None and not play.has_open_seat:
        message = "This invitation has been withdrawn."
        raise NotFoundError(message, field="invitation", code="withdrawn")
    return play, await puzzle_of(catalog, play)


async def preview(catalog: Catalog, player_id: int | None, invitation: str) -> MatchInvitation:
    """What anyone who could accept the invitation may know before taking the seat."""
    play, puzzle = await invited_to(catalog, invitation)
    async with catalog.database.connection() as connection:
        host = await player_by_id(connection, play.player_id)
        if play.opponent_id is None and player_id != play.player_id:
            content = (await catalog.revisions.production(connection)).content
            await gates.admit(connection, catalog, content, player_id, puzzle.game)
    return MatchInvitation(
        puzzle,
        PlayerName(host.id, host.name),
        taken=play.opponent_id is not None,
        seated=player_id is not None and player_id in play.seats,
    )


async def accept(catalog: Catalog, player_id: int, invitation: str) -> DailyPuzzle:
    play, puzzle = await invited_to(catalog, invitation)
    if player_id not in play.seats:
        async with catalog.database.connection() as connection:
            content = (await catalog.revisions.production(connection)).content
            await gates.admit(connection, catalog, content, player_id, puzzle.game)
            if not await take_second_seat(connection, play.id, player_id):
                raise ConflictError("Someone else has taken this seat.", field="invitation")
    return puzzle


async def listed(catalog: Catalog, player_id: int) -> list[ListedMatch]:
    async with catalog.database.connection() as connection:
        plays = await store.matches_of(connection, player_id, MAX_LISTED)
    return await _listed(catalog, player_id, plays)


async def waiting_for(catalog: Catalog, player_id: int) -> list[ListedMatch]:
    """Those in which it is the player's turn, or they have been offered a rematch."""
    async with catalog.database.connection() as connection:
        if not (plays := await store.matches_of(connection, player_id, MAX_LISTED)):
            return []
        offered = await with_rematch_offered(connection, [play.id for play in plays], player_id)
    plays = [play for play in plays if play.status == "playing" or play.id in offered]
    return [
        each
        for each in await _listed(catalog, player_id, plays)
        if (each.match.rematch if each.match.ending else each.match.turn == each.match.seat)
    ]


async def _listed(catalog: Catalog, player_id: int, plays: list[StoredPlay]) -> list[ListedMatch]:
    found = []
    for play in plays:
        try:
            puzzle, position = (
                await puzzle_of(catalog, play),
                await playing.position_of(catalog, play),
            )
            match = await seating(catalog, play, position, player_id)
        except BrokenGameError as error:
            catalog.game_faults.note(error)
            continue
        except (NotFoundError, ConflictError):
            continue  # The site no longer offers its game.
        if match:
            fields = msgspec.structs.asdict(puzzle)
            found.append(ListedMatch(**fields, status=play.status, match=match))
    return found


async def watch(
    catalog: Catalog, long_polls: LongPolls, player_id: int, play_id: int, moves: int | None
) -> Play:
    """It asks the database, since the other player may be on another server."""
    async with catalog.database.connection() as connection:
        play = await store.own_play(connection, player_id, play_id)
    if moves is not None and play.is_match and play.status == "playing":
        seen = MatchState(moves, play.opponent_id, resigned_seat=None)

        async def has_changed() -> bool:
            async with catalog.database.connection() as connection:
                return await state_of(connection, play.id) != seen

        await long_polls.wait_until(has_changed, _SECONDS_BETWEEN_LOOKS)
    return await playing.look_at(catalog, player_id, play.puzzle_id)


async def puzzle_of(catalog: Catalog, play: StoredPlay | NewPlay) -> DailyPuzzle:
    async with catalog.database.connection() as connection:
        content = (await catalog.revisions.production(connection)).content
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
    return described(puzzle, content)
