"""Handles, passwords, codes and links to the publisher's readers, in the database."""

import datetime as dt
from typing import NamedTuple

import asyncpg

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError, UnauthorizedError
from puzzlery._catalog.players.credentials import fold, plain_code, readable_secret
from puzzlery._catalog.players.store import digest

# Nearly 100 bits, so a slow password hash would add nothing.
_RECOVERY_CODE_GROUPS = 5


class Account(NamedTuple):
    player_id: int
    password_hash: str


async def account_of(connection: Connection, handle: str) -> Account | None:
    row = await connection.fetchrow(
        "select id, password_hash from players where folded_handle = $1", fold(handle)
    )
    return None if row is None else Account(*row)


async def add_account(
    connection: Connection, player_id: int, handle: str, password_hash: str
) -> None:
    try:
        added = await connection.fetchval(
            """
            update players set handle = $2, folded_handle = $3, password_hash = $4
            where id = $1 and handle is null and not linked and not deleted returning true
            """,
            player_id,
            handle,
            fold(handle),
            password_hash,
        )
    except asyncpg.UniqueViolationError:
        raise ConflictError("handle: someone has this one already.", field="handle") from None
    if added:
        return
    if await connection.fetchval("select not deleted from players where id = $1", player_id):
        raise ConflictError("You have an account already.")
    raise UnauthorizedError("You have just been signed out.")


async def outside_key_of(connection: Connection, player_id: int) -> str | None:
    query = "select outside_key from players where id = $1"
    key: str | None = await connection.fetchval(query, player_id)
    return key


async def link(
    connection: Connection,
    player_id: int,
    outside_key: str,
    name: str | None,
    entitlements: list[str],
    until: dt.datetime,
) -> bool:
    """Records a sign-in through the publisher. False if the player no longer has that key.

    The name follows the publisher's until someone changes it on this site.
    """
    linked = await connection.fetchval(
        """
        update players set linked = true, entitlements = $4, entitled_until = $5,
            name = case when renamed then name else coalesce($3, name) end
        where id = $1 and outside_key = $2 returning true
        """,
        player_id,
        outside_key,
        name,
        entitlements,
        until,
    )
    return bool(linked)


async def set_password(
    connection: Connection, player_id: int, password_hash: str, *, keep_token: str = ""
) -> None:
    """Also ends every other way in that the old password could have given."""
    await connection.execute(
        """
        update players set password_hash = $2, recovery_hash = null, recovery_made_at = null
        where id = $1
        """,
        player_id,
        password_hash,
    )
    await connection.execute(
        "delete from tokens where player_id = $1 and hash <> $2", player_id, digest(keep_token)
    )
    await connection.execute("delete from device_codes where player_id = $1", player_id)


async def replace_recovery_code(connection: Connection, player_id: int, now: dt.datetime) -> str:
    """Returns the new code. Only its hash is stored."""
    code = readable_secret(_RECOVERY_CODE_GROUPS)
    await connection.execute(
        "update players set recovery_hash = $2, recovery_made_at = $3 where id = $1",
        player_id,
        digest(plain_code(code)),
        now,
    )
    return code


async def owner_of_recovery_code(connection: Connection, handle: str, code: str) -> int | None:
    owner: int | None = await connection.fetchval(
        "select id from players where folded_handle = $1 and recovery_hash = $2",
        fold(handle),
        digest(plain_code(code)),
    )
    return owner


async def recovery_code_made_at(connection: Connection, player_id: int) -> dt.datetime | None:
    query = "select recovery_made_at from players where id = $1"
    made_at: dt.datetime | None = await connection.fetchval(query, player_id)
    return made_at


async def set_code(
    connection: Connection, player_id: int, code: str, expires_at: dt.datetime
) -> None:
    await connection.execute(
        """
        insert into device_codes (player_id, hash, expires_at) values ($1, $2, $3)
        on conflict (player_id) do update set hash = $2, expires_at = $3
        """,
        player_id,
        digest(plain_code(code)),
        expires_at,
    )


async def owner_of_code(
    connection: Connection, code: str, now: dt.datetime, life: dt.timedelta
) -> int | None:
    """A code that expires too far ahead was made under a wrong clock, and is refused."""
    owner: int | None = await connection.fetchval(
        """
        select player_id from device_codes where hash = $1 and expires_at > $2 and expires_at < $3
        """,
        digest(plain_code(code)),
        now,
        now + 2 * life,
    )
    return owner


async def spend_code(connection: Connection, code: str) -> bool:
    spent = await connection.fetchval(
        "delete from device_codes where hash = $1 returning true", digest(plain_code(code))
    )
    return bool(spent)
