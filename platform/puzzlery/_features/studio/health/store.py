import datetime as dt
from typing import NamedTuple

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.db.pool import Connection


class Played(NamedTuple):
    revision_id: int
    puzzle_id: int
    is_daily: bool
    # Events begin and end on the minute. None unless it was asked for.
    minute: dt.datetime | None
    plays: int


class Skipped(NamedTuple):
    section: str
    stable_id: str
    reason: str
    plays: int
    example_play_id: int


async def played(
    connection: Connection,
    calendar: Calendar,
    game: str,
    first: dt.date,
    last: dt.date,
    *,
    by_minute: bool,
) -> list[Played]:
    """On the days that their skips go by: the puzzle's for a daily, else that of the finish."""
    rows = await connection.fetch(
        """
        select revision_id, puzzle_id, kind = 'daily',
               case when $6 then date_trunc('minute', finished_at) end, count(*)
        from (
            select revision_id, puzzle_id, kind, finished_at from completions
            where game = $1 and kind = 'daily' and date between $2 and $3
            union all
            select revision_id, puzzle_id, kind, finished_at from completions
            where game = $1 and kind = 'archive' and finished_at >= $4 and finished_at < $5
        ) play
        group by 1, 2, 3, 4 order by revision_id, puzzle_id
        """,
        game,
        first,
        last,
        calendar.opens_at(first),
        calendar.opens_at(last + DAY),
        by_minute,
    )
    return [Played(*row) for row in rows]


async def skipped(
    connection: Connection, game: str, first: dt.date, last: dt.date
) -> list[Skipped]:
    """The commonest first. The example is of the latest day, whose deeds are likeliest kept."""
    rows = await connection.fetch(
        """
        select section, stable_id, reason, sum(count)::bigint as plays,
               (array_agg(example_play_id order by date desc, revision_id desc))[1]
        from skips where game = $1 and date between $2 and $3
        group by section, stable_id, reason order by plays desc, stable_id, reason
        """,
        game,
        first,
        last,
    )
    return [Skipped(*row) for row in rows]


async def flagged(
    connection: Connection, game: str, first: dt.date, last: dt.date
) -> dict[str, int]:
    """How many plays each suspicion has flagged."""
    rows = await connection.fetch(
        """
        select flag ->> 'stableID', count(*) from suspect_plays, jsonb_array_elements(flags) flag
        where game = $1 and played_on between $2 and $3 group by 1
        """,
        game,
        first,
        last,
    )
    return {row[0]: row[1] for row in rows}
