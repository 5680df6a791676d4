from collections.abc import Collection

from puzzlery._base.db.pool import Connection


async def names_in_view(connection: Connection, player_ids: Collection[int]) -> dict[int, str]:
    """Of those among the players whom a board would list."""
    rows = await connection.fetch(
        """
        select id, name from players
        where id = any($1) and not hidden and not deleted
          and (handle is not null or outside_key is not null or (select ranks_guests from site))
        """,
        list(player_ids),
    )
    return {row["id"]: row["name"] for row in rows}
