"""Who is in a board's champions' league."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.db.pool import text_columns
from puzzlery._base.db.statements import Read, nothing_to_read
from puzzlery._rules.content.champions import CHAMPION_DAYS

# A player, a board's stableID and a date.
Candidate = tuple[int, str, dt.date]


def reading_champions(asked: Collection[Candidate]) -> Read[set[Candidate]]:
    """Those who stand first on that board, alone or tied, on one of the days before that date."""
    if not asked:
        return nothing_to_read(set())
    query = """
        select t.*
        from (
            select unnest($1::text::integer[]) as player, unnest($2::text::text[]) as name,
                   unnest($3::text::date[]) as day
        ) t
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
    """
    arguments = [*text_columns(asked), CHAMPION_DAYS]
    return Read(query, arguments, lambda rows: {(row[0], row[1], row[2]) for row in rows})
