"""Which days a lake lacks. The migration named `lake` explains how changes are recorded."""

import datetime as dt
from uuid import UUID

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.lake.tables import TABLES, Day
from puzzlery._features.operations.catalog import WHOLE_SITE_SECONDS


class Run(msgspec.Struct, frozen=True):
    """One finished update of a lake."""

    id: UUID
    # The transaction that recorded the run. A restore makes the row again, in another.
    recorded_by: str
    # What the run could see, as PostgreSQL writes a snapshot.
    snapshot: str


# The range is for the indexes. Its upper end also leaves out most of the numbers that `pg_restore`
# brings from another PostgreSQL.
_IS_NEW = """
    written_by >= pg_snapshot_xmin($1::text::pg_snapshot)::text::bigint
    and written_by < pg_snapshot_xmax(pg_current_snapshot())::text::bigint
    and not pg_visible_in_snapshot(written_by::text::xid8, $1::text::pg_snapshot)
"""
_CHANGED_DAYS = f"""
    with new_plays as materialized (select puzzle_id from plays where {_IS_NEW}),
         new_moves as materialized (select play_id from moves where {_IS_NEW}),
         new_completions as materialized (select puzzle_id from completions where {_IS_NEW})
    select game, date from puzzles where date is not null and id in (
        select puzzle_id from new_plays
        union select puzzle_id from new_completions
        union select puzzle_id from plays where id in (select play_id from new_moves)
    )
    union select game, date from changed_days where {_IS_NEW}
"""


async def use_indexes(connection: Connection) -> None:
    """For this transaction, so that no statement reads all history, whatever the statistics say."""
    await connection.execute(
        """
        set local enable_seqscan = off;
        set local enable_hashjoin = off;
        set local enable_mergejoin = off;
        set local max_parallel_workers_per_gather = 0;
        set local plan_cache_mode = force_custom_plan;
        set local work_mem = '64MB';
        set local jit = off;
        """
    )


async def site_fingerprint(connection: Connection) -> str:
    """It tells sites apart, lasts through a restore, and gives nothing of the secret away."""
    fingerprint: str = await connection.fetchval(
        "select encode(sha256('lake'::bytea || secret), 'hex') from site"
    )
    return fingerprint


async def current_snapshot(connection: Connection) -> str:
    snapshot: str = await connection.fetchval("select pg_current_snapshot()::text")
    return snapshot


async def played_days(connection: Connection) -> set[Day]:
    rows = await connection.fetch(
        """
        select distinct game, date from puzzles p where date is not null and exists (
            select from plays
            where puzzle_id = p.id and kind in ('daily', 'archive') and not is_match
        )
        """,
        timeout=WHOLE_SITE_SECONDS,
    )
    return {Day(*row) for row in rows}


async def days_changed_since(connection: Connection, run: Run) -> set[Day]:
    rows = await connection.fetch(_CHANGED_DAYS, run.snapshot, timeout=WHOLE_SITE_SECONDS)
    return {Day(*row) for row in rows}


async def statements_for(connection: Connection, day: Day, last_closed: dt.date) -> list[str]:
    """One for each table, with its values quoted in it, since COPY takes no parameters.

    asyncpg can quote them too, but with a named statement, which would clash behind PgBouncer.
    """
    rows = await connection.fetch(
        """
        select format(sql, $2::text, $3::date, $4::date)
        from unnest($1::text[]) with ordinality as t (sql, place) order by place
        """,
        [table.sql for table in TABLES],
        *day,
        last_closed,
    )
    return [statement for (statement,) in rows]


async def remembers(connection: Connection, run: Run) -> bool:
    """A run is recorded after its snapshot, so a database that has it has all that it saw."""
    recorded_by = await connection.fetchval(
        "select xmin::text from lake_runs where id = $1", run.id
    )
    return bool(recorded_by == run.recorded_by)


async def record_run(connection: Connection, snapshot: str, *, forget: UUID | None) -> Run:
    [(run_id, recorded_by)] = await connection.fetch(
        """
        with forgotten as (delete from lake_runs where id = $1)
        insert into lake_runs default values returning id::text, xmin::text
        """,
        forget,
    )
    return Run(UUID(run_id), recorded_by, snapshot)
