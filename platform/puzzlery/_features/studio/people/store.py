"""Players and their plays, as an admin sees them."""

import datetime as dt
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.players import Role
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.plays.packing import RECEIPT


class Person(NamedTuple):
    id: int
    name: str
    handle: str | None
    roles: list[Role]
    hidden: bool
    linked: bool


class Played(NamedTuple):
    id: int
    player_id: int
    puzzle_id: int
    game: str
    date: dt.date
    kind: str
    solved: bool
    voided: bool
    completion: dict[str, Any]


_PEOPLE = f"""
    select id, name, handle, roles, hidden, linked
    from players where not deleted and id <> {AUTOMATION.id}
"""
_PLAYS = f"""
    select play_id, player_id, puzzle_id, game, date, kind, solved, voided,
           {RECEIPT}::json -> 'completion'
    from completions c where kind in ('daily', 'archive')
"""


async def search(connection: Connection, text: str, limit: int) -> list[Person]:
    """With no text, those who have a role or are hidden."""
    if not text:
        query = f"{_PEOPLE} and (roles <> '{{}}' or hidden) order by hidden, id limit $1"
        return [Person(*row) for row in await connection.fetch(query, limit)]
    # The database's locale may know the cases of ASCII letters only.
    spellings = [text, text.lower(), text.title(), text.upper()]
    rows = await connection.fetch(
        f"""
        {_PEOPLE} and (id::text = $1 or exists (
            select from unnest($2::text[]) part
            where strpos(lower(name), lower(part)) > 0 or strpos(folded_handle, part) > 0
        ) or strpos(folded(name), nullif(folded($1), '')) > 0)
        order by id::text = $1 desc, handle is null and not linked, length(name), id limit $3
        """,
        text,
        spellings,
        limit,
    )
    return [Person(*row) for row in rows]


async def person(connection: Connection, player_id: int) -> Person:
    row = await connection.fetchrow(f"{_PEOPLE} and id = $1::bigint", player_id)
    if row is None:
        raise NotFoundError(f"There is no player {player_id}.", field="id")
    return Person(*row)


async def lock_admins(connection: Connection, and_player: int) -> set[int]:
    """So that two admins cannot each take the other's role at once."""
    rows = await connection.fetch(
        f"{_PEOPLE} and ('admin' = any(roles) or id = $1::bigint) order by id for no key update",
        and_player,
    )
    return {row["id"] for row in rows if "admin" in row["roles"]}


async def recent_plays(
    connection: Connection, player_id: int, skip: int, limit: int
) -> list[Played]:
    query = f"{_PLAYS} and player_id = $1 order by id desc offset $2 limit $3"
    return [Played(*row) for row in await connection.fetch(query, player_id, skip, limit)]


async def played(connection: Connection, play_id: int) -> Played:
    row = await connection.fetchrow(f"{_PLAYS} and play_id = $1", play_id)
    if row is None:
        raise NotFoundError(f"There is no finished daily or archive play {play_id}.", field="id")
    return Played(*row)
