"""Notes of the stored values that a recomputation had to keep, because their deeds were wiped."""

import datetime as dt
from collections.abc import Collection, Iterable
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, columns
from puzzlery._history.queue import Waiting

KEPT_VALUES_SHOWN_FOR = dt.timedelta(days=30)


class KeptValue(NamedTuple):
    kept_at: dt.datetime
    player_id: int | None
    puzzle_id: int | None
    value: str


async def note_kept(
    connection: Connection, kept: Iterable[tuple[Waiting, str]], now: dt.datetime
) -> None:
    """Each is a recomputation, and a description of a value that it could not work out again."""
    if notes := columns((row.id, *row.subject, row.backfill_id, value) for row, value in kept):
        await connection.execute(
            """
            insert into kept_values
                (recomputation_id, player_id, puzzle_id, backfill_id, value, kept_at)
            select *, $6 from unnest(
                $1::bigint[], $2::integer[], $3::integer[], $4::integer[], $5::text[]
            )
            on conflict do nothing
            """,
            *notes,
            now,
        )


async def kept_by(connection: Connection, ids: Collection[int]) -> list[str]:
    query = """
        select value from kept_values where recomputation_id = any($1)
        order by recomputation_id, value
    """
    return [row["value"] for row in await connection.fetch(query, list(ids))]


async def kept_by_backfill(connection: Connection, backfill_id: int) -> str | None:
    """One example."""
    query = "select min(value) from kept_values where backfill_id = $1"
    value: str | None = await connection.fetchval(query, backfill_id)
    return value


async def latest_kept(connection: Connection, limit: int) -> list[KeptValue]:
    rows = await connection.fetch(
        """
        select kept_at, player_id, puzzle_id, value from kept_values
        order by recomputation_id desc, value limit $1
        """,
        limit,
    )
    return [KeptValue(*row) for row in rows]


async def forget_old_kept_values(connection: Connection, now: dt.datetime) -> None:
    await connection.execute(
        "delete from kept_values where kept_at < $1", now - KEPT_VALUES_SHOWN_FOR
    )


async def hand_over(connection: Connection, guest_id: int, player_id: int) -> None:
    query = "update kept_values set player_id = $2 where player_id = $1"
    await connection.execute(query, guest_id, player_id)


async def forget_player(connection: Connection, player_id: int) -> None:
    await connection.execute("delete from kept_values where player_id = $1", player_id)
