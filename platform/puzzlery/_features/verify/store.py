"""Every read, all of one snapshot. Whatever grows with plays or players comes through a cursor."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from asyncpg import Record

from puzzlery._base.calendar import ZoneChange
from puzzlery._base.db.migrate import migration_files
from puzzlery._base.db.pool import Connection, open_database
from puzzlery._base.db.session import lift_time_limits
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._catalog.plays.packing import RECEIPT

_ROWS_A_FETCH = 500
# The first fetch of a cursor may have to sort a whole table.
_FETCH_SECONDS = 24 * 3600

_COMPLETION = f"""
    select c.*, {RECEIPT} as receipt_json, t.deeds as transient, y.deleted, y.outside_key
    from completions c
    join players y on y.id = c.player_id
    left join transient_deeds t using (play_id)
"""
_MOVES = """
    select coalesce(json_agg(json_build_array(index, seconds, move, reply) order by index), '[]')
    from moves m where m.play_id = p.id
"""

IN_COMMIT_ORDER = f"""
    select c.*, p.is_match, p.player_id as play_player_id, p.puzzle_id as play_puzzle_id,
           p.pauses, p.paused_seconds, ({_MOVES}) as moves
    from ({_COMPLETION}) c join plays p on p.id = c.play_id order by c.id
"""
UNFINISHED = f"""
    select p.id as play_id, p.puzzle_id, p.is_match, y.deleted, ({_MOVES}) as moves
    from plays p join players y on y.id = p.player_id
    where not exists (select from completions where play_id = p.id)
      and exists (select from moves where play_id = p.id)
    order by p.puzzle_id
"""
PUZZLE_STATS = """
    select z.id, s.completions, s.stats
    from puzzles z left join puzzle_stats s on s.puzzle_id = z.id
"""
SITE_STATS = "select * from site_stats where value is not null"
BOARDS = "select * from boards"
BACKFILLS = "select * from backfills order by id"
DEPLOYS = "select revision_id from deploys order by id"
GAME_DAYS = "select game, date from game_days"
RECOMPUTATIONS = "select player_id, puzzle_id, guest_id, change from recomputations"
VOIDED_PUZZLES = "select game, date from puzzles where voided"

PLAYERS = """
    select id, deleted, recomputed_through,
           hidden or (handle is null and outside_key is null and not ranks_guests) as out_of_view
    from players, site order by id
"""
# Each of these is in the order of PLAYERS.
COMPLETIONS = f"{_COMPLETION} where kind in ('daily', 'archive') order by player_id, c.id"
ENTRIES = "select * from entries order by player_id"
DAY_BESTS = "select * from day_bests order by player_id"
PLAYER_STATS = "select * from player_stats order by player_id"
BADGES = "select * from badges order by player_id"
NEWS = "select * from news order by player_id"

RANGES = """
    select *
    from (
        select board_id, size, starts || '{}' as starts, ahead, lately from rank_ranges offset 0
    ) r, lateral (
        select array_agg(place) as places, array_agg(size) as sizes from (
            select width_bucket(result, starts) as place, count(*) as size from entries e
            where e.board_id = r.board_id and hidden_at is null group by 1
        ) counted
    ) found
    order by board_id
"""


class Snapshot:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def rows(self, query: str) -> AsyncIterator[Record]:
        return aiter(self._connection.cursor(query, prefetch=_ROWS_A_FETCH, timeout=_FETCH_SECONDS))

    async def secret(self) -> bytes:
        secret: bytes = await self._connection.fetchval("select secret from site")
        return secret

    async def zones(self) -> list[ZoneChange]:
        rows = await self._connection.fetch("select since, zone from time_zones order by since")
        return [ZoneChange(*row) for row in rows]

    async def puzzle(self, puzzle_id: int) -> Record | None:
        return await self._connection.fetchrow("select * from puzzles where id = $1", puzzle_id)

    async def blob(self, digest: bytes) -> bytes:
        query = "select data from blobs where hash = $1"
        data: bytes = await self._connection.fetchval(query, digest)
        return data

    async def files(self, revision_id: int) -> dict[str, bytes]:
        query = (
            "select path, data from revision_files join blobs using (hash) where revision_id = $1"
        )
        return {row[0]: row[1] for row in await self._connection.fetch(query, revision_id)}


class Grouped:
    """A cursor that is in the order of one column, taken a value at a time."""

    def __init__(self, rows: AsyncIterator[Record], column: str) -> None:
        self._rows = rows
        self._column = column
        self._next: Record | None = None

    async def take(self, value: Any) -> list[Record]:
        taken = []
        while (row := self._next or await anext(self._rows, None)) and row[self._column] <= value:
            self._next = None
            if row[self._column] == value:
                taken.append(row)
        self._next = row
        return taken


@asynccontextmanager
async def snapshot_of(url: str) -> AsyncIterator[Snapshot]:
    async with open_database(url, for_analysts=True) as database, database.snapshot() as connection:
        await lift_time_limits(connection)
        await connection.execute("set local cursor_tuple_fraction = 1")
        await _refuse_other_schemas(connection)
        yield Snapshot(connection)


async def _refuse_other_schemas(connection: Connection) -> None:
    is_migrated = await connection.fetchval("select to_regclass('migrations') is not null")
    if is_migrated:
        applied = await connection.fetchval("select array(select number from migrations)")
        if set(applied) != migration_files().keys():
            raise ConflictError(
                "This database is of another release of Puzzlery. Verify it with the one that "
                "serves it."
            )
    if not is_migrated or not await connection.fetchval("select true from site"):
        raise NotFoundError("There is no site in this database.")
