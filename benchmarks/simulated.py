"""A year of simulated plays, made in bulk inside PostgreSQL. Nobody played them.

A day's plays depend only on its date and on how many there are, so a site with a shorter history
has the same last month as one with a longer.
"""

import asyncio
import datetime as dt
import json
import math
import tempfile
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import asyncpg

from puzzlery._base.calendar import DAY
from puzzlery._base.db.private import private_postgres
from puzzlery._base.settings import Settings
from puzzlery._features.operations.prepare import prepare_site

LAST_DAY = dt.date(2025, 3, 12)
DAYS = 365
# The chance that a visitor begins each game. Only the first has moves.
GAMES = {
    "wardle": 0.55,
    "crossword": 0.45,
    "slidefive": 0.35,
    "typeshift": 0.3,
    "spelltower": 0.25,
    "flipart": 0.2,
}
# Ids are worked out from the number of days since this.
_EPOCH = dt.date(2023, 1, 1)
_LONGEST_STAY_DAYS = 300
_PLAYS_PER_NEWCOMER = 30
_BIG_TABLES = ("plays", "completions", "moves")
_CONNECTIONS = 2
# One connection adds the latest days, so that they fill as many pages on every site.
_DAYS_IN_ORDER = 45

# A receipt is most of a row's width, and every scan has to step over it.
_RECEIPT = json.dumps(
    {
        "leaderboards": [
            {
                "stableID": f"game-slidefive:{name}",
                "displayName": name.title(),
                "value": 187,
                "formatted": "3:07",
                "rank": 1234,
                "total": 5000,
            }
            for name in ("time", "moves", "weekly")
        ],
        "table": [{"title": name, "formatted": "187"} for name in ("Time", "Moves", "Hints")],
        "sidebar": [],
        "userStats": {"played": 120, "bestTime": 95},
        "puzzleStats": {"averageTime": 201.5},
        "notables": [],
        "personalBests": [],
        "kind": "daily",
    }
)

_GAMES = f"""
    unnest(array{list(GAMES)}, array{list(GAMES.values())}::float8[])
        with ordinality as games (game, chance, number)
"""

_PLAYERS = """
    insert into players (id, name, linked)
    select id, 'Simulated ' || id, id % 5 < 2 from generate_series($1::integer, $2::integer) id
    on conflict do nothing
"""

_PUZZLES = f"""
    with made as (
        insert into puzzles (id, game, date, front_matter, body, targets, rules_version, opened)
        overriding system value
        select day * 10 + number, game, date '{_EPOCH}' + day,
               case day % 4 when 0 then '{{"variant": {{"slug": "mini"}}}}' else '{{}}' end::jsonb,
               'simulated', array['answer' || day], 1, true
        from generate_series($1::integer, $2::integer) day, {_GAMES}
        returning game, date
    )
    insert into deed_names (game, date, name, kind, kept_until)
    select game, date, name, kind, 'infinity' from made, (
        values ('time', 'number'), ('moves', 'number'), ('hints', 'number'), ('points', 'number'),
               ('perfect', 'boolean'), ('medal', 'text')
    ) deed (name, kind)
"""

# $1 is the day's number, $2 its completions, and $3 how many players join each day.
_ONE_DAY = f"""
    with visitor as materialized (
        select distinct on (player_id) * from (
            select ($1::integer - age) * $3::integer + floor(random() * $3)::integer as player_id,
                   age, sqrt(random()) * 82000 as second, random() as luck, random() as turn
            from (
                select floor({_LONGEST_STAY_DAYS} ^ random())::integer - 1 as age
                from generate_series(1, $2::integer * 3 / 4 + 20)
            ) drawn
        ) drawn
    ), begun as materialized (
        select player_id, game, number, luck, turn,
               random() < 0.88 as finished, random() < 0.9 as solved,
               -- Some newcomers play yesterday's puzzle in the archive.
               case when age = 0 and luck < 0.2 and exists (
                   select from puzzles where id = ($1 - 1) * 10 + 1
               ) then $1 - 1 else $1 end as day,
               timestamptz '{_EPOCH}' + ($1 * 86400 + second + random() * 900) * interval '1 second'
                   as started_at,
               least(3000, round(exp(5 + 0.6 * sqrt(-2 * ln(1 - random())) * cos(6.28 * random()))))
                   + 1 as seconds,
               1 + floor(random() * 6)::integer as moves
        from (select *, random() as whim from visitor, {_GAMES}) offered where whim < chance
    ), play as materialized (
        select $1::bigint * $2 * 2 + row_number() over (order by started_at) as id, *
        from (
            select *, count(*) filter (where finished) over (order by turn, number) from begun
        ) counted
        where count <= $2
    ), new_plays as (
        insert into plays (id, started_at, player_id, puzzle_id, kind) overriding system value
        select id, started_at, player_id, day * 10 + number,
               case when day = $1 then 'daily' else 'archive' end
        from play
    ), new_moves as (
        insert into moves (play_id, seconds, index, move)
        select id, seconds * (index + 1) / moves, index, jsonb_build_object('word', case
            when finished and solved and index = moves - 1 then 'answer' || day
            else 'guess' || floor(3000 ^ random()) end
        )
        from play, generate_series(0, moves - 1) index where number = 1
    )
    insert into completions (
        id, play_id, finished_at, player_id, puzzle_id, date, game, revision_id, kind, solved,
        imported, deeds, receipt
    ) overriding system value
    select id, id, started_at + seconds * interval '1 second', player_id, day * 10 + number,
           date '{_EPOCH}' + day, game, 1 + $1 / 14,
           case when day = $1 then 'daily' else 'archive' end, solved, number > 1 and luck > 0.95,
           jsonb_build_object(
               'time', seconds::integer, 'moves', moves,
               'hints', floor(random() ^ 4 * 4)::integer, 'points', floor(random() * 1000)::integer,
               'perfect', random() < 0.1,
               'medal', (array['gold', 'silver', 'bronze'])[1 + floor(random() * 3)]
           ),
           $4::json
    from play where finished
"""

