"""Revisions' authors, the way back, and the deploy that is waiting."""

import datetime as dt
from typing import NamedTuple

from puzzlery._base.db.pool import Connection


class Authored(NamedTuple):
    revision_id: int
    author: str
    message: str
    created_at: dt.datetime
    paths: list[str]


async def revisions_between(
    connection: Connection, one: int, other: int, limit: int
) -> list[Authored]:
    """The latest first, each with the files that it changed. Staging never branches."""
    rows = await connection.fetch(
        """
        select id, author_name, message, created_at, array(
            select path from revision_files where revision_id in (r.id, r.parent_id)
            group by path having count(*) = 1 or count(distinct hash) = 2 order by path
        )
        from revisions r where id > $1 and id <= $2 order by id desc limit $3
        """,
        *sorted((one, other)),
        limit,
    )
    return [Authored(*row) for row in rows]


async def way_back(connection: Connection) -> int | None:
    back: int | None = await connection.fetchval(
        "select back_id from deploys order by id desc limit 1"
    )
    return back


async def was_deployed(connection: Connection, revision_id: int) -> bool:
    query = "select exists (select from deploys where revision_id = $1)"
    return bool(await connection.fetchval(query, revision_id))
