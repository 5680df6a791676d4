"""The player's own row, and the secrets that sign them in."""

from typing import Any

from puzzlery._base.db.pool import Connection
from puzzlery._base.player_data import PlayerData
from puzzlery._catalog.players.store import NO_NAME

_PLAYER = """
    select id, name, handle, roles, hidden, private, outside_key as "outsideKey",
           created_at as "createdAt"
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


async def _erase(connection: Connection, player_id: int) -> None:
    """The empty row stays, for revisions that name it and for requests that are under way."""
    await connection.execute(
        """
        with tokens as (delete from tokens where player_id = $1),
             codes as (delete from device_codes where player_id = $1)
        update players set name = $2, outside_key = null, roles = '{}', hidden = true,
            deleted = true, handle = null, folded_handle = null, password_hash = null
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
