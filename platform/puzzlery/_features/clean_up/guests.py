"""Removing guests who have nothing but a made-up name and a token."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players import unused
from puzzlery._features.accounts import player_data
from puzzlery._features.clean_up import store

# A row in any other table of players' data keeps a guest, and so will one in a table added later.
_KEEPING_TABLES = {table for each in player_data.DOMAINS for table in each.tables} - {"tokens"}


async def remove_unused_guests(
    connection: Connection, ids: Collection[int], cutoff: dt.datetime
) -> int:
    """In a transaction. Returns how many it removed."""
    if not ids:
        return 0
    columns = await store.player_columns(connection, _KEEPING_TABLES)

    async def unused_among(ids: Collection[int]) -> set[int]:
        plain = await unused.plain_guests(connection, ids, cutoff)
        return plain - await store.named_in(connection, columns, plain)

    # The first look keeps the locks off real players. The second sees all that came before them.
    removed = await unused_among(
        await unused.lock_free_players(connection, await unused_among(ids))
    )
    for guest_id in removed:
        await player_data.erase(connection, guest_id)
    await unused.delete_guests(connection, removed)
    return len(removed)
