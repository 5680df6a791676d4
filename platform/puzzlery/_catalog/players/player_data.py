"""The player's own row, and the secrets that sign them in."""

from typing import Any

import asyncpg

from puzzlery._base.db.pool import Connection
from puzzlery._base.player_data import PlayerData
from puzzlery._catalog.players.player import looks_made_up
from puzzlery._catalog.players.store import NO_NAME, set_name

_PLAYER = """
    select id, name, handle, roles, hidden, private, outside_key as "outsideKey",
           linked, entitlements, entitled_until as "entitledUntil", created_at as "createdAt"
    from players where id = $1
"""


async def _merge(connection: Connection, guest_id: int, player_id: int) -> None:
    """The player gains the guest's roles, privacy and outside key, but none of its tokens."""
    [guest] = await connection.fetch("select * from players where id = $1", guest_id)
    await connection.execute("update players set outside_key = null where id = $1", guest_id)
    await connection.execute(
        """
        update players set roles = array(select distinct unnest(roles || $2::text[]) order by 1),
            private = private or $3, outside_key = coalesce(outside_key, $4),
            recomputed_through = greatest(recomputed_through, $5)
        where id = $1
        """,
        player_id,
        guest["roles"],
        guest["private"],
        guest["outside_key"],
        guest["recomputed_through"],
    )
    [player] = await connection.fetch("select name, renamed from players where id = $1", player_id)
    # A guest may have been hidden because of its name.
    if _has_chosen_name(guest) and not _has_chosen_name(player) and not guest["hidden"]:
        await set_name(connection, player_id, guest["name"])


def _has_chosen_name(player: asyncpg.Record) -> bool:
    return player["renamed"] or not looks_made_up(player["name"])


async def _erase(connection: Connection, player_id: int) -> None:
    """The empty row stays, for revisions that name it and for requests that are under way."""
    await connection.execute(
        """
        with tokens as (delete from tokens where player_id = $1),
             codes as (delete from device_codes where player_id = $1)
        update players set name = $2, outside_key = null, roles = '{}', hidden = true,
            deleted = true, handle = null, folded_handle = null, password_hash = null,
            recovery_hash = null, recovery_made_at = null,
            linked = false, entitlements = '{}', entitled_until = null
        where id = $1
        """,
        player_id,
        NO_NAME,
    )


async def _export(connection: Connection, player_id: int) -> dict[str, Any]:
    """It leaves out the password's hash, tokens and codes, which could sign someone in."""
    [player] = await connection.fetch(_PLAYER, player_id)
    return {"player": dict(player)}


DATA = PlayerData(
    tables=("players", "tokens", "device_codes"), merge=_merge, erase=_erase, export=_export
)
