"""The calendar's view of puzzles in the database."""

import datetime as dt
from typing import NamedTuple

import asyncpg
import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError, UnavailableError
from puzzlery._catalog.players.store import lock_everyone
from puzzlery._rules.content.structs import FrontMatter

_LOCK_SECONDS = 2


class Listed(NamedTuple):
    id: int
    game: str
    date: dt.date
    front_matter: FrontMatter
    voided: bool
    generated: bool
    imported: bool
    completions: int


_SELECT = """
    select id, game, date, front_matter, voided, generated, outside_key is not null, completions
    from puzzles join puzzle_stats on puzzle_id = id
"""


def _listed(row: asyncpg.Record) -> Listed:
    listed = Listed(*row)
    return listed._replace(front_matter=msgspec.convert(listed.front_matter, FrontMatter))


async def between(connection: Connection, first: dt.date, last: dt.date) -> list[Listed]:
    query = f"{_SELECT} where date between $1 and $2 order by game, id"
    return [_listed(row) for row in await connection.fetch(query, first, last)]


async def dated_puzzle(connection: Connection, puzzle_id: int) -> Listed:
    query = f"{_SELECT} where id = $1::bigint and date is not null"
    if (row := await connection.fetchrow(query, puzzle_id)) is None:
        raise NotFoundError(f"There is no puzzle {puzzle_id}.", field="id")
    return _listed(row)


async def set_date(connection: Connection, puzzle_id: int, date: dt.date) -> None:
    await connection.execute("update puzzles set date = $2 where id = $1", puzzle_id, date)


async def mark_voided(connection: Connection, puzzle_id: int) -> None:
    """A completion is either committed first or refused."""
    # All play queues behind this lock, even while it is only waiting.
    await connection.execute(f"set local lock_timeout = '{_LOCK_SECONDS}s'")
    try:
        await lock_everyone(connection)
    except asyncpg.LockNotAvailableError:
        raise UnavailableError("Another change to players is under way. Try again.") from None
    await connection.execute("update puzzles set voided = true where id = $1", puzzle_id)


async def boards_posted_to(connection: Connection, puzzle: Listed) -> dict[int, set[int]]:
    """By player, for all who finished it on its day. A deleted player has no entries."""
    rows = await connection.fetch(
        """
        select player_id, receipt -> 'posted' from completions
        where game = $1 and date = $2 and puzzle_id = $3 and kind = 'daily'
          and not (select deleted from players where id = player_id)
        """,
        puzzle.game,
        puzzle.date,
        puzzle.id,
    )
    return {player_id: {post[0] for post in posted} for player_id, posted in rows}
