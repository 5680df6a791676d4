import datetime as dt
from collections.abc import Collection

from puzzlery._base.db.pool import Connection


async def count_plays(
    connection: Connection, game: str, first: dt.date, last: dt.date, most: int
) -> int:
    """It stops counting at `most`."""
    count: int = await connection.fetchval(
        """
        select count(*) from (
            select from completions
            where game = $1 and date between $2 and $3 and kind in ('daily', 'archive')
              and not voided
            limit $4
        ) counted
        """,
        game,
        first,
        last,
        most,
    )
    return count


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


async def voided_days(
    connection: Connection, game: str, first: dt.date, last: dt.date
) -> set[dt.date]:
    query = "select date from puzzles where game = $1 and date between $2 and $3 and voided"
    return {row["date"] for row in await connection.fetch(query, game, first, last)}
