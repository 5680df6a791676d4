"""What the dashboards count. Each statement reads the plays of its own days only."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, NamedTuple

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.sessions import COUNTED, IS_NAMELESS

# Naming is_match lets a statement use the index of plays by puzzle.
_BEGUN = "p.kind in ('daily', 'archive') and not p.is_match"
_FINISHED = f"c.game = $1 and c.date between $2 and $3 and {COUNTED}"
_POINTS, _TIME = "(c.deeds -> 'points')::float8", "(c.deeds -> 'time')::float8"


class Rows(NamedTuple):
    """A statement for other statements to read from."""

    sql: str
    arguments: tuple[Any, ...]


class Activity(NamedTuple):
    # Days, or weeks, since the first.
    period: int
    # The period of these players' first play. None if it was earlier.
    cohort: int | None
    players: int


class Turnout(NamedTuple):
    puzzle_id: int
    date: dt.date
    started: int
    finished: int
    solved: int


class Summary(NamedTuple):
    variant: str | None
    subvariant: str | None
    puzzles: int
    finished: int
    players: int
    solved: int
    median_points: float | None
    median_time: float | None


class Medal(NamedTuple):
    name: str
    plays: int
    # Of the plays that have any medal.
    total: int
    # Whether any medal is named by a text, and not by its value.
    has_text: bool


async def games(connection: Connection, today: dt.date) -> list[str]:
    """Also those whose config is gone."""
    rows = await connection.fetch("select distinct game from puzzles where date <= $1", today)
    return [game for (game,) in rows]


async def first_date(connection: Connection) -> dt.date | None:
    """Imported history included."""
    date: dt.date | None = await connection.fetchval("select min(date) from puzzles")
    return date


async def activity(
    connection: Connection, calendar: Calendar, first: dt.date, days: int, period_days: int
) -> list[Activity]:
    """A daily play belongs to its date, and an archive play to the day on which it was finished."""
    midnights = [calendar.opens_at(first + DAY * day) for day in range(days + 1)]
    rows = await connection.fetch(
        f"""
        with active as (
            select player_id, (date - $2::date) / $3::integer as period from completions c
            where game = any($1) and date >= $2 and date < $2 + $4::integer
              and kind = 'daily' and {COUNTED}
            union
            select player_id, (width_bucket(finished_at, $5::timestamptz[]) - 1) / $3
            from completions c
            where game = any($1) and finished_at >= $6 and finished_at < $7
              and kind = 'archive' and {COUNTED}
        ), cohorts as materialized (
            -- As in a query, whoever holds a deleted player's plays is not a newcomer.
            select player_id, case when not {IS_NAMELESS} and (
                select true from completions c
                where c.player_id = a.player_id and date < $2 and {COUNTED}
                  and (kind = 'daily' or finished_at < $6)
                limit 1
            ) is null then min(period) end as cohort
            from active a group by player_id
        )
        select period, cohort, count(*) from active join cohorts using (player_id) group by 1, 2
        """,
        await games(connection, calendar.today()),
        first,
        period_days,
        days,
        midnights,
        midnights[0],
        midnights[-1],
    )
    return [Activity(*row) for row in rows]


async def turnouts(
    connection: Connection, first: dt.date, last: dt.date, game: str | None = None
) -> list[Turnout]:
    """Of each puzzle that is not voided, the latest first."""
    rows = await connection.fetch(
        f"""
        with ended as (
            select c.puzzle_id,
                   count(*) filter (where c.voided) as voided,
                   count(*) filter (where not c.voided) as finished,
                   count(*) filter (where c.solved and not c.voided) as solved
            from completions c
            where c.game = any($3) and c.date between $1 and $2 and c.kind in ('daily', 'archive')
            group by 1
        )
        select z.id, z.date,
               (select count(*) from plays p where p.puzzle_id = z.id and {_BEGUN})
                   - coalesce(e.voided, 0),
               coalesce(e.finished, 0), coalesce(e.solved, 0)
        from puzzles z left join ended e on e.puzzle_id = z.id
        where z.date between $1 and $2 and z.game = any($3) and not z.voided
        order by z.date desc, z.game, z.id
        """,
        first,
        last,
        [game] if game else await games(connection, last),
    )
    return [Turnout(*row) for row in rows]


def finished(game: str, first: dt.date, last: dt.date, puzzle_id: int | None = None) -> Rows:
    return Rows(
        f"""
        select c.play_id, c.player_id, c.puzzle_id, c.deeds, c.solved, not c.solved as lost,
               {_POINTS} as points, {_TIME} as time
        from completions c where {_FINISHED} and ($4::integer is null or c.puzzle_id = $4)
        """,
        (game, first, last, puzzle_id),
    )


def stopped(puzzle_id: int, idle_since: dt.datetime | None, *, has_moves: bool) -> Rows:
    """The lost plays, and the unfinished ones that nobody has touched since a moment, if given.

    What cannot be known, such as the moves of a reported or imported play, is null.
    """
    return Rows(
        f"""
        select c.id is not null as lost,
               coalesce(m.index + 1, case when c.imported is not true and $3 then 0 end)::float8
                   as moves,
               coalesce(m.seconds, {_TIME}) as time
        from plays p
        left join lateral (select * from completions where play_id = p.id limit 1) c on true
        left join lateral (
            select index, seconds from moves where play_id = p.id order by index desc limit 1
        ) m on true
        where p.puzzle_id = $1 and {_BEGUN} and case
            when c.id is not null then {COUNTED} and not c.solved
            else p.started_at + make_interval(
                secs => coalesce(m.seconds, 0) + p.paused_seconds + p.uncounted_seconds
            ) <= $2::timestamptz
        end
        """,
        (puzzle_id, idle_since, has_moves),
    )


async def count_given_up(connection: Connection, plays: Rows) -> int:
    statement = f"select count(*) from ({plays.sql}) play where not lost"
    return int(await connection.fetchval(statement, *plays.arguments))


async def percentiles(connection: Connection, plays: Rows, column: str) -> list[float]:
    """From the least to the greatest, each a value that occurs."""
    found = await connection.fetchval(
        f"""
        select percentile_disc(array(select generate_series(0, 100) / 100::float8))
            within group (order by {column})
        from ({plays.sql}) play
        """,
        *plays.arguments,
    )
    return list(found or ())


async def tally(
    connection: Connection, plays: Rows, column: str, edges: Sequence[float]
) -> dict[tuple[int, bool], int]:
    """By how many edges are at or below the value, and by whether the play was lost."""
    rows = await connection.fetch(
        f"""
        select width_bucket({column}, ${len(plays.arguments) + 1}::float8[]), lost, count(*)
        from ({plays.sql}) play where {column} is not null group by 1, 2
        """,
        *plays.arguments,
        edges,
    )
    return {(place, lost): count for place, lost, count in rows}


async def summaries(connection: Connection, plays: Rows) -> tuple[Summary, list[Summary]]:
    """Of all the plays, then of each variant's."""
    rows = await connection.fetch(
        f"""
        select z.variant, z.subvariant, count(distinct z.id), count(*), count(distinct player_id),
               count(*) filter (where solved),
               percentile_cont(0.5) within group (order by points),
               percentile_cont(0.5) within group (order by time) filter (where solved)
        from ({plays.sql}) play join puzzles z on z.id = play.puzzle_id
        group by grouping sets ((), (z.variant, z.subvariant))
        order by grouping(z.variant) desc, z.variant nulls first, z.subvariant nulls first
        """,
        *plays.arguments,
    )
    whole, *variants = (Summary(*row) for row in rows)
    return whole, variants


async def medals(connection: Connection, plays: Rows, most: int, longest: int) -> list[Medal]:
    """The commonest, in their value's order."""
    rows = await connection.fetch(
        f"""
        select name, count, total, has_text from (
            select left(coalesce(kept ->> 'medalText', kept ->> 'medal'), {longest}) as name,
                   min(case when jsonb_typeof(kept -> 'medal') = 'number'
                       then (kept -> 'medal')::float8 end) as value,
                   count(*), (sum(count(*)) over ())::bigint as total,
                   bool_or(bool_or(kept ? 'medalText')) over () as has_text
            from (
                select case when play.deeds ? 'medal' then play.deeds else t.deeds end as kept
                from ({plays.sql}) play left join transient_deeds t using (play_id)
            ) play
            where kept ? 'medal' group by 1 order by 3 desc, 1 limit {most}
        ) commonest order by value, name
        """,
        *plays.arguments,
    )
    return [Medal(*row) for row in rows]
