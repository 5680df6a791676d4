"""The calendar's view of puzzles in the database."""

import datetime as dt
from typing import NamedTuple

import asyncpg
import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._rules.content.structs import FrontMatter


class Listed(NamedTuple):
    id: int
    game: str
    date: dt.date
    front_matter: FrontMatter
    voided: bool
    generated: bool
    imported: bool
    completions: int
    opened: bool

    def has_opened(self, today: dt.date) -> bool:
        return self.opened or self.date <= today


_SELECT = """
    select id, game, date, front_matter, voided, generated, outside_key is not null,
           coalesce(completions, 0), opened
    from puzzles left join puzzle_stats on puzzle_id = id
"""


def _listed(row: asyncpg.Record) -> Listed:
    listed = Listed(*row)
    return listed._replace(front_matter=msgspec.convert(listed.front_matter, FrontMatter))


async def between(connection: Connection, first: dt.date, last: dt.date) -> list[Listed]:
    query = f"{_SELECT} where date between $1 and $2 order by game, id"
    return [_listed(row) for row in await connection.fetch(query, first, last)]


async def in_date_order(
    connection: Connection, game: str | None, first: dt.date, last: dt.date, limit: int
) -> list[Listed]:
    query = f"""
        {_SELECT} where date between $1 and $2 and ($3::text is null or game = $3)
        order by date, game, id limit $4
    """
    return [_listed(row) for row in await connection.fetch(query, first, last, game, limit)]


async def dated_puzzle(connection: Connection, puzzle_id: int) -> Listed:
    query = f"{_SELECT} where id = $1::bigint and date is not null"
    if (row := await connection.fetchrow(query, puzzle_id)) is None:
        raise NotFoundError(f"There is no puzzle {puzzle_id}.", field="id")
    return _listed(row)


async def count_daily_players(connection: Connection, puzzle: Listed) -> int:
    """Those who finished it on its day, and so are on its boards. A deleted player is on none."""
    count: int = await connection.fetchval(
        """
        select count(*) from completions
        where game = $1 and date = $2 and puzzle_id = $3 and kind = 'daily'
          and not (select deleted from players where id = player_id)
        """,
        puzzle.game,
        puzzle.date,
        puzzle.id,
    )
    return count
