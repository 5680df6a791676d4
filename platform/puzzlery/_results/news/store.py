"""Reading and forgetting news."""

import datetime as dt
from collections.abc import Collection
from typing import Literal, NamedTuple

from puzzlery._base.cursors import Place
from puzzlery._base.db.pool import Connection

KEPT_FOR = dt.timedelta(days=30)


class Stored(NamedTuple):
    id: int
    created_at: dt.datetime
    kind: Literal["play", "badge"]
    player_id: int
    player_name: str
    puzzle_id: int
    stable_id: str
    title: str
    text: str
    guarded_text: str | None
    value: float | None


_OF_AUTHOR = """
    select * from news n
    where player_id = author.id and (created_at, n.id) < ($2, $3)
      and puzzle_id not in (select id from puzzles where voided)
      and (select voided from completions where play_id = n.play_id) is not true
    order by created_at desc, n.id desc
"""
# A page of N items has at most N authors. So this reads each player's latest item, keeps the N
# players with the newest, and reads more items only for them.
_PAGE = f"""
    with authors as (
        select author.* from unnest($1::integer[]) as wanted (player_id),
            lateral (select id, name from players
                     where id = player_id and not hidden limit 1) author,
            lateral ({_OF_AUTHOR} limit 1) latest
        order by latest.created_at desc, latest.id desc limit $4
    )
    select item.id, created_at, kind, player_id, author.name, puzzle_id, stable_id, title, text,
           guarded_text, value
    from authors author, lateral ({_OF_AUTHOR} limit $4) item
    order by created_at desc, item.id desc limit $4
"""


async def news_of(
    connection: Connection, player_ids: Collection[int], before: Place, limit: int
) -> list[Stored]:
    """The newest first. None is of a hidden player, or of a voided play or puzzle."""
    return [Stored(*row) for row in await connection.fetch(_PAGE, list(player_ids), *before, limit)]


async def added_at(connection: Connection, date: dt.date) -> dict[int, dt.datetime]:
    """When each of a day's puzzles was made."""
    rows = await connection.fetch("select id, created_at from puzzles where date = $1", date)
    return {row["id"]: row["created_at"] for row in rows}


async def forget_old_news(connection: Connection, now: dt.datetime, limit: int) -> int:
    """How many items went. Rows that another server holds are left to it."""
    status = await connection.execute(
        """
        delete from news where id = any(array(
            select id from news where created_at < $1 limit $2 for update skip locked
        ))
        """,
        now - KEPT_FOR,
        limit,
    )
    return int(status.removeprefix("DELETE "))
