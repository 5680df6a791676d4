"""The days on which each game had something to play. Only such a day can end a streak."""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._rules.content.content import Content


async def note_open_game(
    connection: Connection, content: Content, game: str, today: dt.date
) -> None:
    """If it has a puzzle today. A hidden game is not on offer, so it ends nobody's streak."""
    if content.site.hides(game):
        return
    await connection.execute(
        """
        insert into game_days
        select distinct game, date from puzzles
        where date = $2 and game = $1 and outside_key is null and not voided
        on conflict do nothing
        """,
        game,
        today,
    )
