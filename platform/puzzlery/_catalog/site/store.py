"""The `site` table, whose one row holds what belongs to the site as a whole."""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import digest

# The first two conditions let it use the index of players who have a role.
_NO_ADMIN = """
    not exists (
        select from players where not deleted and roles <> '{}'
        and 'admin' = any(roles) and (handle is not null or linked)
    )
"""


async def needs_admin(connection: Connection) -> bool:
    return bool(await connection.fetchval(f"select {_NO_ADMIN}"))


async def offer_admin_key(connection: Connection, key: str) -> bool:
    """False if the site has an admin's account, and so needs no key."""
    offered = await connection.fetchval(
        f"""
        update site set admin_key_hash = case when {_NO_ADMIN} then $1::bytea end
        returning admin_key_hash is not null
        """,
        digest(key),
    )
    return bool(offered)


async def spend_admin_key(connection: Connection, key: str) -> bool:
    spent = await connection.fetchval(
        f"""
        update site set admin_key_hash = null where admin_key_hash = $1 and {_NO_ADMIN}
        returning true
        """,
        digest(key),
    )
    return bool(spent)


async def filled_until(connection: Connection) -> dt.date | None:
    date: dt.date | None = await connection.fetchval("select filled_until from site")
    return date


async def mark_filled(connection: Connection, date: dt.date) -> None:
    await connection.execute(
        "update site set filled_until = $1 where filled_until is distinct from $1", date
    )


async def site_secret(connection: Connection) -> bytes:
    secret: bytes = await connection.fetchval("select secret from site")
    return secret


async def ranks_guests(connection: Connection) -> bool:
    return bool(await connection.fetchval("select ranks_guests from site"))


async def set_ranks_guests(connection: Connection, ranks: bool) -> None:
    await connection.execute("update site set ranks_guests = $1", ranks)


async def set_production(connection: Connection, revision_id: int) -> None:
    await connection.execute("update site set production_id = $1", revision_id)


async def set_staging(connection: Connection, revision_id: int) -> None:
    """A site's first revision makes the row, and is its production too."""
    await connection.execute(
        """
        insert into site (staging_id, production_id) values ($1, $1)
        on conflict (only_row) do update set staging_id = $1
        """,
        revision_id,
    )
