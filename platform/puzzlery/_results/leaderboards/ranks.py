"""Rank ranges in the database: keeping their counts, and reading a batch's ranks from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import msgspec

from puzzlery._base.db.pool import Connection, array_text, columns, text_columns
from puzzlery._base.db.statements import Read, Write, write
from puzzlery._results.leaderboards import keys, ranges
from puzzlery._rules.boards.results import Result

# A player and a board.
EntryKey = tuple[int, int]
# Entries that came into view or left it: each one's board and key.
Moved = Sequence[tuple[int, bytes]]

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


def noting(came: Moved) -> Write:
    """Adds new entries to the list that waits for the next recount."""
    return Write(
        """
        update rank_ranges set size = size + cardinality(came::bytea[]),
                               lately = array(select unnest(lately || came::bytea[]) order by 1)
        from (select unnest($1::text::integer[]) as board, unnest($2::text[]) as came) t
        where board_id = board and board_id = any($1::text::integer[])
        """,
        [
            array_text(by_board := _by_board(came)),
            [_keys_text(map(keys.just_after, each)) for each in by_board.values()],
        ],
    )


def _by_board(moved: Moved) -> defaultdict[int, list[bytes]]:
    by_board = defaultdict(list)
    for board_id, key in moved:
        by_board[board_id].append(key)
    return by_board


def _keys_text(some_keys: Iterable[bytes]) -> str:
    """At least one key, as PostgreSQL writes a `bytea[]`. asyncpg is slow to send a long array."""
    return r"{\\x" + r",\\x".join(map(bytes.hex, some_keys)) + "}"


async def recount(connection: Connection, came: Moved = (), left: Moved = ()) -> None:
    """Count entries that came into view or left it, and those noted before on their boards."""
    if board_ids := {board_id for board_id, _ in (*came, *left)}:
        await write(connection, [await recounting(connection, board_ids, came, left)])


async def recounting(
    connection: Connection, board_ids: Collection[int], came: Moved, left: Moved
) -> Write:
    """Locks these boards' ranges, and returns their new counts for the caller to write."""
    rows = await connection.fetch(
        """
        select board_id, starts, ahead, lately from rank_ranges
        where board_id = any($1::text::integer[]) order by board_id for no key update
        """,
        array_text(board_ids),
    )
    gained, lost, boards = _by_board(came), _by_board(left), {}
    for board_id, starts, ahead, lately in rows:
        board = boards[board_id] = ranges.Ranges(starts, ahead, [after[:-1] for after in lately])
        board.count(gained[board_id], 1)
        board.count(lost[board_id], -1)
    changed = await _split_grown(connection, boards)
    for board_id, board in boards.items():
        if lost[board_id] and board.join_thin():
            changed.add(board_id)
    return Write(
        """
        update rank_ranges r
        set size = t.size, ahead = t.ahead::integer[], lately = '{}',
            starts = coalesce(t.starts::bytea[], r.starts)
        from unnest($1::integer[], $2::integer[], $3::text[], $4::text[])
            as t (board, size, ahead, starts)
        where board_id = board and board_id = any($1)
        """,
        columns(
            (id_, b.size, array_text(b.ahead), _keys_text(b.starts) if id_ in changed else None)
            for id_, b in boards.items()
        ),
    )


async def _split_grown(connection: Connection, boards: Mapping[int, ranges.Ranges]) -> set[int]:
    """Returns the boards that had a range to split."""
    grown = [(board_id, *span) for board_id, board in boards.items() for span in board.grown()]
    if not grown:
        return set()
    rows = await connection.fetch(
        """
        select board, starts, array_agg(result order by result), array_agg(ties order by result)
        from unnest($1::integer[], $2::bytea[], $3::bytea[]) as t (board, starts, ends), lateral (
            select result, count(*) as ties from entries
            where board_id = board and hidden_at is null and result >= starts and result < ends
            group by result
        ) e group by board, starts
        """,
        *columns(grown),
    )
    for board_id, starts, results, ties in rows:
        boards[board_id].split(starts, zip(results, ties, strict=True))
    return {board_id for board_id, _, _ in grown}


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
            from (
                select unnest($1::text::integer[]) as player, unnest($2::text::integer[]) as board
            ) t
            group by board
        ) asked, lateral ({_RANGES}) ranges, lateral (
            select player, result as key, text, text_puzzle_id
            from (select unnest(players) as player) p, lateral (
                select * from entries where player_id = player and board_id = board limit 1
            ) e where hidden_at is null offset 0
        ) own, lateral ({_PLACE}) place
        """,
        text_columns(entries) or ["{}", "{}"],
        lambda rows: {(row[0], row[1]): Standing(*row[2:]) for row in rows},
    )


def reading_size(board_id: int) -> Read[int]:
    return Read("select size from rank_ranges where board_id = $1", [board_id], lambda r: r[0][0])
