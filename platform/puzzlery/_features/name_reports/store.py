"""Reports in the database. A closed one stays, so that its reporter cannot simply repeat it."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.name_reports import NameKind


class Open(NamedTuple):
    kind: NameKind
    id: int
    reports: int
    last_reported_at: dt.datetime


async def add(
    connection: Connection, kind: NameKind, id_: int, name: str, reporter_id: int, now: dt.datetime
) -> None:
    """A closed report opens again only if the name has changed since."""
    await connection.execute(
        """
        insert into name_reports as r (kind, subject_id, name_hash, reporter_id, reported_at)
        values ($1, $2, md5($3), $4, $5)
        on conflict (kind, subject_id, reporter_id) do update
        set closed = false, name_hash = md5($3), reported_at = $5 where r.name_hash <> md5($3)
        """,
        kind,
        id_,
        name,
        reporter_id,
        now,
    )


async def open_reports(connection: Connection) -> list[Open]:
    """The most reported first."""
    rows = await connection.fetch(
        """
        select kind, subject_id, count(*), max(reported_at) from name_reports where not closed
        group by kind, subject_id order by 3 desc, 4, 1, 2
        """
    )
    return [Open(*row) for row in rows]


async def close(connection: Connection, kind: NameKind, id_: int) -> None:
    await connection.execute(
        "update name_reports set closed = true where kind = $1 and subject_id = $2::bigint",
        kind,
        id_,
    )


async def forget(connection: Connection, kind: NameKind, id_: int) -> None:
    await connection.execute(
        "delete from name_reports where kind = $1 and subject_id = $2::bigint", kind, id_
    )


async def player_names(connection: Connection, ids: Collection[int]) -> dict[int, str]:
    rows = await connection.fetch(
        "select id, name from players where id = any($1::bigint[]) and id > 0 and not deleted",
        list(ids),
    )
    return {row["id"]: row["name"] for row in rows}
