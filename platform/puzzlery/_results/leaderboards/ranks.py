"""Rank ranges in the database: keeping their counts, and reading a batch's ranks from them."""

from collections.abc import Collection, Sequence

import msgspec

from puzzlery._base.db.pool import Connection, array_text, text_columns
from puzzlery._base.db.statements import Read, Write
from puzzlery._results.leaderboards import keys, ranges
from puzzlery._rules.boards.results import Result

# A player and a board.
EntryKey = tuple[int, int]

# Appending an empty array makes PostgreSQL read a large one from disk once, not at each use.
_RANGES = """
    select size, starts || '{}' as starts, ahead || '{}' as ahead, lately || '{}' as lately
    from rank_ranges where board_id = board offset 0
"""
# In a sorted array, width_bucket counts the elements up to a value.
_PLACE = "select place, starts[place] as start from width_bucket(key, starts) place offset 0"
_RANK = """
    1 + ahead[place] + width_bucket(start, lately) + case when key = start then 0 else (
        select count(*) from entries
        where board_id = board and hidden_at is null and result >= start and result < key
    ) end
"""


class Standing(msgspec.Struct, frozen=True):
    rank: int
    total: int
    key: bytes
    text: str | None
    text_puzzle_id: int | None

    @property
    def result(self) -> Result:
        return keys.result_of(self.key)


async def lock_ranges(connection: Connection, board_ids: Collection[int]) -> None:
    await connection.execute(
        """
        select from rank_ranges where board_id = any($1::text::integer[])
        order by board_id for no key update
        """,
        array_text(board_ids),
    )


def noting(came: Sequence[tuple[int, bytes]]) -> Write:
    """Adds new entries, each a board and a key, to the list that waits for the next recount."""
    return Write(
        """
        update rank_ranges set size = size + cardinality(came),
                               lately = array(select unnest(lately || came) order by 1)
        from (
            select board, array_agg(decode(key, 'base64') || '\\x00'::bytea) as came
            from unnest($1::text::integer[], $2::text::text[]) as t (board, key)
            group by board
        ) t where board_id = board and board_id = any($1::text::integer[])
        """,
        text_columns(came),
    )


async def recount(
    connection: Connection,
    came: Sequence[tuple[int, bytes]] = (),
    left: Sequence[tuple[int, bytes]] = (),
) -> None:
    """Count entries that came into view or left it, and those noted before on their boards."""
    if not came and not left:
        return
    rows = await connection.fetch(
        """
        select board_id, starts, ahead, lately from rank_ranges where board_id = any($1)
        order by board_id for no key update
        """,
        list({board_id for board_id, _ in (*came, *left)}),
    )
    boards = {
        board_id: ranges.Ranges(starts, ahead, [after[:-1] for after in lately])
        for board_id, starts, ahead, lately in rows
    }
    for amount, entries in ((1, came), (-1, left)):
        for board_id, key in entries:
            boards[board_id].count(key, amount)
    for board_id, board in boards.items():
        for starts, ends in (grown := board.grown()):
            board.split(starts, await _ties(connection, board_id, starts, ends))
        before_joining = len(board.starts)
        if left:
            board.join_thin()
        await connection.execute(
            """
            update rank_ranges
            set size = $2, ahead = $3::text::integer[], starts = coalesce($4, starts), lately = '{}'
            where board_id = $1
            """,
            board_id,
            board.size,
            array_text(board.ahead),
            board.starts if grown or len(board.starts) < before_joining else None,
        )


async def _ties(
    connection: Connection, board_id: int, starts: bytes, ends: bytes
) -> list[tuple[bytes, int]]:
    rows = await connection.fetch(
        """
        select result, count(*) from entries
        where board_id = $1 and hidden_at is null and result >= $2 and result < $3
        group by result order by result
        """,
        board_id,
        starts,
        ends,
    )
    return [(key, count) for key, count in rows]


async def rank_of(connection: Connection, board_id: int, key: bytes) -> int:
    """One more than the entries before it: whole ranges, then a count inside one."""
    rank: int = await connection.fetchval(
        f"""
        select {_RANK} from (select $1::integer, $2::bytea) as own (board, key),
        lateral ({_RANGES}) ranges, lateral ({_PLACE}) place
        """,
        board_id,
        key,
    )
    return rank


async def standings_of(
    connection: Connection, entries: Collection[EntryKey]
) -> dict[EntryKey, Standing]:
    return await reading_standings(entries).on(connection) if entries else {}


def reading_standings(entries: Collection[EntryKey]) -> Read[dict[EntryKey, Standing]]:
    """For each of these entries that is in view."""
    return Read(
        f"""
        select player, board, {_RANK}, size, key, text, text_puzzle_id
        from (
            select board, array_agg(player) as players
            from unnest($1::text::integer[], $2::text::integer[]) as t (player, board)
            group by board
        ) asked, lateral ({_RANGES}) ranges, lateral (
            select player, result as key, text, text_puzzle_id
            from unnest(players) player, lateral (
                select * from entries where player_id = player and board_id = board limit 1
            ) e where hidden_at is null offset 0
        ) own, lateral ({_PLACE}) place
        """,
        text_columns(entries) or ["{}", "{}"],
        lambda rows: {(row[0], row[1]): Standing(*row[2:]) for row in rows},
    )


def reading_size(board_id: int) -> Read[int]:
    return Read("select size from rank_ranges where board_id = $1", [board_id], lambda r: r[0][0])
