"""The questions that benchmarks/analytics.py times, each as a query and as hand-written SQL."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, NamedTuple

from simulated import GAMES, LAST_DAY

from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.sessions import COUNTED

FIRST_DAY = LAST_DAY - dt.timedelta(days=29)

_ANY_GAME = f"c.game = any(array{list(GAMES)})"
_DAYS = f"between '{FIRST_DAY}' and '{LAST_DAY}'"
_MONTH = f"{_ANY_GAME} and c.date {_DAYS} and {COUNTED}"
_BEGUN = "p.kind in ('daily', 'archive') and not p.is_match"
_DAY = "case when c.kind = 'daily' then c.date else (c.finished_at at time zone 'UTC')::date end"
_TIME, _POINTS = "(deeds -> 'time')::float8", "(deeds -> 'points')::float8"


class Question(NamedTuple):
    query: Query
    # It gives the same rows, in the same order.
    sql: str


def _question(groups: list[str], measures: Mapping[str, str], sql: str, **more: Any) -> Question:
    group_by = {group: group for group in groups}
    span = {"first": str(FIRST_DAY), "last": str(LAST_DAY)}
    return Question(Query(**span, group_by=group_by, measures=dict(measures), **more), sql)


def _finished_between(first: dt.date, last: dt.date) -> str:
    """Who finished which game on each of these days."""
    return f"""
        select player_id, date as day, game from completions c
        where {_ANY_GAME} and date between '{first}' and '{last}' and kind = 'daily' and {COUNTED}
        union all
        select player_id, {_DAY}, game from completions c
        where {_ANY_GAME} and kind = 'archive' and {COUNTED}
          and finished_at >= '{first}Z' and finished_at < '{last + dt.timedelta(days=1)}Z'
    """


QUESTIONS = {
    "1. Retention by first game": _question(
        ["$player.firstGame"],
        {
            "new": "count()",
            "day": "avg($player.cameBackNextDay)",
            "week": "avg($player.cameBackInAWeek)",
        },
        f"""
        with newcomer as materialized (
            select who.player_id, first.game, first.day
            from (select distinct player_id from completions c where {_MONTH} order by 1) who,
            lateral (
                select c.game, c.date, {_DAY} as day
                from plays p, lateral (select * from completions where play_id = p.id limit 1) c
                where p.player_id = who.player_id and {COUNTED} order by p.started_at limit 1
            ) first
            where first.date {_DAYS} and who.player_id not in (select id from players where deleted)
        ), soonest as (
            select player_id, min(later.day - newcomer.day) as gap
            from ({_finished_between(FIRST_DAY, LAST_DAY + dt.timedelta(days=7))}) later
            join newcomer using (player_id) where later.day > newcomer.day group by 1
        )
        select game, count(*), avg(((gap = 1) is true)::integer), avg(((gap <= 7) is true)::integer)
        from newcomer left join soonest using (player_id) group by 1 order by 1
        """,
        filter="$play.first",
    ),
    "2. Share finished, by game and variant": _question(
        ["game", "variant"],
        {"started": "count()", "finished": "avg($play.finished)"},
        f"""
        select z.game, z.variant, count(*), avg((c.play_id is not null)::integer)
        from puzzles z join plays p on p.puzzle_id = z.id and {_BEGUN}
        left join completions c on c.play_id = p.id and {_ANY_GAME} and c.date {_DAYS}
        where z.date {_DAYS} and not z.voided and c.voided is not true group by 1, 2 order by 1, 2
        """,
        of="plays",
    ),
    "3. Games played together": _question(
        ["game", "each($player.otherGames)"],
        {"plays": "count()"},
        f"""
        select c.game, other.game, count(*) from completions c left join (
            select distinct * from ({_finished_between(FIRST_DAY, LAST_DAY)}) finished
        ) other on other.player_id = c.player_id and other.day = {_DAY} and other.game <> c.game
        where {_MONTH} group by 1, 2 order by 1, 2
        """,
    ),
    "4. Plays by hour": _question(
        ["$play.hour"],
        {"plays": "count()"},
        f"""
        select date_part('hour', finished_at at time zone 'UTC'), count(*) from completions c
        where {_MONTH} and not imported group by 1 order by 1
        """,
        filter="!$play.imported",
    ),
    "5. Wrong guesses and giving up, by move": _question(
        ["$move.index + 1"],
        {
            "reached": "count()",
            "gaveUp": "avg($move.last && $play.abandoned)",
            "wrongGuess": "mode($move.wrong ? $move.word : undefined)",
        },
        f"""
        select m.index + 1, count(*),
               avg((
                   m.is_last and c.play_id is null
                   and p.started_at + make_interval(secs => m.seconds) <= now() - interval '1 day'
               )::integer),
               mode() within group (order by m.word) filter (where m.word <> all(z.targets))
        from puzzles z join plays p on p.puzzle_id = z.id and {_BEGUN}
        left join completions c on c.play_id = p.id and c.game = 'wardle' and c.date {_DAYS}
        cross join lateral (
            select index, seconds, lower(move ->> 'word') collate "C" as word,
                   lead(index) over (order by index) is null as is_last
            from moves where play_id = p.id offset 0::bigint
        ) m
        where z.game = 'wardle' and z.date {_DAYS} and not z.voided and c.voided is not true
        group by 1 order by 1
        """,
        game="wardle",
        of="moves",
    ),
    "6. Points a second": _question(
        ["game"],
        {"pace": "sum(points) / sum(time)"},
        f"""
        select game, sum({_POINTS}) / sum({_TIME}) from completions c where {_MONTH}
        group by 1 order by 1
        """,
    ),
    "7. Times by variant and revision": _question(
        ["variant", "revision"],
        {"plays": "count()", "mean": "avg(time)", "spread": "stddev(time)"},
        f"""
        select variant, revision_id, count(*), avg({_TIME}), stddev({_TIME})
        from completions c join puzzles z on z.id = c.puzzle_id
        where c.game = 'crossword' and c.date {_DAYS} and {COUNTED} and solved and not imported
        group by 1, 2 order by 1, 2
        """,
        game="crossword",
        filter="solved && !$play.imported",
    ),
    "7. Times by variant, with intervals": _question(
        ["variant"],
        {"mean": "avg(time)"},
        f"""
        with player as (
            select variant, count(*)::float8 as plays, sum({_TIME}) as total
            from completions c join puzzles z on z.id = c.puzzle_id
            where c.game = 'crossword' and c.date {_DAYS} and {COUNTED} and solved
            group by variant, player_id
        ), variant as (
            select variant, sum(total) / sum(plays) as mean, sum(plays) as plays,
                   sum(total ^ 2) as tt, sum(total * plays) as tp, sum(plays ^ 2) as pp
            from player group by 1
        )
        select variant, mean, mean - 1.96 * error, mean + 1.96 * error
        from variant, lateral (select sqrt(tt - 2 * mean * tp + mean ^ 2 * pp) / plays) e (error)
        order by 1
        """,
        game="crossword",
        filter="solved",
        intervals=True,
    ),
    "8. Accounts and guests": _question(
        ["$player.account"],
        {"players": "players()", "each": "count() / players()", "solved": "avg(solved)"},
        f"""
        select case when not deleted then handle is not null or linked end,
               count(distinct player_id), count(*)::float8 / count(distinct player_id),
               avg(solved::integer)
        from completions c join players u on u.id = c.player_id where {_MONTH} group by 1 order by 1
        """,
    ),
}
