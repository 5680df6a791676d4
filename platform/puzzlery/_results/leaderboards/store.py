"""Writing boards and entries."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple

from puzzlery._base.db.pool import Connection, array_text, text_columns
from puzzlery._base.db.statements import Read, Rows, Write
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
    from (
        select unnest($1::text::integer[]) as player_id, unnest($2::text::integer[]) as board_id,
               unnest($3::text::text[]) as result, unnest($4::text::timestamptz[]) as finished_at,
               unnest($5::text::boolean[]) as hidden, unnest($6::text::integer[]) as text_puzzle_id,
               unnest($7::text::text[]) as text
    ) t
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
    connection: Connection,
    configs: Mapping[BoardKey, Leaderboard],
    found: dict[BoardKey, Board] | None = None,
) -> dict[BoardKey, Board]:
    """A board that exists keeps its order and technique, and takes the config's name and format.

    The caller holds a player's lock, so no backfill can swap these for others. `found` is what
    `reading_boards` gave, if the caller has read that already.
    """
    if not configs:
        return {}
    boards = await reading_boards(configs).on(connection) if found is None else found
    looks = {key: (board.display_name, board.format_string) for key, board in boards.items()}
    if changed := [key for key in configs if looks.get(key) != _settings(configs[key])[2:]]:
        await _open(connection, {key: configs[key] for key in changed})
        boards = await reading_boards(configs).on(connection)
    return boards


def _key_columns(key: BoardKey) -> tuple[object, ...]:
    stable_id, (rotation, starts) = key
    # asyncpg stores the first date, on which an all-time board starts, as this.
    return stable_id, rotation, "-infinity" if starts == dt.date.min else starts


def reading_boards(wanted: Collection[BoardKey]) -> Read[dict[BoardKey, Board]]:
    query = """
        select b.*
        from (
            select unnest($1::text::text[]) as stable_id, unnest($2::text::text[]) as rotation,
                   unnest($3::text::date[]) as starts
        ) t
        join counted_boards b using (stable_id, rotation, starts)
    """
    return Read(query, text_columns(map(_key_columns, wanted)), _boards)


def _boards(rows: Rows) -> dict[BoardKey, Board]:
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


def reading_results(
    players: Mapping[tuple[BoardKey, dt.date], Collection[int]],
) -> Read[tuple[dict[EntryKey, Result], dict[DayKey, Result]]]:
    """For each board and date, these players' entries and their bests of that date, if any."""
    query = """
        select * from (
            select player, b.id, day,
                   (select result from entries
                    where player_id = player and board_id = b.id) as entry,
                   case when score_technique = 'AggregateOfBest' then (
                       select result from day_bests
                       where player_id = player and board_id = b.id and date = day
                   ) end as best
            from (
                select unnest($1::text::text[]) as name, unnest($2::text::text[]) as period,
                       unnest($3::text::date[]) as first_day, unnest($4::text::date[]) as day,
                       unnest($5::text::text[]) as players
            ) t, lateral (
                select id, score_technique from boards
                where stable_id = name and rotation = period and starts = first_day limit 1
            ) b, lateral (select unnest(players::integer[]) as player) p offset 0
        ) asked where entry is not null or best is not null
    """
    asked = ((*_key_columns(key), day, array_text(ids)) for (key, day), ids in players.items())
    return Read(query, text_columns(asked), _results)


def _results(rows: Rows) -> tuple[dict[EntryKey, Result], dict[DayKey, Result]]:
    entries, day_bests = {}, {}
    for player_id, board_id, date, entry, best in rows:
        if entry is not None:
            entries[player_id, board_id] = keys.result_of(entry)
        if best is not None:
            day_bests[player_id, board_id, date] = keys.result_of(best)
    return entries, day_bests


def entry_writes(
    entries: Mapping[EntryKey, NewEntry], day_bests: Mapping[DayKey, Result], *, replacing: bool
) -> Iterator[Write]:
    """The caller holds the players' locks, and goes on to count these in their boards' ranges."""
    if entries:
        yield Write(
            _INSERT_ENTRIES + (_OR_REPLACE if replacing else ""),
            text_columns((*at, *astuple(entry)) for at, entry in entries.items()),
        )
    if day_bests:
        yield Write(
            """
            insert into day_bests (player_id, board_id, date, result)
            select player_id, board_id, date, decode(result, 'base64')
            from (
                select unnest($1::text::integer[]) as player_id,
                       unnest($2::text::integer[]) as board_id, unnest($3::text::date[]) as date,
                       unnest($4::text::text[]) as result
            ) t
            on conflict (player_id, board_id, date) do update set result = excluded.result
            """,
            text_columns((*day, keys.key_of(best)) for day, best in day_bests.items()),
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
