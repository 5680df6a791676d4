"""An analyst's questions over a year of simulated plays, in a scratch PostgreSQL.

Each is timed against hand-written SQL, and against itself on a site that has only the last fifth of
the year. The two sites' last months are checked to have the very same rows. For the
second target, it prints the ratio of the pages that PostgreSQL reads, which other work on the
machine does not change, and that of the times, with an interval: see analytics_growth.py. Only
question 1 has different answers, since more players look new on the site that has less history.

It exits with 1 if a target is missed.
"""

import argparse
import asyncio
import math
import multiprocessing
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, get_args

import asyncpg
from analytics_growth import MISS, growth, require_same_month
from analytics_questions import QUESTIONS, Question
from simulated import DAYS, per_day, scratch_postgres, simulated_site

from puzzlery._base.errors import InvalidError
from puzzlery._base.settings import Settings
from puzzlery._base.wire.export import Format
from puzzlery._features.analytics.export.store import completions_table
from puzzlery._features.analytics.export.streaming import Export
from puzzlery._features.analytics.query.execution import run_query
from puzzlery._features.analytics.query.planning import plan_query
from puzzlery._features.analytics.query.rows import read_only_these_days
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.site import Site, open_site

AGAINST_SQL = 1.5
FEWEST_ROUNDS = 3
SECONDS_A_QUESTION = 5


async def seconds_for(side: Callable[[], Awaitable[Any]]) -> float:
    """Infinite if it passes an analyst's time limit."""
    start = time.perf_counter()
    try:
        await side()
    except InvalidError as error:
        if error.code != "time-limit":
            raise
        return math.inf
    return time.perf_counter() - start


async def best_times(*sides: Callable[[], Awaitable[Any]]) -> list[float]:
    """The sides take turns, so that other work on the machine slows them alike."""
    best, rounds, until = [math.inf] * len(sides), 0, time.perf_counter() + SECONDS_A_QUESTION
    while rounds < FEWEST_ROUNDS or time.perf_counter() < until:
        rounds += 1
        for place, side in enumerate(sides):
            best[place] = min(best[place], await seconds_for(side))
    return best


async def by_hand(site: Site, sql: str, *, is_tuned: bool) -> list[asyncpg.Record]:
    async with reading(site) as connection:
        if is_tuned:
            await read_only_these_days(connection)
        return await connection.fetch(sql)


def require_same(name: str, rows: Sequence[dict[str, Any]], records: Sequence[Any]) -> None:
    if not rows or len(rows) != len(records):
        raise SystemExit(f"{name}: the query gives {len(rows)} rows, and the SQL {len(records)}.")
    for row, record in zip(rows, records, strict=True):
        for (column, ours), theirs in zip(row.items(), record, strict=True):
            # The SQL's intervals are the textbook's, without our allowance for few players.
            error = 0.01 if column.endswith(("_low", "_high")) else 1e-9
            is_close = isinstance(ours, float) and math.isclose(ours, theirs, rel_tol=error)
            if ours != theirs and not is_close:
                raise SystemExit(f"{name}: {row} differs from {record}")


async def against_sql(name: str, question: Question, site: Site) -> list[float]:
    """The query's time, and the hand-written SQL's."""
    ours = partial(run_query, site, question.query)
    # The SQL gets PostgreSQL's usual planner settings or the query's, whichever suit it better.
    usual, tuned = (partial(by_hand, site, question.sql, is_tuned=each) for each in (False, True))
    require_same(name, (await ours()).rows, await tuned())
    written = usual if await seconds_for(usual) < await seconds_for(tuned) else tuned
    return await best_times(ours, written)


async def explained(site: Site, question: Question) -> list[str]:
    async with reading(site) as connection:
        plan = await plan_query(site, connection, question.query)
        lines = await connection.fetch(
            f"explain (analyze, buffers, timing off) {plan.sql}", *plan.parameters
        )
    return [line for (line,) in lines]


def pages_read(plan: list[str]) -> int:
    """From the cache or not. The plan's first count includes all the others."""
    shared = next(line for line in plan if "Buffers: shared" in line).partition(",")[0]
    return sum(map(int, re.findall(r"(?:hit|read)=(\d+)", shared)))


async def ask_all(fifth: Settings, whole: Settings, options: argparse.Namespace) -> bool:
    """Whether every question met both targets."""
    await require_same_month(fifth, whole)
    print(f"{'':59}Against a fifth of the history")
    print(f"{'One month':42}{'Query':>9}{'× SQL':>7} {'× pages':>8}  × time ({1 - MISS:.0%})")
    is_met = True
    async with open_site(fifth) as small, open_site(whole) as large:
        for name, question in QUESTIONS.items():
            if not name.startswith(options.only):
                continue
            seconds, by_sql = await against_sql(name, question, large)
            before, plan = [await explained(site, question) for site in (small, large)]
            grown = await growth(question.query, fifth, whole, options.rounds)
            faults = ["slower than SQL"] if seconds > AGAINST_SQL * by_sql else []
            faults += [grown.fault] if grown.fault else []
            print(
                f"{name:42}{seconds:7.3f} s{seconds / by_sql:7.2f}",
                f"{pages_read(plan) / pages_read(before):8.3f} ",
                f"{grown.ratio:.2f} ({grown.low:.2f} to {grown.high:.2f}) ",
                ", ".join(faults),
                flush=True,
            )
            is_met = is_met and not faults
            if options.explain:
                print(*(f"    {line[:150]}" for line in plan), sep="\n")
    print(f"{'At most':51}{AGAINST_SQL:7.2f}{1:15.2f}")
    return is_met


def export_once(settings: Settings, form: Format) -> tuple[float, float]:
    """The process's peak resident memory and the file's size, in MiB."""

    async def run() -> int:
        async with open_site(settings) as site:
            export = Export(site, partial(completions_table, "wardle", None, None), form)
            await export.start()
            return sum([len(chunk) async for chunk in export.chunks()])

    size = asyncio.run(run())
    # Linux only. getrusage would include the parent's peak.
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(peak) / 1024, size / 1024**2


def export_memory(small: Settings, large: Settings) -> None:
    print("An export's peak memory with five times the rows, as a multiple (target: 1)")
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as pool:
        for form in get_args(Format):
            (before, _), (after, size) = pool.map(export_once, (small, large), (form, form))
            print(
                f"  {form}: {after / before:.2f} ({after:.0f} MiB, {before:.0f} MiB), "
                f"for a file of {size:.0f} MiB"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--completions", type=int, default=5_000_000, help="In the whole year.")
    parser.add_argument("--keep", type=Path, help="Keep the database in this folder, or reuse it.")
    parser.add_argument("--only", default="", help="The number of one question.")
    parser.add_argument("--explain", action="store_true", help="Print each query's plan.")
    parser.add_argument("--exports", action="store_true", help="Measure exports' memory instead.")
    parser.add_argument("--rounds", type=int, default=10, help="More narrow the intervals.")
    options = parser.parse_args()
    if options.rounds < FEWEST_ROUNDS:
        parser.error(f"--rounds must be at least {FEWEST_ROUNDS}.")
    each_day, start = per_day(options.completions), time.perf_counter()
    with scratch_postgres(options.keep) as url:
        fifth, whole = (asyncio.run(simulated_site(url, each_day, n)) for n in (DAYS // 5, DAYS))
        print(f"{each_day * DAYS:,} simulated completions, in {time.perf_counter() - start:.0f} s.")
        if options.exports:
            export_memory(fifth, whole)
        elif not asyncio.run(ask_all(fifth, whole, options)):
            raise SystemExit(1)


if __name__ == "__main__":
    main()
