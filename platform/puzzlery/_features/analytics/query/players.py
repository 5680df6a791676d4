"""What a query knows of a player from their other plays. Each is a join onto the query's rows.

They are full joins because PostgreSQL never makes one a nested loop. It would choose a loop
whenever its statistics say that there are few rows, as they do for today, and take minutes.
"""

import datetime as dt

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._features.analytics.query.statement import FENCE, Statement
from puzzlery._features.analytics.query.wall_clock import day_played
from puzzlery._features.analytics.sessions import COUNTED

FIRST_PLAY_COLUMNS = ("first_play_id", "first_game", "first_day")
DAY_COLUMNS = ("games", "next_day")
# A nameless player holds a deleted player's plays, or those that a merge had twice. It is not a
# newcomer, and it cannot come back.
IS_NAMELESS = "(player_id in (select id from players where deleted))"
_DAYS_AHEAD = 7

# An index has each player's plays in the order that they began, so finding the first takes as long
# for a player of ten years as for one of ten days.
_FINISHED_PLAYS = f"""
    plays p, lateral (select * from completions where play_id = p.id limit 1) c
    where p.player_id = who.player_id and {COUNTED}
"""
# One step along the index for each game, however many plays there are.
_EVERY_GAME = """
    array(
        with recursive known (game) as (
            select min(game) from completions
            union all
            select (select min(game) from completions where game > known.game)
            from known where game is not null
        )
        select game from known where game is not null
    )
"""


def with_first_play(calendar: Calendar, statement: Statement, rows: str) -> str:
    """Of the plays that the player finished on their first day, the one that began first."""
    day = day_played(calendar, statement)
    return f"""
        with asked as materialized ({rows})
        select * from asked full join (
            select who.player_id, first_play.*
            from (
                select distinct player_id from asked where not {IS_NAMELESS} order by 1
            ) who, lateral (
                select c.play_id, c.game, c.date, c.kind, c.finished_at from {_FINISHED_PLAYS}
                order by p.started_at, p.id limit 1
            ) begun, lateral (
                select begun.play_id, begun.game, begun.date where begun.kind = 'daily'
                union all (
                    -- An archive play can take days, and others may be finished meanwhile.
                    select c.play_id, c.game, {day} from {_FINISHED_PLAYS}
                      and begun.kind <> 'daily' and p.started_at <= begun.finished_at
                    order by 3, p.started_at, p.id limit 1
                )
            ) first_play ({", ".join(FIRST_PLAY_COLUMNS)})
        ) firsts using (player_id) {FENCE}
    """


def with_days(
    calendar: Calendar,
    statement: Statement,
    rows: str,
    span: tuple[dt.date, dt.date],
    *,
    looks_ahead: bool,
    has_unfinished: bool,
) -> str:
    """The games that the player finished on the row's day, and the next day that they played."""
    first, last = span
    until = last + _DAYS_AHEAD * DAY if looks_ahead else last
    since_sql, last_sql, until_sql = (statement.parameter(d, "date") for d in (first, last, until))
    opens, closes = (
        statement.parameter(calendar.opens_at(date), "timestamptz") for date in (first, until + DAY)
    )
    day = day_played(calendar, statement)
    is_wanted = f"c.game = any({_EVERY_GAME}) and {COUNTED}"
    # A day on which they finished nothing needs a row too.
    unfinished = "union all select player_id, day, null from asked" if has_unfinished else ""
    next_day = """
        min(case when count(game) > 0 then day end) over (
            partition by player_id order by day desc
            rows between unbounded preceding and 1 preceding
        )
    """
    return f"""
        with asked as materialized ({rows}), played (player_id, day, game) as (
            select player_id, date, game from completions c
            where {is_wanted} and kind = 'daily' and date between {since_sql} and {until_sql}
            union all
            select player_id, {day}, game from completions c
            where {is_wanted} and kind = 'archive'
              and finished_at >= {opens} and finished_at < {closes}
            union all
            -- An archive play may have been made long after the query's last date.
            select late.player_id, later.*
            from (select distinct player_id from asked where day > {last_sql}) late, lateral (
                select {day}, game from completions c
                where c.player_id = late.player_id and {COUNTED} and {day} > {until_sql} {FENCE}
            ) later
            {unfinished}
        )
        select asked.*, games, next_day from asked full join (
            select player_id, day,
                   array_remove(array_agg(distinct game collate "C"), null) as games,
                   {next_day if looks_ahead else "null::date"} as next_day
            from played where (player_id in (select distinct player_id from asked)) is true
            group by player_id, day
        ) days using (player_id, day)
        -- Asking `is not null` would let the planner make this a left join.
        where num_nonnulls(asked.player_id) = 1 {FENCE}
    """
