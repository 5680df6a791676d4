"""Who is in a club, and who runs it. Each function needs a transaction."""

from typing import Any

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ForbiddenError, InvalidError, NotFoundError, UnauthorizedError
from puzzlery._base.wire.clubs import Club, ClubChange, ClubInvitation
from puzzlery._base.wire.players import PlayerName
from puzzlery._catalog.players.player import clean_name
from puzzlery._catalog.players.store import lock_players
from puzzlery._features.clubs import store
from puzzlery._features.clubs.limits import MAX_CLUBS_A_PLAYER, MAX_MEMBERS
from puzzlery._features.clubs.store import StoredClub


async def read_club(connection: Connection, club_id: int, player_id: int | None) -> Club:
    club = await store.club_of(connection, club_id, player_id)
    members = [PlayerName(member.id, member.name) for member in club.members]
    boards = await store.boards_of(connection, club.id)
    return Club(club.id, club.name, club.owner.id, club.invitation, members, boards)


async def owned_club(
    connection: Connection, club_id: int, player_id: int | None, *, lock: bool = True
) -> StoredClub:
    club = await store.club_of(connection, club_id, player_id, lock=lock)
    if club.owner.id != player_id:
        raise ForbiddenError("Only the club's owner can do this.")
    return club


async def create(connection: Connection, player_id: int, name: str) -> int:
    name = clean_name(name, "name")
    await _lock_player(connection, player_id)
    await _refuse_one_too_many(connection, player_id)
    return await store.insert_club(connection, name, player_id)


async def preview(connection: Connection, player_id: int | None, invitation: str) -> ClubInvitation:
    """What anyone who holds the invitation may know before joining."""
    club = await _inviting(connection, invitation)
    is_member = player_id is not None and club.has(player_id)
    return ClubInvitation(
        club.name, len(club.members), is_full(club), club.id if is_member else None
    )


async def _inviting(connection: Connection, invitation: str, *, lock: bool = False) -> StoredClub:
    club = await store.club_inviting(connection, invitation, lock=lock)
    if club is None:
        message = "This invitation has been replaced, or its club is gone. Ask for a new link."
        raise NotFoundError(message, field="invitation")
    return club


async def join(connection: Connection, player_id: int, invitation: str) -> int:
    await _lock_player(connection, player_id)
    club = await _inviting(connection, invitation, lock=True)
    if not club.has(player_id):
        await _refuse_one_too_many(connection, player_id)
        if is_full(club):
            message = f"This club is full: the limit is {MAX_MEMBERS} members."
            raise InvalidError(message, field="invitation")
        await store.add_member(connection, club.id, player_id)
    return club.id


def is_full(club: StoredClub) -> bool:
    """The owner cannot see hidden members to remove them, so those have an allowance apart."""
    return len(club.members) >= MAX_MEMBERS or len(club.everyone) >= 2 * MAX_MEMBERS


async def change(connection: Connection, club_id: int, player_id: int, to: ClubChange) -> None:
    club = await owned_club(connection, club_id, player_id)
    if to.name is not None:
        await store.rename(connection, club.id, clean_name(to.name, "name"))
    if to.owner_id is not None:
        if all(member.id != to.owner_id for member in club.members):
            raise InvalidError("ownerID: that player is not in the club.", field="ownerID")
        await store.set_owner(connection, club.id, to.owner_id)


async def remove(connection: Connection, club_id: int, player_id: int, member_id: int) -> None:
    if member_id == player_id:
        club = await store.club_of(connection, club_id, player_id, lock=True)
        await _depart(connection, club, player_id)
        return
    club = await owned_club(connection, club_id, player_id)
    if club.has(member_id):
        await _depart(connection, club, member_id)
        # Barring the player would not do, since anyone can be a new guest.
        await store.replace_invitation(connection, club.id)


async def leave_clubs(connection: Connection, player_id: int) -> None:
    """For a deletion, which holds the player's lock."""
    for club_id in await store.lock_clubs_of(connection, player_id):
        if club := await store.club_by_id(connection, club_id):
            await _depart(connection, club, player_id)


async def inherit_clubs(connection: Connection, guest_id: int, player_id: int) -> None:
    """For a merge, which holds both players' locks. It may pass the limit, to lose nothing."""
    await store.lock_clubs_of(connection, guest_id)
    await store.move_memberships(connection, guest_id, player_id)


async def export_clubs(connection: Connection, player_id: int) -> list[dict[str, Any]]:
    return [
        club | {"boards": await store.boards_of(connection, club["id"]) if club["owns"] else []}
        for club in await store.memberships_of(connection, player_id)
    ]


async def _depart(connection: Connection, club: StoredClub, player_id: int) -> None:
    staying = [member for member in club.everyone if member.id != player_id]
    if not staying:
        await store.delete_club(connection, club.id)
        return
    await store.delete_member(connection, club.id, player_id)
    if not any(member.owns for member in staying):
        await store.set_owner(connection, club.id, club._replace(everyone=staying).owner.id)


async def _lock_player(connection: Connection, player_id: int) -> None:
    await lock_players(connection, [player_id])
    if await store.is_deleted(connection, player_id):
        raise UnauthorizedError("This player has just been deleted, or merged into another.")


async def _refuse_one_too_many(connection: Connection, player_id: int) -> None:
    if len(await store.clubs_of(connection, player_id)) >= MAX_CLUBS_A_PLAYER:
        raise InvalidError(f"You can be in at most {MAX_CLUBS_A_PLAYER} clubs. Leave one first.")
