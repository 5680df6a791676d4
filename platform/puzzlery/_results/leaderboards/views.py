"""Reading a board: everyone on it, or a chosen few. Use one snapshot for all of a page."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol, get_args

import asyncpg

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.db.statements import Read
from puzzlery._base.wire.leaderboards import Rotation
from puzzlery._base.wire.players import PlayerName
from puzzlery._results.leaderboards import keys
from puzzlery._results.leaderboards.board import Board
from puzzlery._results.leaderboards.cursors import Cursor, Place
from puzzlery._results.leaderboards.ranks import rank_of
from puzzlery._results.leaderboards.store import board_from
from puzzlery._rules.boards.results import Period, Result


class Listed(NamedTuple):
    place: Place
    name: str
    text: str | None
    text_puzzle_id: int | None

    @property
    def player(self) -> PlayerName:
        return PlayerName(self.place.player_id, self.name)

    @property
    def result(self) -> Result:
        return keys.result_of(self.place.key)


class View(Protocol):
    total: int

    async def entry_of(self, player_id: int) -> Listed | None: ...

    async def beyond(self, cursor: Cursor, limit: int) -> list[Listed]:
        """The entries past a cursor, nearest first."""

    async def rank(self, key: bytes) -> int:
        """One more than the entries before it."""


_SELECT = """
    select result, finished_at, player_id, (select name from players where id = player_id), text,
           text_puzzle_id, hidden_at
    from entries
"""
_BELOW = f"""
    {_SELECT} where board_id = $1 and hidden_at is null
    and (result, finished_at, player_id) > ($2, $3, $4)
    order by result, finished_at, player_id limit $5
"""
_ABOVE = f"""
    {_SELECT} where board_id = $1 and hidden_at is null
    and (result, finished_at, player_id) < ($2, $3, $4)
    order by result desc, finished_at desc, player_id desc limit $5
"""


def _listed(row: "Sequence[Any] | asyncpg.Record") -> Listed:
    return Listed(Place(*row[:3]), *row[3:6])


def reading_beyond(board_id: int, cursor: Cursor, limit: int) -> Read[list[Listed]]:
    query = _ABOVE if cursor.upward else _BELOW
    return Read(query, [board_id, *cursor.place, limit], lambda rows: list(map(_listed, rows)))


async def _entries_of(
    connection: Connection, board: Board, player_ids: Collection[int]
) -> list[Listed]:
    rows = await connection.fetch(
        f"{_SELECT} where player_id = any($2) and board_id = $1", board.id, list(player_ids)
    )
    return sorted(_listed(row) for row in rows if row["hidden_at"] is None)


class Everyone:
    def __init__(self, connection: Connection, board: Board) -> None:
        self._connection = connection
        self._board = board
        self.total = board.size

    async def entry_of(self, player_id: int) -> Listed | None:
        return next(iter(await _entries_of(self._connection, self._board, [player_id])), None)

    async def beyond(self, cursor: Cursor, limit: int) -> list[Listed]:
        return await reading_beyond(self._board.id, cursor, limit).on(self._connection)

    async def rank(self, key: bytes) -> int:
        return await rank_of(self._connection, self._board.id, key)

    async def scores_within(self, tail: int) -> tuple[float, float]:
        """The best and worst scores, once `tail` entries are set aside at each end."""
        entries = "select result from entries where board_id = $1 and hidden_at is null"
        [(best, worst)] = await self._connection.fetch(
            f"""
            select ({entries} order by result offset $2 limit 1),
                   ({entries} order by result desc offset $2 limit 1)
            """,
            self._board.id,
            tail,
        )
        return keys.result_of(best).score, keys.result_of(worst).score


class Among:
    """Few enough players to rank in memory."""

    def __init__(self, entries: Sequence[Listed]) -> None:
        self._entries = entries
        self.total = len(entries)

    @classmethod
    async def load(cls, connection: Connection, board: Board, players: Collection[int]) -> "Among":
        return cls(await _entries_of(connection, board, players))

    async def entry_of(self, player_id: int) -> Listed | None:
        return next((entry for entry in self._entries if entry.place.player_id == player_id), None)

    async def beyond(self, cursor: Cursor, limit: int) -> list[Listed]:
        if cursor.upward:
            return [entry for entry in self._entries[::-1] if entry.place < cursor.place][:limit]
        return [entry for entry in self._entries if entry.place > cursor.place][:limit]

    async def rank(self, key: bytes) -> int:
        return 1 + bisect_left(self._entries, key, key=lambda entry: entry.place.key)


async def boards_covering(connection: Connection, stable_id: str, date: dt.date) -> list[Board]:
    return await reading_boards(stable_id, date).on(connection)


def reading_boards(stable_id: str, date: dt.date) -> Read[list[Board]]:
    """The shortest period first. There are several only where a board's rotation has changed."""
    return Read(
        """
        select b.*
        from unnest($2::text[], $3::date[]) with ordinality as t (rotation, starts, place)
        join counted_boards b using (rotation, starts) where stable_id = $1 order by place
        """,
        [stable_id, *columns(Period.of(rotation, date) for rotation in get_args(Rotation))],
        lambda rows: list(map(board_from, rows)),
    )


async def latest_board(connection: Connection, stable_id: str) -> Board | None:
    row = await connection.fetchrow(
        "select * from counted_boards where stable_id = $1 order by starts desc limit 1", stable_id
    )
    return None if row is None else board_from(row)
