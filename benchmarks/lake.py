"""Writing a simulated year's lake whole, and then updating it after one more day."""

import argparse
import asyncio
import datetime as dt
import multiprocessing
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import asyncpg
import pyarrow.parquet as pq  # type: ignore[import-untyped,unused-ignore]
from simulated import DAYS, LAST_DAY, add_days, per_day, scratch_postgres, simulated_site

from puzzlery._base.calendar import DAY
from puzzlery._base.settings import Settings
from puzzlery._features.analytics.lake.update import update_lake
from puzzlery._features.site import open_site

MOST_TIME = 1 / 20
MOST_MEMORY = 1.25
NEXT_DAY = LAST_DAY + DAY

_REMOVE_NEXT_DAY = f"""
    set session_replication_role = replica;
    create temporary table added as select id from plays where started_at >= '{NEXT_DAY} UTC'
        and not is_match and kind in ('daily', 'archive')
        and puzzle_id = any(array(select id from puzzles where date >= '{LAST_DAY}'));
    delete from moves where play_id = any(array(table added));
    delete from completions where play_id = any(array(table added));
    delete from plays where id = any(array(table added));
    delete from puzzles where date = '{NEXT_DAY}';
    delete from deed_names where date = '{NEXT_DAY}';
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    days: int


def export(settings: Settings, lake: Path, today: dt.date) -> Cost:
    """Late on that day, so the days before it have closed."""
    now = dt.datetime.combine(today, dt.time(23, 30), dt.UTC)

    async def run() -> int:
        async with open_site(settings, lambda: now) as site:
            return len((await update_lake(site, lake, print)).read)

    start = time.perf_counter()
    days = asyncio.run(run())
    seconds = time.perf_counter() - start
    # Linux only. getrusage would include the parent's peak.
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return Cost(seconds, int(peak) / 1024, days)


def measure(title: str, settings: Settings, lake: Path, today: dt.date) -> Cost:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        cost = fresh.submit(export, settings, lake, today).result()
    print(f"{title}: {cost.seconds:.2f} s, {cost.mebibytes:.0f} MiB, {cost.days:,} game days")
    return cost


async def remove_next_day(url: str) -> None:
    """So that a database that is kept has the same plays for its next use."""
    connection = await asyncpg.connect(url)
    await connection.execute(_REMOVE_NEXT_DAY)
    await connection.close()


def count_rows(lake: Path, table: str) -> int:
    return sum(pq.read_metadata(file).num_rows for file in lake.glob(f"{table}/*/*/*.parquet"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--completions", type=int, default=5_000_000, help="In the whole year.")
    parser.add_argument("--keep", type=Path, help="Keep the database in this folder, or reuse it.")
    options = parser.parse_args()
    each_day = per_day(options.completions)
    with scratch_postgres(options.keep) as server, tempfile.TemporaryDirectory() as folder:
        settings, lake = asyncio.run(simulated_site(server, each_day)), Path(folder)
        url = settings.database_url
        asyncio.run(remove_next_day(url))
        print(f"{each_day * DAYS:,} simulated completions, over {DAYS} days.")
        whole = measure("Whole", settings, lake, LAST_DAY)
        measure("With nothing new", settings, lake, LAST_DAY)
        try:
            asyncio.run(add_days(url, each_day, NEXT_DAY, NEXT_DAY))
            update = measure("After one more day", settings, lake, NEXT_DAY)
        finally:
            asyncio.run(remove_next_day(url))
        rows = {table: count_rows(lake, table) for table in ("completions", "plays", "moves")}
        size = sum(file.stat().st_size for file in lake.rglob("*.parquet")) / 1024**2
    print(f"The lake is {size:.0f} MiB:", ", ".join(f"{n:,} {name}" for name, n in rows.items()))
    if rows["completions"] != each_day * (DAYS + 1):
        raise SystemExit(f"It should have {each_day * (DAYS + 1):,} completions.")
    share, growth = update.seconds / whole.seconds, whole.mebibytes / update.mebibytes
    print(f"The update takes 1/{1 / share:.0f} of the time (target: at most 1/{1 / MOST_TIME:.0f})")
    print(f"The whole takes {growth:.2f} times the update's memory (target: at most {MOST_MEMORY})")
    if share > MOST_TIME or growth > MOST_MEMORY:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
