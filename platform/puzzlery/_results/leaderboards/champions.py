"""Who is in a board's champions' league."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.db.pool import Connection, columns
from puzzlery._rules.content.champions import CHAMPION_DAYS

# A player, a board's stableID and a date.
Candidate = tuple[int, str, dt.date]


async def champions_among(connection: Connection, asked: Collection[Candidate]) -> set[Candidate]:
    """Those who stand first on that board, alone or tied, on one of the days before that date."""
    if not asked:
        return set()
    rows = await connection.fetch(
        """
        select t.* from unnest($1::integer[], $2::text[], $3::date[]) as t (player, name, day)
        where (
            select true from boards b
            where stable_id = name and starts between day - $4::integer and day - 1
              and rotation = 'Daily'
              and (select result from entries
                   where player_id = player and board_id = b.id and hidden_at is null)
                = (select result from entries
                   where board_id = b.id and hidden_at is null order by result limit 1)
            limit 1
        )
        """,
        *columns(asked),
        CHAMPION_DAYS,
    )
    return {(row[0], row[1], row[2]) for row in rows}
