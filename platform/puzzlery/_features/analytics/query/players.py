"""What a query knows of a player from their other plays. Each is a join onto the query's rows.

They are full joins, or tests with `in`, because PostgreSQL does those with a hash table. For any
other join it would choose a nested loop whenever its statistics say that there are few rows, as
they do for today, and take minutes.
"""

from collections.abc import Callable

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._features.analytics.query.statement import FENCE, Statement
from puzzlery._features.analytics.query.store import Asked
from puzzlery._features.analytics.query.wall_clock import day_played
from puzzlery._features.analytics.sessions import COUNTED, IS_NAMELESS

WEEK_DAYS = 7

# An index has each player's plays in the order that they began, so finding the first takes as long
# for a player of ten years as for one of ten days.
_FINISHED_PLAYS = f"""
    plays p, lateral (select * from completions where play_id = p.id limit 1) c
    where p.player_id = who.player_id and {COUNTED}
"""
# Asking `is not null` would let the planner turn the full join into a left one.
_HAS_A_ROW = "num_nulls(asked.player_id) <> 1"

Join = Callable[[Calendar, Statement, Asked, str], str]


def _with_account(_: Calendar, __: Statement, ___: Asked, rows: str) -> str:
    """Only these rows' players are looked up. A join would read every account on the site."""
    return f"""
        with asked as materialized ({rows})
        select *, player_id in (
            select id from players
            where id = any(array(select distinct player_id from asked))
              and (handle is not null or linked)
        ) as account
        from asked {FENCE}
    """


def _with_is_first(calendar: Calendar, statement: Statement, asked: Asked, rows: str) -> str:
    """Any earlier play shows that a player is not new, so the nearest to the query's days is used.

    Their very first may be years old, and such plays lie all over the disk.
    """
    opens = statement.parameter(calendar.opens_at(asked.first), "timestamptz")
    newcomers = f"""
        select player_id
        from (select player_id, min(day) as day from asked group by 1 order by 1 {FENCE}) who
        where (
            select true from {_FINISHED_PLAYS}
              and p.started_at < {opens} and {day_played(calendar, statement)} < who.day
            order by p.started_at desc limit 1
        ) is null
    """
    return f"""
        with asked as materialized ({rows})
        select *, play_id in (
            select play_id from ({_first_plays(calendar, statement, newcomers)}) firsts
        ) as is_first
        from asked {FENCE}
    """


def _with_first_play(calendar: Calendar, statement: Statement, _: Asked, rows: str) -> str:
    players = "select distinct player_id from asked order by 1"
    return f"""
        with asked as materialized ({rows})
        select * from asked full join (
            select player_id, game as first_game, day as first_day
            from ({_first_plays(calendar, statement, players)}) first_plays
        ) firsts using (player_id) {FENCE}
    """


def _first_plays(calendar: Calendar, statement: Statement, players: str) -> str:
    """Of the plays that each player finished on their first day, the one that began first."""
    return f"""
        with begun as materialized (
            select who.player_id, earliest.*
            from ({players} {FENCE}) who, lateral (
                select c.play_id, c.game, c.date, c.kind, c.finished_at from {_FINISHED_PLAYS}
                order by p.started_at, p.id limit 1
            ) earliest
            where not {IS_NAMELESS}
        )
        select player_id, play_id, game, date as day from begun where kind = 'daily'
        union all
        -- An archive play can take days, and others may be finished meanwhile.
        select who.player_id, earliest.* from begun who, lateral (
            select c.play_id, c.game, {day_played(calendar, statement)} from {_FINISHED_PLAYS}
              and p.started_at <= who.finished_at
            order by 3, p.started_at, p.id limit 1
        ) earliest
        where who.kind <> 'daily'
    """


def _with_games(calendar: Calendar, statement: Statement, asked: Asked, rows: str) -> str:
    """The games that the player finished on the row's day, as a bit for each of the site's."""
    count = max(len(asked.every_game), 1)
    none, one = f"B'{'0' * count}'", f"B'{'1'.ljust(count, '0')}'"
    number = f"array_position({statement.parameter(asked.every_game, 'text[]')}, game)"
    return f"""
        with asked as materialized ({rows})
        select asked.*, coalesce(days.games, {none}) as games from asked full join (
            select player_id, day, bit_or({one} >> ({number} - 1)) as games
            from {_finished(calendar, statement, asked, days_ahead=0)} group by player_id, day
        ) days using (player_id, day)
        where {_HAS_A_ROW} {FENCE}
    """


def _with_returns(calendar: Calendar, statement: Statement, asked: Asked, rows: str) -> str:
    """Whether the player finished a play on the next day, and on any day of the next week."""
    week = ", ".join(f"day + {ahead + 1}" for ahead in range(WEEK_DAYS))
    return f"""
        with asked as materialized ({rows})
        select asked.*, (day + 1 = any(days)) is true as back_next_day,
               (array[{week}] && days) is true as back_in_a_week
        from asked full join (
            select player_id, array_agg(day) as days
            from {_finished(calendar, statement, asked, days_ahead=WEEK_DAYS)} group by player_id
        ) returns using (player_id)
        where {_HAS_A_ROW} {FENCE}
    """


def _finished(calendar: Calendar, statement: Statement, asked: Asked, days_ahead: int) -> str:
    """Who finished which game on which day, for the rows' days and so many after each."""
    until = asked.last + days_ahead * DAY
    first, last, end = (statement.parameter(d, "date") for d in (asked.first, asked.last, until))
    moments = calendar.opens_at(asked.first), calendar.opens_at(until + DAY)
    opens, closes = (statement.parameter(moment, "timestamptz") for moment in moments)
    day = day_played(calendar, statement)
    is_wanted = f"c.game = any({statement.parameter(asked.every_game, 'text[]')}) and {COUNTED}"
    if asked.is_narrowed:
        # As a test rather than a join, this is always done with a hash table.
        is_wanted += " and (player_id in (select distinct player_id from asked)) is true"
    return f"""(
        select player_id, date as day, game from completions c
        where {is_wanted} and kind = 'daily' and date between {first} and {end}
        union all
        select player_id, {day}, game from completions c
        where {is_wanted} and kind = 'archive' and finished_at >= {opens} and finished_at < {closes}
        union all
        -- An archive play may have been made long after the query's last date.
        select late.player_id, later.*
        from (select distinct player_id from asked where day > {last}) late, lateral (
            select {day}, game from completions c
            where c.player_id = late.player_id and {COUNTED} and {day} > {end} {FENCE}
        ) later
    ) finished"""


# By column, the join that gives it. A filter has them done in this order.
JOINS: dict[str, Join] = {
    "account": _with_account,
    "is_first": _with_is_first,
    **dict.fromkeys(("first_game", "first_day"), _with_first_play),
    "games": _with_games,
    **dict.fromkeys(("back_next_day", "back_in_a_week"), _with_returns),
}
