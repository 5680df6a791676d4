"""What `$today` is made from."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.numbers import is_finite, tidy
from puzzlery._rules.fold.context import DayPlay

DayKey = tuple[int, dt.date]

# It goes by way of the day's puzzles, since no index on completions has only a player and a date.
_DAY_PLAYS = """
    select player, day, c.id, z.game, c.deeds, c.solved, z.voided
    from unnest($1::integer[], $2::date[]) as t (player, day),
    lateral (select id, game, voided from puzzles where date = day offset 0) z,
    lateral (
        select id from plays
        where player_id = player and puzzle_id = z.id and kind in ('daily', 'archive') limit 1
    ) p,
    lateral (select * from completions where play_id = p.id limit 1) c
    where c.kind = 'daily' and not c.voided
    order by c.id
"""


async def day_plays(
    connection: Connection, keys: Collection[DayKey]
) -> defaultdict[DayKey, dict[int, DayPlay]]:
    """For each player and date, their dailies by completion id, in commit order."""
    days: defaultdict[DayKey, dict[int, DayPlay]] = defaultdict(dict)
    if not keys:
        return days
    rows = await connection.fetch(_DAY_PLAYS, *columns(keys))
    for player_id, date, id_, game, stored, solved, voided in rows:
        deeds = {name: tidy(value) if is_finite(value) else value for name, value in stored.items()}
        days[player_id, date][id_] = DayPlay(game, deeds, solved, voided)
    return days


async def games_offered(connection: Connection, dates: Collection[dt.date]) -> dict[dt.date, int]:
    """How many games have a puzzle that could be played on each date.

    A date that has only imported plays gets the number of games that the site has ever offered.
    """
    rows = await connection.fetch(
        """
        select day, coalesce(
            nullif((
                select count(distinct game) from puzzles z
                where date = day and not voided and outside_key is null
                  and (select true from game_days d where (d.game, d.date) = (z.game, z.date))
            ), 0),
            (select greatest(count(distinct game), 1) from game_days)
        )
        from unnest($1::date[]) day
        """,
        list(dates),
    )
    return {row[0]: row[1] for row in rows}
