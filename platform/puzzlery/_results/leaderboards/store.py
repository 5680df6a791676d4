"""Writing boards and entries."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple

from puzzlery._base.db.pool import Connection, columns, text_columns
from puzzlery._results.leaderboards import keys
from puzzlery._results.leaderboards.board import Board
from puzzlery._results.leaderboards.ranks import EntryKey, recount
from puzzlery._rules.boards.results import Period, Result
from puzzlery._rules.content.structs import Leaderboard

BoardKey = tuple[str, Period]
# A player, a board and a date.
DayKey = tuple[int, int, dt.date]

_INSERT_ENTRIES = """
    insert into entries (player_id, board_id, result, finished_at, hidden_at, text_puzzle_id, text)
    select player_id, board_id, decode(result, 'base64'), finished_at,
           case when hidden then now() end, text_puzzle_id, text
    from unnest(
        $1::text::integer[], $2::text::integer[], $3::text::text[], $4::text::timestamptz[],
        $5::text::boolean[], $6::text::integer[], $7::text::text[]
    ) as t (player_id, board_id, result, finished_at, hidden, text_puzzle_id, text)
"""
# Added only when some entry exists already, since this clause slows the insert of every row.
_OR_REPLACE = """
    on conflict (player_id, board_id) do update set
        result = excluded.result, finished_at = excluded.finished_at,
        text_puzzle_id = excluded.text_puzzle_id, text = excluded.text
"""


class NewEntry(msgspec.Struct, frozen=True):
    key: bytes
    finished_at: dt.datetime
    hidden: bool
    text_puzzle_id: int | None
    text: str | None


def board_from(row: Iterable[Any]) -> Board:
    """A row of `counted_boards`."""
    id_, stable_id, rotation, starts, *rest = row
    return Board(id_, stable_id, Period(rotation, starts), *rest)


def _settings(config: Leaderboard) -> tuple[bool, str | None, str, str]:
    lower_is_better = config.order == "Lower=better"
    return lower_is_better, config.score_technique, config.display_name, config.format_string


async def open_boards(
    connection: Connection, configs: Mapping[BoardKey, Leaderboard]
) -> dict[BoardKey, Board]:
    """A board that exists keeps its order and technique, and takes the config's name and format.

    The caller holds a player's lock, so no backfill can swap these for others.
    """
    if not configs:
        return {}
    boards = await _find(connection, configs)
    looks = {key: (board.display_name, board.format_string) for key, board in boards.items()}
    if changed := [key for key in configs if looks.get(key) != _settings(configs[key])[2:]]:
        await _open(connection, {key: configs[key] for key in changed})
        boards = await _find(connection, configs)
    return boards


async def _find(connection: Connection, wanted: Collection[BoardKey]) -> dict[BoardKey, Board]:
    rows = await connection.fetch(
        """
        select b.*
        from unnest($1::text[], $2::text[], $3::date[]) as t (stable_id, rotation, starts)
        join counted_boards b using (stable_id, rotation, starts)
        """,
        *columns((stable_id, *period) for stable_id, period in wanted),
    )
    return {(board.stable_id, board.period): board for board in map(board_from, rows)}


async def _open(connection: Connection, configs: Mapping[BoardKey, Leaderboard]) -> None:
    # One at a time and in order, since another server may be opening the same ones.
    for stable_id, period in sorted(configs):
        await connection.execute(
            """
            with renamed as (
                update boards set display_name = $6, format_string = $7
                where (stable_id, rotation, starts) = ($1, $2, $3) returning id
            ), opened as (
                insert into boards (
                    stable_id, rotation, starts, lower_is_better, score_technique, display_name,
                    format_string
                )
                select $1, $2, $3, $4, $5, $6, $7 where not exists (select from renamed)
                on conflict do nothing returning id
            )
            insert into rank_ranges (board_id) select id from opened
            """,
            stable_id,
            *period,
            *_settings(configs[stable_id, period]),
        )


async def results_of(
    connection: Connection, entries: Collection[EntryKey]
) -> dict[EntryKey, Result]:
    """Of those entries that exist."""
    rows = await connection.fetch(
        """
        select player, board, result
        from unnest($1::text::integer[], $2::text::integer[]) as t (player, board), lateral (
            select result from entries where player_id = player and board_id = board limit 1
        ) e
        """,
        *text_columns(entries),
    )
    return {(player, board): keys.result_of(key) for player, board, key in rows}


async def day_bests_of(connection: Connection, days: Collection[DayKey]) -> dict[DayKey, Result]:
    if not days:
        return {}
    rows = await connection.fetch(
        """
        select player, board, day, result
        from unnest($1::integer[], $2::integer[], $3::date[]) as t (player, board, day), lateral (
            select result from day_bests
            where player_id = player and board_id = board and date = day limit 1
        ) d
        """,
        *columns(days),
    )
    return {(player, board, day): keys.result_of(key) for player, board, day, key in rows}


async def write_entries(
    connection: Connection,
    entries: Mapping[EntryKey, NewEntry],
    day_bests: Mapping[DayKey, Result],
    *,
    replacing: bool,
) -> None:
    """The caller holds the players' locks, and goes on to count these in their boards' ranges."""
    if entries:
        await connection.execute(
            _INSERT_ENTRIES + (_OR_REPLACE if replacing else ""),
            *text_columns((*at, *astuple(entry)) for at, entry in entries.items()),
        )
    if day_bests:
        await connection.execute(
            """
            insert into day_bests (player_id, board_id, date, result)
            select * from unnest($1::integer[], $2::integer[], $3::date[], $4::bytea[])
            on conflict (player_id, board_id, date) do update set result = excluded.result
            """,
            *columns((*day, keys.key_of(best)) for day, best in day_bests.items()),
        )


async def set_entries_hidden(
    connection: Connection, player_ids: Collection[int], hidden: bool
) -> None:
    """The caller holds the players' locks."""
    rows = await connection.fetch(
        """
        update entries set hidden_at = case when $2 then now() end
        where player_id = any($1) and (hidden_at is null) = $2
        returning board_id, result
        """,
        list(player_ids),
        hidden,
    )
    moved = [(board_id, key) for board_id, key in rows]
    await (recount(connection, left=moved) if hidden else recount(connection, came=moved))


async def boards_named(connection: Connection, stable_id: str) -> list[Board]:
    rows = await connection.fetch("select * from counted_boards where stable_id = $1", stable_id)
    return [board_from(row) for row in rows]


async def rename_boards(connection: Connection, boards: Sequence[Board], stable_id: str) -> None:
    query = "update boards set stable_id = $2 where id = any($1)"
    await connection.execute(query, [board.id for board in boards], stable_id)


async def boards_by_id(connection: Connection, ids: Collection[int]) -> dict[int, Board]:
    rows = await connection.fetch("select * from counted_boards where id = any($1)", list(ids))
    return {board.id: board for board in map(board_from, rows)}
