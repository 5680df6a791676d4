"""Writing boards, entries and rank ranges, and reading a batch's ranks."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

import asyncpg

from puzzlery._content.structs import Leaderboard
from puzzlery._db.pool import Connection, columns
from puzzlery._leaderboards import ranges
from puzzlery._leaderboards.board import BEST_POSSIBLE, Board, Period, Result
from puzzlery._numbers import LARGEST

BoardKey = tuple[str, Period]
# A player and a board; then those and a date.
EntryKey = tuple[int, int]
DayKey = tuple[int, int, dt.date]


class NewEntry(NamedTuple):
    result: Result
    finished_at: dt.datetime
    hidden: bool
    text_puzzle_id: int | None
    text: str | None


def board_from(row: asyncpg.Record) -> Board:
    return Board(
        id=row["id"],
        stable_id=row["stable_id"],
        period=Period(row["rotation"], row["starts"]),
        lower_is_better=row["lower_is_better"],
        score_technique=row["score_technique"],
        display_name=row["display_name"],
        format_string=row["format_string"],
        size=row["size"],
    )


def _settings(config: Leaderboard) -> tuple[bool, str | None, str, str]:
    lower_is_better = config.order == "Lower=better"
    return lower_is_better, config.score_technique, config.display_name, config.format_string


async def open_and_lock(
    connection: Connection, configs: Mapping[BoardKey, Leaderboard]
) -> dict[BoardKey, Board]:
    """A board that exists keeps its order and technique, and takes the config's name and format."""
    wanted = columns(
        (stable_id, *period, *_settings(configs[stable_id, period]))
        for stable_id, period in sorted(configs)
    )
    await connection.execute(
        """
        with opened as (
            insert into boards (
                stable_id, rotation, starts, lower_is_better, score_technique, display_name,
                format_string
            )
            select * from unnest(
                $1::text[], $2::text[], $3::date[], $4::boolean[], $5::text[], $6::text[],
                $7::text[]
            ) as t (stable_id, rotation, starts)
            -- Left to the conflict alone, every batch would use up ids.
            where not exists (
                select from boards b
                where (b.stable_id, b.starts, b.rotation) = (t.stable_id, t.starts, t.rotation)
            )
            on conflict do nothing returning id
        )
        insert into rank_ranges (board_id, score, subscore, size) select id, $8, $9, 0 from opened
        """,
        *wanted,
        *BEST_POSSIBLE,
    )
    rows = await connection.fetch(
        """
        select b.*
        from unnest($1::text[], $2::text[], $3::date[]) as t (stable_id, rotation, starts)
        join boards b using (stable_id, rotation, starts) order by b.id for no key update of b
        """,
        *wanted[:3],
    )
    boards = {(board.stable_id, board.period): board for board in map(board_from, rows)}
    for key, board in boards.items():
        looks = configs[key].display_name, configs[key].format_string
        if looks != (board.display_name, board.format_string):
            await connection.execute(
                "update boards set display_name = $2, format_string = $3 where id = $1",
                board.id,
                *looks,
            )
    return boards


async def results_of(
    connection: Connection, days: Collection[DayKey]
) -> tuple[dict[EntryKey, Result], dict[DayKey, Result]]:
    """The entries, and the day's bests, that these players already have."""
    rows = await connection.fetch(
        """
        select player, board, day, e.score, e.subscore, d.score, d.subscore
        from unnest($1::integer[], $2::integer[], $3::date[]) as t (player, board, day)
        cross join lateral (
            select * from entries where player_id = player and board_id = board limit 1
        ) e
        left join lateral (
            select * from day_bests
            where player_id = player and board_id = board and date = day limit 1
        ) d on true
        """,
        *columns(days),
    )
    entries = {(row[0], row[1]): Result(row[3], row[4]) for row in rows}
    bests = {(row[0], row[1], row[2]): Result(row[5], row[6]) for row in rows if row[5] is not None}
    return entries, bests


async def write_entries(
    connection: Connection, entries: Mapping[EntryKey, NewEntry], day_bests: Mapping[DayKey, Result]
) -> None:
    if entries:
        await connection.execute(
            """
            insert into entries
                (player_id, board_id, score, subscore, finished_at, hidden_at, text_puzzle_id, text)
            select player_id, board_id, score, subscore, finished_at,
                   case when hidden then now() end, text_puzzle_id, text
            from unnest(
                $1::integer[], $2::integer[], $3::float8[], $4::float8[], $5::timestamptz[],
                $6::boolean[], $7::integer[], $8::text[]
            ) as t (player_id, board_id, score, subscore, finished_at, hidden, text_puzzle_id, text)
            on conflict (player_id, board_id) do update set
                score = excluded.score, subscore = excluded.subscore,
                finished_at = excluded.finished_at,
                text_puzzle_id = excluded.text_puzzle_id, text = excluded.text
            """,
            *columns((*key, *entry.result, *entry[1:]) for key, entry in entries.items()),
        )
    if day_bests:
        await connection.execute(
            """
            insert into day_bests (player_id, board_id, date, score, subscore)
            select *
            from unnest($1::integer[], $2::integer[], $3::date[], $4::float8[], $5::float8[])
            on conflict (player_id, board_id, date) do update
            set score = excluded.score, subscore = excluded.subscore
            """,
            *columns((*key, *best) for key, best in day_bests.items()),
        )


