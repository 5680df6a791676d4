"""The site's totals in the database."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping

from puzzlery._base.db.pool import Connection, columns, limit_lock_waits, text_columns
from puzzlery._base.db.statements import Write, write
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.common import Number
from puzzlery._catalog.plays.completions import last_completion_id
from puzzlery._rules.fold.site_totals import SiteTotals, TotalKey


async def lock_all_totals(connection: Connection) -> int:
    """Returns the last completion's id. Every earlier play with a site stat has now committed."""
    await limit_lock_waits(connection)
    await connection.execute("lock table site_stats in exclusive mode")
    return await last_completion_id(connection)


def total_writes(totals: SiteTotals) -> Iterator[Write]:
    return _writes({key: totals.values[key] for key in totals.changed})


def _writes(values: Mapping[TotalKey, Number]) -> Iterator[Write]:
    if values:
        yield Write(
            """
            insert into site_stats
            select unnest($1::text::text[]), unnest($2::text::text[]), unnest($3::text::float8[])
            on conflict (stable_id, during) do update set value = excluded.value
            """,
            text_columns((*key, value) for key, value in values.items()),
        )


async def replace_totals(
    connection: Connection, stable_ids: Collection[str], totals: SiteTotals
) -> None:
    """These stats, for all time and for every goal. The caller has locked all totals."""
    await connection.execute("delete from site_stats where stable_id = any($1)", list(stable_ids))
    wanted = {key: value for key, value in totals.values.items() if key.stable_id in stable_ids}
    await write(connection, _writes(wanted))


async def read_totals(connection: Connection, keys: Collection[TotalKey]) -> dict[TotalKey, Number]:
    """Without those that no play has reached."""
    if not keys:
        return {}
    rows = await connection.fetch(
        """
        select s.* from unnest($1::text[], $2::text[]) as t (stable_id, during)
        join site_stats s using (stable_id, during) where value is not null
        """,
        *columns(keys),
    )
    return {TotalKey(*key): tidy(value) for *key, value in rows}


async def stored_stable_ids(connection: Connection) -> set[str]:
    return {row[0] for row in await connection.fetch("select stable_id from site_stats")}


async def take_checkpoint(connection: Connection, today: dt.date) -> None:
    """In a transaction. It does nothing if today has one."""
    if await connection.fetchval("select true from site_stat_checkpoints where date = $1", today):
        return
    await connection.execute(
        """
        insert into site_stat_checkpoints
        select $1, $2, coalesce(json_agg(json_build_array(stable_id, during, value)), '[]')
        from site_stats where value is not null
        on conflict do nothing
        """,
        today,
        await lock_all_totals(connection),
    )


async def checkpoint_before(connection: Connection, completion_id: int) -> tuple[int, SiteTotals]:
    """The latest totals that leave this completion out, and the last one that they include."""
    row = await connection.fetchrow(
        """
        select through_id, totals from site_stat_checkpoints where through_id < $1
        order by through_id desc limit 1
        """,
        completion_id,
    )
    through_id, totals = row or (0, [])
    return through_id, SiteTotals({TotalKey(*key): tidy(value) for *key, value in totals})


async def drop_checkpoints_from(connection: Connection, completion_id: int) -> None:
    await connection.execute(
        "delete from site_stat_checkpoints where through_id >= $1", completion_id
    )
