"""The days on which each game had something to play. Only such a day can end a streak."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.db.pool import Connection


async def note_open_games(connection: Connection, games: Collection[str], today: dt.date) -> None:
    """Notes those of these games that have a puzzle today."""
    await connection.execute(
        """
        insert into game_days
        select distinct game, date from puzzles
        where date = $2 and game = any($1) and outside_key is null and not voided
        order by game
        on conflict do nothing
        """,
        list(games),
        today,
    )
