"""The deploy that waits for a day change."""

import datetime as dt
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, Lock, take_lock
from puzzlery._catalog.revisions.store import move_production


class Planned(NamedTuple):
    revision_id: int
    date: dt.date
    author: str


async def plan(
    connection: Connection, revision_id: int, date: dt.date, author_id: int, message: str
) -> None:
    await connection.execute(
        """
        insert into planned_deploy (revision_id, date, author_id, message)
        values ($1, $2, $3, $4)
        """,
        revision_id,
        date,
        author_id,
        message,
    )


async def planned_deploy(connection: Connection) -> Planned | None:
    row = await connection.fetchrow(
        "select revision_id, date, name from planned_deploy join players on id = author_id"
    )
    return None if row is None else Planned(*row)


async def cancel_planned(connection: Connection) -> Planned | None:
    cancelled = await planned_deploy(connection)
    await connection.execute("delete from planned_deploy")
    return cancelled


async def carry_out_planned_deploy(connection: Connection, today: dt.date) -> None:
    """Whichever server first sees the day does it."""
    if await connection.fetchval("select true from planned_deploy where date <= $1", today):
        async with connection.transaction():
            await take_lock(connection, Lock.CONTENT)
            for revision_id, author_id, message in await connection.fetch(
                """
                delete from planned_deploy where date <= $1
                returning revision_id, author_id, message
                """,
                today,
            ):
                await move_production(connection, revision_id, "deploy", author_id, message)
