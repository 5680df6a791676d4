"""Finding and deleting the rows of guests who have made nothing of them."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.player import looks_made_up


async def plain_guests(
    connection: Connection, ids: Collection[int], cutoff: dt.datetime
) -> set[int]:
    """Those whose row is still as it was made, and who have had no new token since the cutoff."""
    rows = await connection.fetch(
        """
        select id, name from players p
        where id = any($1) and created_at < $2 and roles = '{}'
          and handle is null and outside_key is null
          and not (linked or renamed or private or hidden or deleted)
          and (select true from tokens where player_id = p.id and created_at >= $2 limit 1) is null
        """,
        list(ids),
        cutoff,
    )
    return {id_ for id_, name in rows if looks_made_up(name)}


async def lock_free_players(connection: Connection, ids: Collection[int]) -> set[int]:
    """Those that nobody else had locked. Unlike `lock_players`, it holds off new rows for them."""
    query = "select id from players where id = any($1) for update skip locked"
    return {row["id"] for row in await connection.fetch(query, list(ids))}


async def delete_guests(connection: Connection, ids: Collection[int]) -> None:
    """No empty row is left, so a write that is under way fails and is not taken for stored."""
    await connection.execute(
        """
        with deleted as (delete from players where id = any($1) returning created_at, id)
        insert into removed_guests (created_at, id) select * from deleted
        """,
        list(ids),
    )
