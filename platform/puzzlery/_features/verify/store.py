"""Every read, all of one snapshot. Whatever grows with plays or players comes through a cursor."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from asyncpg import Record

from puzzlery._base.calendar import ZoneChange
from puzzlery._base.db.migrate import migration_files
from puzzlery._base.db.pool import Connection, open_database
from puzzlery._base.db.session import lift_time_limits
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._catalog.plays.packing import RECEIPT_PARTS

_ROWS_A_FETCH = 500
# A worker's job is about this large.
_PLAYS_A_SPAN = 2_000
# The first fetch of a cursor may have to sort a whole table.
_FETCH_SECONDS = 24 * 3600

# Each of these gives ids, with about how many plays' worth of work each id is.
FINISHED_SPANS = "select id, 1 as work from completions"
UNFINISHED_SPANS = """
    select id, 1 as work from plays p
    where not exists (select from completions where play_id = p.id)
      and exists (select from moves where play_id = p.id)
"""
PLAYER_SPANS = """
    select id, 1 + coalesce(plays, 0) as work from players left join (
        select player_id as id, count(*) as plays from completions group by 1
    ) counted using (id)
"""

# The next queries each read one span. They reach other tables by subqueries and `offset 0`, since
# for a join PostgreSQL may choose to read the whole of that table, and would do so for every span.
_COMPLETION = f"""
    c.id, c.play_id, c.player_id, c.puzzle_id, c.revision_id, c.game, c.date, c.finished_at,
    c.kind, c.solved, c.imported, c.voided, c.deeds, {RECEIPT_PARTS},
    (select deeds from transient_deeds where play_id = c.play_id) as transient
"""
_WITH_PLAY = "completions c, lateral (select * from plays where id = c.play_id offset 0) p"
_MOVES = """array(
    select (play_id, index, seconds, move, reply) from moves where play_id = p.id order by index
) as moves"""
_DELETED = "(select deleted from players where id = p.player_id)"

IN_COMMIT_ORDER = f"""
    select {_COMPLETION}, {_DELETED}, p.player_id as play_player_id, p.puzzle_id as play_puzzle_id,
           p.pauses, p.paused_seconds
    from {_WITH_PLAY} where c.id between $1 and $2 order by c.id
"""
# An import may finish a play that was begun here, and those moves do not lead to its deeds.
FINISHED = f"""
    select c.id, c.play_id, c.puzzle_id, c.game, p.is_match, {_DELETED}, {_MOVES}
    from {_WITH_PLAY} where c.id between $1 and $2 and not c.imported order by c.id
"""
UNFINISHED = f"""
    select p.id as play_id, p.puzzle_id, p.is_match, {_DELETED}, {_MOVES} from plays p
    where p.id between $1 and $2
      and (select true from completions where play_id = p.id) is null
      and (select true from moves where play_id = p.id limit 1)
    order by p.puzzle_id, p.id
"""
PLAYERS = """
    select id, deleted, recomputed_through,
           hidden or (handle is null and outside_key is null and not ranks_guests) as out_of_view
    from players, site where id between $1 and $2 order by id
"""
# Each of these is in the order of PLAYERS.
_OF_PLAYERS = "player_id between $1 and $2 order by player_id"
COMPLETIONS = f"""
    select {_COMPLETION} from completions c where kind in ('daily', 'archive') and {_OF_PLAYERS}, id
"""
ENTRIES = f"select * from entries where {_OF_PLAYERS}"
DAY_BESTS = f"select * from day_bests where {_OF_PLAYERS}"
PLAYER_STATS = f"select * from player_stats where {_OF_PLAYERS}"
BADGES = f"select * from badges where {_OF_PLAYERS}"
NEWS = f"select * from news where {_OF_PLAYERS}"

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


class Span(NamedTuple):
    """A range of ids, with both ends, and how many rows it has."""

    first: int
    last: int
    size: int


class Snapshot:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def rows(self, query: str, *arguments: object) -> AsyncIterator[Record]:
        return aiter(
            self._connection.cursor(
                query, *arguments, prefetch=_ROWS_A_FETCH, timeout=_FETCH_SECONDS
            )
        )

    def rows_in(self, span: Span, query: str) -> AsyncIterator[Record]:
        return self.rows(query, span.first, span.last)

    async def spans(self, ids: str) -> list[Span]:
        query = f"""
            select min(id), max(id), count(*)
            from (select id, div(sum(work) over (order by id), $1) as part from ({ids}) ids) parts
            group by part order by part
        """
        return [Span(*row) async for row in self.rows(query, _PLAYS_A_SPAN)]

    async def export(self) -> str:
        """An id by which other connections can share it, for as long as this one lasts."""
        snapshot_id: str = await self._connection.fetchval("select pg_export_snapshot()")
        return snapshot_id

    async def secret(self) -> bytes:
        secret: bytes = await self._connection.fetchval("select secret from site")
        return secret

    async def zones(self) -> list[ZoneChange]:
        rows = await self._connection.fetch("select since, zone from time_zones order by since")
        return [ZoneChange(*row) for row in rows]

    async def puzzle(self, puzzle_id: int) -> Record | None:
        return await self._connection.fetchrow("select * from puzzles where id = $1", puzzle_id)

    async def blob(self, digest: bytes) -> bytes | None:
        """None if it is missing, or no longer has that hash."""
        query = "select data from blobs where hash = $1 and sha256(data) = hash"
        data: bytes | None = await self._connection.fetchval(query, digest)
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
async def snapshot_of(url: str, exported: str | None = None) -> AsyncIterator[Snapshot]:
    async with (
        open_database(url, for_analysts=True) as database,
        database.snapshot(exported) as connection,
    ):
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
