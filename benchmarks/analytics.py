"""Queries and exports over a million simulated completions, in a scratch PostgreSQL."""

import asyncio
import datetime as dt
import math
import multiprocessing
import re
import tempfile
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, get_args

import asyncpg
from simulated import GAME, LAST_DAY, first_day, simulate

from puzzlery._base.db.private import private_postgres
from puzzlery._base.settings import Settings
from puzzlery._base.wire.export import Format
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.export.store import completions_table
from puzzlery._features.analytics.export.streaming import Export
from puzzlery._features.analytics.query.execution import run_query
from puzzlery._features.analytics.query.planning import plan_query
from puzzlery._features.analytics.sessions import COUNTED, reading
from puzzlery._features.operations.prepare import prepare_site
from puzzlery._features.site import Site, open_site

SMALL, LARGE = 100_000, 1_000_000
TARGET = 1.5

_PLAYS = f"c.game = $1 and c.date between $2 and $3 and {COUNTED}"
_TIME = "(deeds -> 'time')::float8"
# Each question as a filter, groups and measures, then as hand-written SQL.
QUESTIONS: dict[str, tuple[str | None, dict[str, str], dict[str, str], str]] = {
    "Plays and mean time by date": (
        None,
        {"date": "date"},
        {"plays": "count()", "mean": "avg(time)"},
        f"select date, count(*), avg({_TIME}) from completions c where {_PLAYS}",
    ),
    "Median time by variant, without hints": (
        "hints == 0",
        {"variant": "variant"},
        {"median": "median(time)"},
        f"""select variant, percentile_cont(0.5) within group (order by {_TIME})
            from completions c join puzzles p on p.id = c.puzzle_id
            where {_PLAYS} and (deeds -> 'hints')::float8 = 0""",
    ),
    "Players by medal": (
        None,
        {"medal": "medal"},
        {"players": "players()"},
        f"select deeds ->> 'medal', count(distinct player_id) from completions c where {_PLAYS}",
    ),
    "Points a second by tens of moves": (
        None,
        {"tens": "floor(moves / 10)"},
        {"pace": "avg(points / time)"},
        f"""select floor((deeds -> 'moves')::float8 / 10),
                   avg((deeds -> 'points')::float8 / nullif({_TIME}, 0))
            from completions c where {_PLAYS}""",
    ),
}


def query_of(question: str, first: dt.date) -> Query:
    where, groups, measures, _ = QUESTIONS[question]
    span = {"first": str(first), "last": str(LAST_DAY)}
    return Query(game=GAME, **span, filter=where, group_by=groups, measures=measures)


async def best_times(rounds: int, *sides: Callable[[], Awaitable[Any]]) -> list[float]:
    """The sides take turns, so that other work on the machine slows them alike."""
    best = [math.inf] * len(sides)
    for _ in range(rounds):
        for place, side in enumerate(sides):
            start = time.perf_counter()
            await side()
            best[place] = min(best[place], time.perf_counter() - start)
    return best


async def by_hand(site: Site, sql: str) -> list[asyncpg.Record]:
    async with reading(site) as connection:
        return await connection.fetch(
            f"{sql} group by 1 order by 1", GAME, first_day(LARGE), LAST_DAY
        )


async def against_sql(site: Site) -> None:
    print(f"A grouped query, as a multiple of hand-written SQL (target: at most {TARGET})")
    for question, (*_, sql) in QUESTIONS.items():
        query = query_of(question, first_day(LARGE))
        sides = partial(run_query, site, query), partial(by_hand, site, sql)
        for row, record in zip((await sides[0]()).rows, await sides[1](), strict=True):
            for ours, theirs in zip(row.values(), record, strict=True):
                if str(ours) != str(theirs) and not math.isclose(ours, theirs):
                    raise SystemExit(f"{question}: {row} differs from {record}")
        compiled, written = await best_times(3, *sides)
        print(f"  {question}: {compiled / written:.2f} ({compiled:.2f} s, {written:.2f} s)")
        if compiled > TARGET * written:
            async with reading(site) as connection:
                plan = await plan_query(site, connection, query)
                lines = await connection.fetch(
                    f"explain (analyze, verbose, timing off) {plan.sql}", *plan.parameters
                )
            print(*(f"    {line[0]}" for line in lines), sep="\n")


async def as_history_grows(small: Site, large: Site) -> None:
    print("A one-week query with ten times the history, as a multiple (target: 1)")
    for question in QUESTIONS:
        query = query_of(question, LAST_DAY - dt.timedelta(days=6))
        sides = (partial(run_query, site, query) for site in (small, large))
        before, after = await best_times(15, *sides)
        print(f"  {question}: {after / before:.2f} ({after * 1e3:.0f} ms, {before * 1e3:.0f} ms)")


def export_once(settings: Settings, form: Format) -> tuple[float, float]:
    """The process's peak resident memory and the file's size, in MiB."""

    async def run() -> int:
        async with open_site(settings) as site:
            export = Export(site, partial(completions_table, GAME, None, None), form)
            await export.start()
            return sum([len(chunk) async for chunk in export.chunks()])

    size = asyncio.run(run())
    # Linux only. getrusage would include the parent's peak.
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(peak) / 1024, size / 1024**2


def export_memory(small: Settings, large: Settings) -> None:
    print("An export's peak memory with ten times the rows, as a multiple (target: 1)")
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as pool:
        for form in get_args(Format):
            (before, _), (after, size) = pool.map(export_once, (small, large), (form, form))
            print(
                f"  {form}: {after / before:.2f} ({after:.0f} MiB, {before:.0f} MiB), "
                f"for a file of {size:.0f} MiB"
            )


async def simulated_site(url: str, completions: int) -> Settings:
    name = f"simulated_{completions}"
    connection = await asyncpg.connect(url)
    await connection.execute(f"create database {name}")
    await connection.close()
    settings = Settings(database_url=url.replace("/postgres?", f"/{name}?"))
    await prepare_site(settings)
    await simulate(settings.database_url, completions)
    return settings


async def queries(small: Settings, large: Settings) -> None:
    async with open_site(small) as small_site, open_site(large) as large_site:
        await against_sql(large_site)
        await as_history_grows(small_site, large_site)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, private_postgres(Path(data)) as url:
        print(f"Simulating {SMALL:,} and {LARGE:,} completions.")
        small, large = (asyncio.run(simulated_site(url, size)) for size in (SMALL, LARGE))
        asyncio.run(queries(small, large))
        export_memory(small, large)


if __name__ == "__main__":
    main()
