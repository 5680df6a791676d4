"""How a domain declares what it keeps about a player.

`_features/accounts/player_data.py` lists the declarations, and walks them to merge, erase or
export a player. A test fails if a table that refers to `players` is in none of them.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from puzzlery._base.db.pool import Connection

Export = Callable[[Connection, int], Awaitable[dict[str, Any]]]


@dataclass(frozen=True, kw_only=True)
class PlayerData:
    """`merge` and `erase` run in one transaction, which holds the players' locks."""

    tables: tuple[str, ...]
    # Given a guest's id and a player's, it copies what the guest has to the player.
    merge: Callable[[Connection, int, int], Awaitable[None]]
    erase: Callable[[Connection, int], Awaitable[None]]
    # It gives some of the keys of the player's export.
    export: Export
    # False if the guest's rows have to outlive the merge.
    erases_merged_guest: bool = True


def statements(*sql: str) -> Callable[..., Awaitable[None]]:
    """A merge, in which $1 is the guest and $2 the player, or an erasure of the player $1."""

    async def run(connection: Connection, *player_ids: int) -> None:
        for statement in sql:
            await connection.execute(statement, *player_ids)

    return run


def queries(**sql: str) -> Export:
    """An export with one key for each query, in which $1 is the player."""

    async def run(connection: Connection, player_id: int) -> dict[str, Any]:
        return {
            key: [dict(row) for row in await connection.fetch(query, player_id)]
            for key, query in sql.items()
        }

    return run
