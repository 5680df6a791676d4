from collections.abc import Collection
from typing import Annotated

from litestar import Response, get, post, put
from litestar.params import JSONBody, QueryParameter

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.people import RoleChange, Roles, VoidedPlay
from puzzlery._base.wire.players import Me, NewName, Role
from puzzlery._catalog.players.player import GRANTED_ROLES, Player, legible_name
from puzzlery._catalog.players.store import player_by_id, replace_roles, set_name
from puzzlery._features.name_reports.moderating import reported_names
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.people import previews, store
from puzzlery._history import voiding

_MOST_FOUND = 50
_PLAYS_A_PAGE = 30


@put("/admin/players/{id:int}/roles", role="admin")
async def set_roles(request: SiteRequest, id: Id, data: JSONBody[Roles]) -> Me:
    """Replace a player's roles. The last admin stays one."""
    async with request.site.database.transaction() as connection:
        admins = await store.lock_admins(connection, id)
        person = await store.person(connection, id)
        changed = await _set_roles(connection, person, data.roles, admins)
    return changed.as_me(request.site.calendar.now())


@put("/admin/players/{id:int}/name", role="admin")
async def rename_player(request: SiteRequest, id: Id, data: JSONBody[NewName]) -> Me:
    """Give a player a name, which is not checked against the blocklist."""
    name = legible_name(data.name)
    async with request.site.database.connection() as connection:
        person = await store.person(connection, id)
        if confirmation := request.confirmation:
            confirmation.require(previews.of_renaming(person, name))
        await set_name(connection, person.id, name)
        return (await player_by_id(connection, person.id)).as_me(request.site.calendar.now())


@post("/internal/studio/people/{id:int}/roles", role="admin", status_code=200)
async def change_role(request: SiteRequest, id: Id, data: JSONBody[RoleChange]) -> Me:
    """One role alone, so that a page that is out of date cannot undo a change to another."""
    async with request.site.database.transaction() as connection:
        admins = await store.lock_admins(connection, id)
        person = await store.person(connection, id)
        others = [role for role in person.roles if role != data.role]
        roles = [*others, data.role] if data.held else others
        changed = await _set_roles(connection, person, roles, admins)
        if confirmation := request.confirmation:
            is_own = id == request.player.id
            confirmation.require(previews.of_role(person, data.role, held=data.held, is_own=is_own))
    return changed.as_me(request.site.calendar.now())


async def _set_roles(
    connection: Connection, person: store.Person, roles: Collection[Role], admins: set[int]
) -> Player:
    if admins == {person.id} and "admin" not in roles:
        message = f"{person.name} is the last admin. Make someone else an admin first."
        raise ConflictError(message, field="roles")
    await replace_roles(connection, person.id, [r for r in GRANTED_ROLES if r in roles])
    return await player_by_id(connection, person.id)


@post("/admin/plays/{id:int}/void", role="admin", status_code=200)
async def void_play(request: SiteRequest, id: Id) -> VoidedPlay:
    """Take a cheated play out of boards, streaks and stats, for good. It cannot be replayed."""
    if confirmation := request.confirmation:
        async with request.site.database.connection() as connection:
            confirmation.require(await previews.of_voiding(connection, id))
    return await voiding.void_play(request.site, id)


@get("/studio/people", role="admin")
async def people_page(
    request: SiteRequest, q: Annotated[str, QueryParameter(max_length=100)] = ""
) -> Response[bytes]:
    text = q.replace("\0", "").strip()
    async with request.site.database.connection() as connection:
        people = await store.search(connection, text, _MOST_FOUND + 1)
        reported = await reported_names(connection)
    more = len(people) > _MOST_FOUND
    return render(
        request,
        "studio/people.html",
        people=people[:_MOST_FOUND],
        text=text,
        more=more,
        reported=reported,
    )


@get("/studio/people/{id:int}", role="admin")
async def person_page(
    request: SiteRequest, id: Id, page: Annotated[int, QueryParameter(ge=1, le=100_000)] = 1
) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        person = await store.person(connection, id)
        skip = (page - 1) * _PLAYS_A_PAGE
        plays = await store.recent_plays(connection, id, skip, _PLAYS_A_PAGE + 1)
    return render(
        request,
        "studio/people_one.html",
        person=person,
        plays=plays[:_PLAYS_A_PAGE],
        page=page,
        has_older=len(plays) > _PLAYS_A_PAGE,
    )


api = [set_roles, rename_player, void_play]
pages = [people_page, person_page, change_role]