# Each index of the big tables, as the statements that drop it and make it again.
_INDEXES = """
    select format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    from pg_index where indrelid = any($1::text[]::regclass[])
      and indexrelid not in (select conindid from pg_constraint)
"""


@contextmanager
def scratch_postgres(keep: Path | None = None) -> Iterator[str]:
    """A server's URL. In the folder `keep`, its sites are there for the next run too."""
    with tempfile.TemporaryDirectory() as scratch, private_postgres(keep or Path(scratch)) as url:
        yield url


def per_day(completions: int) -> int:
    """For a year that has at least this many."""
    return math.ceil(completions / DAYS)


async def simulated_site(url: str, each_day: int, days: int = DAYS) -> Settings:
    """A site whose days end on LAST_DAY. One that an earlier run has kept is used as it is."""
    name = f"simulated_{each_day}_for_{days}_days"
    async with _connected(url) as server:
        if not await server.fetchval("select true from pg_database where datname = $1", name):
            # It gets its name only once it is whole.
            await server.execute("drop database if exists loading with (force)")
            await server.execute("create database loading")
            await _load(_settings_for(url, "loading"), each_day, days)
            await server.execute(f"alter database loading rename to {name}")
            await server.execute("checkpoint")
    settings = _settings_for(url, name)
    await prepare_site(settings)
    return settings


async def add_days(url: str, each_day: int, first: dt.date, last: dt.date) -> None:
    """Adds these days' players, puzzles and plays. No trigger fires for them."""
    since, until = (first - _EPOCH).days, (last - _EPOCH).days
    joining = math.ceil(each_day / _PLAYS_PER_NEWCOMER)
    async with _connected(url) as connection:
        oldest = (since - _LONGEST_STAY_DAYS) * joining
        await connection.execute(_PLAYERS, oldest, (until + 1) * joining - 1)
        await connection.execute(_PUZZLES, since, until)
    days = [
        [("select setseed($1)", day / 10_000), (_ONE_DAY, day, each_day, joining, _RECEIPT)]
        for day in range(since, until + 1)
    ]
    await _side_by_side(url, days[:-_DAYS_IN_ORDER])
    await _side_by_side(url, [list(chain.from_iterable(days[-_DAYS_IN_ORDER:]))])
    async with _connected(url) as connection:
        for table in "players", "puzzles", "plays", "completions":
            sequence = f"pg_get_serial_sequence('{table}', 'id')"
            await connection.execute(f"select setval({sequence}, max(id)) from {table}")


async def _load(settings: Settings, each_day: int, days: int) -> None:
    await prepare_site(settings)
    url = settings.database_url
    async with _connected(url) as connection:
        # It is a scratch server, which need not survive a power cut.
        for setting in "fsync = off", "full_page_writes = off", "max_wal_size = '4GB'":
            await connection.execute(f"alter system set {setting}")
        await connection.execute("select pg_reload_conf()")
        indexes = await connection.fetch(_INDEXES, _BIG_TABLES)
        for drop, _ in indexes:
            await connection.execute(drop)
    await add_days(url, each_day, LAST_DAY - (days - 1) * DAY, LAST_DAY)
    await _side_by_side(url, ([(create,)] for _, create in indexes))
    tables = (*_BIG_TABLES, "players, puzzles, deed_names")
    await _side_by_side(url, ([(f"vacuum (freeze, analyze) {table}",)] for table in tables))


async def _side_by_side(url: str, jobs: Iterable[list[tuple[Any, ...]]]) -> None:
    """Each job is a list of statements with their arguments, which one connection runs in turn."""
    waiting = iter(jobs)

    async def work() -> None:
        async with _connected(url) as connection:
            for job in waiting:
                for statement, *arguments in job:
                    await connection.execute(statement, *arguments)

    await asyncio.gather(*(work() for _ in range(_CONNECTIONS)))


def _settings_for(url: str, database: str) -> Settings:
    return Settings(database_url=url.replace("/postgres?", f"/{database}?"))


@asynccontextmanager
async def _connected(url: str) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
    settings = {
        "timezone": "UTC",
        # Keys are right by construction, and checking them would take most of the time.
        "session_replication_role": "replica",
        "synchronous_commit": "off",
        "jit": "off",
        "work_mem": "256MB",
        "maintenance_work_mem": "512MB",
    }
    connection = await asyncpg.connect(url, server_settings=settings)
    try:
        yield connection
    finally:
        await connection.close()
