"""Following, blocking and finding players."""

import re

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import (
    ForbiddenError,
    InvalidError,
    NotFoundError,
    PuzzleryError,
    UnauthorizedError,
)
from puzzlery._base.wire.social import People, Person
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.players.store import lock_players, player_by_id
from puzzlery._features.social import store
from puzzlery._features.social.store import Circle, Standing

MAX_FOLLOWED = 1_000
MAX_BLOCKED = 1_000
PLAYERS_A_PAGE = 1_000
MOST_FOUND = 20


async def follow(connection: Connection, me: int, other_id: int) -> None:
    other = await _lock_pair(connection, me, other_id, "follow")
    if other.blocked:
        raise ForbiddenError("You have blocked this player. Unblock them first.", field="id")
    if other.blocks_viewer:
        raise ForbiddenError("You cannot follow this player.", field="id")
    if not other.person.following:
        await _need_room(connection, me, "following", MAX_FOLLOWED, "follow")
        await store.follow(connection, me, other_id)


async def block(connection: Connection, me: int, other_id: int) -> None:
    if not (await _lock_pair(connection, me, other_id, "block")).blocked:
        await _need_room(connection, me, "blocked", MAX_BLOCKED, "block")
        await store.block(connection, me, other_id)


async def people_in(connection: Connection, me: int, circle: Circle, cursor: str | None) -> People:
    if cursor and not (re.fullmatch("[0-9]{1,10}", cursor) and int(cursor) < 2**31):
        raise PuzzleryError("cursor: this is not a `next` from an earlier reply.", field="cursor")
    found = await store.circle_of(connection, me, circle, int(cursor or -1), PLAYERS_A_PAGE + 1)
    page = found[:PLAYERS_A_PAGE]
    return People(page, str(page[-1].id) if len(found) > len(page) else None)


async def find(connection: Connection, viewer_id: int | None, typed: str) -> list[Person]:
    apart = {AUTOMATION.id}
    if viewer_id is not None:
        apart |= {viewer_id, *await store.kept_apart_from(connection, viewer_id)}
    return await store.search(connection, viewer_id, " ".join(typed.split()), apart, MOST_FOUND)


async def _lock_pair(connection: Connection, me: int, other_id: int, verb: str) -> Standing:
    """With both locked, a follow cannot slip past a block, a merge or a deletion."""
    if other_id == me:
        raise InvalidError(f"You cannot {verb} yourself.", field="id")
    await player_by_id(connection, other_id)
    await lock_players(connection, [me, other_id])
    if await store.standing(connection, None, me) is None:
        raise UnauthorizedError("This player has just been merged or deleted.")
    if (other := await store.standing(connection, me, other_id)) is None:
        raise NotFoundError(f"There is no player {other_id}.", field="id")
    return other


async def _need_room(connection: Connection, me: int, circle: Circle, most: int, verb: str) -> None:
    if await store.circle_size(connection, me, circle, most) >= most:
        raise InvalidError(f"You can {verb} at most {most:,} players.", field="id")
