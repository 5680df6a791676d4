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


async def archive_of_hidden_games(
    connection: Connection, content: Content, first: dt.date, last: dt.date
) -> dict[int, dt.date]:
    """The dates of the puzzles that they keep in the archive, by id.

    A hidden game still gets new puzzles, so it keeps only those up to its last day on offer.
    """
    hidden = [game for game in content.games if content.site.hides(game)]
    if not hidden or last < first:
        return {}
    rows = await connection.fetch(
        """
        select id, date from puzzles
        where game = any($1) and date between $2 and $3 and outside_key is null and not voided
          and coalesce(
            date <= (select max(date) from game_days where game = puzzles.game), not generated
          )
        """,
        hidden,
        first,
        last,
    )
    return {row["id"]: row["date"] for row in rows}
