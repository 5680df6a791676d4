"""Whether a question takes longer on a site with more history.

Two timings of the same work differ, so one ratio says little. Each round gives a ratio of its own,
and a question misses the target if the whole interval of their mean is above 1. It also fails if
the interval reaches above `NOISY`, so that a busy machine cannot hide a slowdown.
"""

import math
import statistics
import time
from typing import NamedTuple

import asyncpg
from analytics_questions import FIRST_DAY

from puzzlery._base.settings import Settings
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.query.execution import run_query
from puzzlery._features.analytics.student import student
from puzzlery._features.site import open_site

# Each interval is 99%. Of nine questions that do not grow, one misses by chance in a run of twenty.
MISS = 0.01
NOISY = 1.1
_TIMED_TURNS = 2

_LAST_MONTH = f"""
    with play as (
        select id, player_id, puzzle_id, kind, started_at from plays
        where puzzle_id = any(array(select id from puzzles where date >= '{FIRST_DAY}'))
          and kind in ('daily', 'archive') and not is_match
    )
    select md5(string_agg(play::text, '' order by id)) from play
    union all
    select md5(string_agg((play_id, seconds, move)::text, '' order by play_id, index))
    from moves where play_id = any(array(select id from play))
    union all
    select md5(string_agg((play_id, finished_at, solved, imported, deeds)::text, '' order by id))
    from completions where play_id = any(array(select id from play))
"""


class Growth(NamedTuple):
    """The time on all the history, as a multiple of that on less."""

    ratio: float
    low: float
    high: float

    @property
    def fault(self) -> str:
        return (
            "slower with history"
            if self.low > 1
            else "too noisy to tell"
            if self.high > NOISY
            else ""
        )


async def require_same_month(less: Settings, more: Settings) -> None:
    digests = []
    for settings in less, more:
        connection = await asyncpg.connect(settings.database_url)
        digests.append(await connection.fetch(_LAST_MONTH))
        await connection.close()
    if digests[0] != digests[1]:
        raise SystemExit("The two sites' last months differ. Make them again, in a new folder.")


async def growth(query: Query, less: Settings, more: Settings, rounds: int) -> Growth:
    logs = []
    for number in range(rounds):
        if number % 2:
            on_more, on_less = await _round(query, more, less)
        else:
            on_less, on_more = await _round(query, less, more)
        logs.append(math.log(on_more / on_less))
    mean = statistics.mean(logs)
    margin = student(rounds - 1, MISS) * statistics.stdev(logs) / math.sqrt(rounds)
    return Growth(*map(math.exp, (mean, mean - margin, mean + margin)))


async def _round(query: Query, first: Settings, second: Settings) -> list[float]:
    """Each site's best time. Each run follows the other site's, so neither has a warmer cache.

    The connections are new, because one PostgreSQL process can stay quicker than another.
    """
    async with open_site(first) as one, open_site(second) as other:
        times: list[list[float]] = [[], []]
        for _ in range(1 + _TIMED_TURNS):
            for site, taken in zip((one, other), times, strict=True):
                start = time.perf_counter()
                await run_query(site, query)
                taken.append(time.perf_counter() - start)
    # The first turn only warms up.
    return [min(taken[1:]) for taken in times]