async def recount(connection: Connection, changes: Mapping[tuple[int, Result], int]) -> None:
    """Bring ranges and sizes in line with entries that came into view or left it."""
    if not changes:
        return
    grown = await connection.fetch(
        """
        with change as (
            select * from unnest($1::integer[], $2::float8[], $3::float8[], $4::integer[])
                as t (board_id, score, subscore, amount)
        ), resized as (
            update boards set size = size + t.amount
            from (select board_id, sum(amount) as amount from change group by board_id) t
            where id = t.board_id and t.amount <> 0
        ), counted as (
            update rank_ranges r set size = r.size + t.amount
            from (
                select c.board_id, own.score, own.subscore, sum(c.amount) as amount
                from change c, lateral (
                    select score, subscore from rank_ranges r
                    where r.board_id = c.board_id and (r.score, r.subscore) <= (c.score, c.subscore)
                    order by r.score desc, r.subscore desc limit 1
                ) own
                group by c.board_id, own.score, own.subscore
            ) t
            where (r.board_id, r.score, r.subscore) = (t.board_id, t.score, t.subscore)
            returning r.*
        )
        select board_id, score, subscore from counted where size > $5 and not one_result
        """,
        *columns((board_id, *result, amount) for (board_id, result), amount in changes.items()),
        ranges.MAX_RANGE_SIZE,
    )
    for board_id, score, subscore in grown:
        await _split_range(connection, board_id, Result(score, subscore))


async def _split_range(connection: Connection, board_id: int, starts: Result) -> None:
    following = await connection.fetchrow(
        """
        select score, subscore from rank_ranges where board_id = $1 and (score, subscore) > ($2, $3)
        order by score, subscore limit 1
        """,
        board_id,
        *starts,
    )
    ends = None if following is None else Result(*following)
    rows = await connection.fetch(
        """
        select score, subscore, count(*) from entries
        where board_id = $1 and hidden_at is null and (score, subscore) >= ($2, $3)
          and (score, subscore) < ($4, $5) and score <= $4
        group by score, subscore order by score, subscore
        """,
        board_id,
        *starts,
        *(ends or (LARGEST, float("inf"))),
    )
    ties = [(Result(score, subscore), count) for score, subscore, count in rows]
    await connection.execute(
        """
        insert into rank_ranges (board_id, score, subscore, size, one_result)
        select $1, * from unnest($2::float8[], $3::float8[], $4::integer[], $5::boolean[])
        on conflict (board_id, score, subscore) do update
        set size = excluded.size, one_result = excluded.one_result
        """,
        board_id,
        *columns((*part.starts, *part[1:]) for part in ranges.split(starts, ends, ties)),
    )


async def set_entries_hidden(connection: Connection, player_id: int, hidden: bool) -> None:
    """The caller holds the player's lock."""
    await connection.execute(
        """
        select from boards where id = any(array(select board_id from entries where player_id = $1))
        order by id for no key update
        """,
        player_id,
    )
    rows = await connection.fetch(
        """
        update entries set hidden_at = case when $2 then now() end
        where player_id = $1 and (hidden_at is null) = $2
        returning board_id, score, subscore
        """,
        player_id,
        hidden,
    )
    amount = -1 if hidden else 1
    await recount(connection, Counter({(row[0], Result(row[1], row[2])): amount for row in rows}))


class Standing(NamedTuple):
    rank: int
    total: int
    result: Result
    text: str | None
    text_puzzle_id: int | None


async def standings_of(
    connection: Connection, keys: Collection[EntryKey]
) -> dict[EntryKey, Standing]:
    """For each of these entries that is in view. As `rank_of`, but no range is summed twice."""
    if not keys:
        return {}
    rows = await connection.fetch(
        """
        with placed as (
            select player, board, e.score, e.subscore, e.text, e.text_puzzle_id, own.one_result,
                   own.score as starts, own.subscore as substarts,
                   lag(own.score, 1, '-infinity') over in_order as earlier,
                   lag(own.subscore, 1, '-infinity') over in_order as subearlier
            from unnest($1::integer[], $2::integer[]) as t (player, board), lateral (
                select * from entries where player_id = player and board_id = board limit 1
            ) e, lateral (
                select * from rank_ranges r
                where r.board_id = board and (r.score, r.subscore) <= (e.score, e.subscore)
                order by r.score desc, r.subscore desc limit 1
            ) own
            where hidden_at is null
            window in_order as (partition by board order by own.score, own.subscore)
        )
        select player, board,
               1 + sum((
                   select coalesce(sum(r.size), 0)::integer from rank_ranges r
                   where r.board_id = board and r.score <= starts
                     and (r.score, r.subscore) >= (earlier, subearlier)
                     and (r.score, r.subscore) < (starts, substarts)
               )) over (partition by board order by starts, substarts) + (
                   select count(*) from entries e
                   where not one_result and e.board_id = board and e.hidden_at is null
                     and (e.score, e.subscore) >= (starts, substarts)
                     and (e.score, e.subscore) < (p.score, p.subscore) and e.score <= p.score
               ),
               (select size from boards where id = board), score, subscore, text, text_puzzle_id
        from placed p
        """,
        *columns(keys),
    )
    return {
        (player_id, board_id): Standing(rank, size, Result(score, subscore), text, puzzle_id)
        for player_id, board_id, rank, size, score, subscore, text, puzzle_id in rows
    }
