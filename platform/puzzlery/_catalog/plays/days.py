"""What `$today` is made from."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection

from puzzlery._base.db.pool import array_text, text_columns
from puzzlery._base.db.statements import Read, Rows, nothing_to_read
from puzzlery._base.numbers import is_finite, tidy
from puzzlery._rules.fold.context import DayPlay

DayKey = tuple[int, dt.date]
# For each player and date, their dailies by completion id, in commit order.
DayPlays = defaultdict[DayKey, dict[int, DayPlay]]

# It goes by way of the day's puzzles, since no index on completions has only a player and a date.
_DAY_PLAYS = """
    select player, day, c.id, z.game, c.deeds, c.solved, z.voided
    from (
        select unnest($1::text::integer[]) as player, unnest($2::text::date[]) as day
    ) t,
    lateral (select id, game, voided from puzzles where date = day offset 0) z,
    lateral (
        select id from plays
        where player_id = player and puzzle_id = z.id and kind in ('daily', 'archive') limit 1
    ) p,
    lateral (select * from completions where play_id = p.id limit 1) c
    where c.kind = 'daily' and not c.voided
    order by c.id
"""


def reading_day_plays(keys: Collection[DayKey]) -> Read[DayPlays]:
    if not keys:
        return nothing_to_read(defaultdict(dict))
    return Read(_DAY_PLAYS, text_columns(keys), _day_plays)


def _day_plays(rows: Rows) -> DayPlays:
    days: DayPlays = defaultdict(dict)
    for player_id, date, id_, game, stored, solved, voided in rows:
        deeds = {name: tidy(value) if is_finite(value) else value for name, value in stored.items()}
        days[player_id, date][id_] = DayPlay(game, deeds, solved, voided)
    return days


def reading_games_offered(dates: Collection[dt.date]) -> Read[dict[dt.date, int]]:
    """How many games have a puzzle that could be played on each date.

    A date that has only imported plays gets the number of games that the site has ever offered.
    """
    if not dates:
        return nothing_to_read({})
    query = """
        select day, coalesce(
            nullif((
                select count(distinct game) from puzzles z
                where date = day and not voided and outside_key is null
                  and (select true from game_days d where (d.game, d.date) = (z.game, z.date))
            ), 0),
            (select greatest(count(distinct game), 1) from game_days)
        )
        from unnest($1::text::date[]) day
    """
    return Read(query, [array_text(dates)], lambda rows: {row[0]: row[1] for row in rows})
