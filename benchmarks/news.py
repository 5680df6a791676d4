"""News and results with 10 and 1,000 followed, and a search among 100,000 simulated players."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection
from puzzlery._base.db.private import private_postgres
from puzzlery._base.db.session import lift_time_limits
from puzzlery._base.settings import Settings
from puzzlery._catalog.players.store import player_by_id
from puzzlery._features.operations.prepare import prepare_site
from puzzlery._features.site import Site, open_site
from puzzlery._features.social.feed import read_feed
from puzzlery._features.social.following import find
from puzzlery._features.social.results import MAX_DAYS, friend_results
from puzzlery._features.social.store import heard_by

FEW, MANY = 99_998, 99_999

# 1,000 players each have 30 finished plays, with 5 items a play.
_SIMULATION = f"""
    insert into players (name)
    select 'Player ' || md5(n::text) from generate_series(1, 100000) n;
    insert into puzzles (game, date, front_matter, body)
    select 'wardle', current_date - n, '{{}}', '' from generate_series(1, 30) n;
    insert into plays (started_at, player_id, puzzle_id, kind)
    select date + n * 7919 % 1000 * interval '1 minute', n, id, 'daily'
    from puzzles, generate_series(1, 1000) n;
    insert into completions (
        play_id, finished_at, player_id, puzzle_id, date, game, revision_id, kind, solved, deeds,
        receipt
    )
    select id, started_at, player_id, puzzle_id, started_at, 'wardle', 1, kind, true, '{{}}',
        '{{"posted": [[1, "game-wardle:points", 400]]}}'
    from plays;
    insert into news (play_id, created_at, player_id, puzzle_id, kind, stable_id, title, text)
    select id, started_at, player_id, puzzle_id, 'play', n, 'Top', 'scored 7'
    from plays, generate_series(1, 5) n;
    insert into follows select {FEW}, generate_series(1, 10);
    insert into follows select {MANY}, generate_series(1, 1000);
"""


async def milliseconds(work: Callable[[], Awaitable[int]], expected: int) -> float:
    times = []
    for _ in range(31):
        began = time.perf_counter()
        if (found := await work()) != expected:
            raise SystemExit(f"Expected {expected} rows, but got {found}.")
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1_000


async def page(connection: Connection, site: Site, reader: int) -> int:
    heard = await heard_by(connection, reader)
    return len((await read_feed(connection, site, reader, heard)).items)


async def results(connection: Connection, site: Site, reader_id: int, days: int) -> int:
    content = (await site.revisions.production(connection)).content
    reader = await player_by_id(connection, reader_id)
    yesterday = site.calendar.today() - DAY
    found = await friend_results(connection, content, reader, yesterday, days=days, limit=10)
    return len(found.days)


async def search(connection: Connection, text: str) -> int:
    return len(await find(connection, MANY, text))


async def measure(settings: Settings) -> None:
    await prepare_site(settings)
    async with open_site(settings) as site, site.database.connection() as connection:
        # Plans are kept, so these are made while the tables are empty, as on a new site.
        await page(connection, site, MANY)
        await search(connection, "player")
        async with connection.transaction():
            await lift_time_limits(connection)
            await connection.execute(_SIMULATION, timeout=600)
        few = await milliseconds(partial(page, connection, site, FEW), 30)
        many = await milliseconds(partial(page, connection, site, MANY), 30)
        print(f"News: {few:.1f} ms with 10 followed, {many:.1f} with 1,000: {many / few:.1f} times")
        for text, expected in (("player", 20), ("nobody", 0)):
            took = await milliseconds(partial(search, connection, text), expected)
            print(f"A search for {text!r}: {took:.1f} ms")
        # Without statistics, PostgreSQL may read all of a day's plays for each friend.
        await connection.execute("analyze completions")
        for days in (1, MAX_DAYS):
            few = await milliseconds(partial(results, connection, site, FEW, days), 10)
            many = await milliseconds(partial(results, connection, site, MANY, days), 10)
            print(f"Results, days={days}: {few:.1f} ms with 10 followed, {many:.1f} with 1,000")


def main() -> None:
    with tempfile.TemporaryDirectory() as data, private_postgres(Path(data)) as url:
        asyncio.run(measure(Settings(database_url=url)))


if __name__ == "__main__":
    main()
