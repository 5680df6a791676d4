"""A player's memberships of clubs."""

from typing import Any

from puzzlery._base.db.pool import Connection
from puzzlery._base.player_data import PlayerData
from puzzlery._features.clubs.membership import export_clubs, inherit_clubs, leave_clubs


async def _export(connection: Connection, player_id: int) -> dict[str, Any]:
    return {"clubs": await export_clubs(connection, player_id)}


DATA = PlayerData(tables=("club_members",), merge=inherit_clubs, erase=leave_clubs, export=_export)
