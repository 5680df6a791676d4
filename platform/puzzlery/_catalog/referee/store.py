"""Moves, what a puzzle has pinned, and which games are refereed, in the database."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import asyncpg

from puzzlery._base.db.pool import Connection, array_text, columns
from puzzlery._base.db.statements import Read, Rows, Write, write
from puzzlery._base.errors import ConflictError
from puzzlery._base.games import has_code
from puzzlery._catalog.puzzles.store import pin_rules
from puzzlery._rules.games.replay import StoredMove

M = TypeVar("M", StoredMove, "Following")


class MoveTakenError(ConflictError):
    def __init__(self) -> None:
        super().__init__("Another move was made first.", field="index")


class Frozen(NamedTuple):
    body: str
    # None until the puzzle is pinned.
    rules_version: int | None
    words_hash: bytes | None
    added_words: list[str]
    settings: dict[str, Any]


async def frozen(connection: Connection, puzzle_id: int) -> Frozen:
    [row] = await connection.fetch(
        "select body, rules_version, words_hash, added_words, settings from puzzles where id = $1",
        puzzle_id,
    )
    return Frozen(*row)


async def pin(
    connection: Connection,
    puzzle_id: int,
    version: int,
    words_hash: bytes,
    settings: Mapping[str, Any],
) -> Frozen:
    """The first server to pin a puzzle decides for all."""
    await pin_rules(connection, puzzle_id, version, words_hash, settings)
    return await frozen(connection, puzzle_id)


async def remember_refereed(connection: Connection, games: Collection[str]) -> None:
    """Those of them that are installed stay refereed games, even if their packages are removed.

    A game that needs opting in is left out: each of its puzzles says whether it is refereed.
    """
    if slugs := sorted(filter(has_code, set(games))):
        await connection.execute(
            "insert into refereed_games select unnest($1::text[]) on conflict do nothing", slugs
        )


async def refereed_games(connection: Connection) -> list[str]:
    return [row["game"] for row in await connection.fetch("select game from refereed_games")]


async def is_refereed(connection: Connection, game: str) -> bool:
    return bool(await connection.fetchval("select true from refereed_games where game = $1", game))


async def moves_of(connection: Connection, play_id: int, first: int = 0) -> list[StoredMove]:
    [moves] = await reading_moves([play_id], [first]).on(connection)
    return moves


def reading_moves(play_ids: Sequence[int], firsts: Sequence[int]) -> Read[list[list[StoredMove]]]:
    """For each play in turn, its moves from the index in `firsts` onward."""

    def in_turn(rows: Rows) -> list[list[StoredMove]]:
        moves: list[list[StoredMove]] = [[] for _ in play_ids]
        for turn, *move in rows:
            moves[turn - 1].append(StoredMove(*move))
        return moves

    query = """
        select turn, play_id, index, seconds, move, reply, seat, seat_index
        from unnest($1::text::bigint[], $2::text::integer[]) with ordinality t (play, first, turn),
        lateral (select * from moves where play_id = play and index >= first offset 0) m
        order by turn, index
    """
    return Read(query, [array_text(play_ids), array_text(firsts)], in_turn)


_INSERT_MOVES = """
    insert into moves (play_id, index, seconds, seat, seat_index, move, reply)
    select play_id, index, seconds, seat, seat_index, move, nullif(reply, 'null')
    from (
        select unnest($1::text::bigint[]) as play_id, unnest($2::text::integer[]) as index,
               unnest($3::text::float8[]) as seconds, unnest($4::text::int2[]) as seat,
               unnest($5::text::int4[]) as seat_index, jsonb_array_elements($6) as move,
               jsonb_array_elements($7) as reply
    ) t
"""


async def insert_moves(connection: Connection, moves: Sequence[StoredMove]) -> None:
    """Stores all or none."""
    with refusing_taken_moves():
        await write(connection, move_writes(moves))


def move_writes(moves: Sequence[StoredMove]) -> Iterator[Write]:
    """Run it inside `refusing_taken_moves`. It waits if another transaction has the same move."""
    if moves:
        yield Write(_INSERT_MOVES, _columns(moves))


@contextmanager
def refusing_taken_moves() -> Iterator[None]:
    try:
        yield
    except asyncpg.UniqueViolationError as error:
        if getattr(error, "table_name", None) == "moves":
            raise MoveTakenError from None
        raise


class Following(NamedTuple):
    """A move that was judged from memory, with what that took for granted."""

    play_id: int
    number: int
    seconds: float
    play_version: str
    # These times tell the play, and the move before, from any that a failover put in their places.
    started_at: dt.datetime
    earlier_seconds: float
    move: Any
    reply: Mapping[str, Any] | None


async def insert_following(connection: Connection, moves: Sequence[Following]) -> list[bool]:
    """As `insert_new_moves`, but only where the play has not changed nor its puzzle been voided."""
    firsts = _firsts(moves)
    *plain, made, replies = columns(firsts.values())
    rows = await connection.fetch(
        """
        insert into moves (play_id, index, seconds, move, reply)
        select play, number, at, move, nullif(reply, 'null')
        from rows from (
            unnest($1::text::bigint[]), unnest($2::text::integer[]), unnest($3::text::float8[]),
            unnest($4::text::xid[]), unnest($5::text::timestamptz[]), unnest($6::text::float8[]),
            jsonb_array_elements($7), jsonb_array_elements($8)
        ) as t (play, number, at, version, began, earlier, move, reply)
        where (
            select xmin = version and started_at = began
                   and not (select voided from puzzles where id = puzzle_id)
            from plays where id = play
        ) and (
            number = 0
            or earlier = (select seconds from moves where play_id = play and index = number - 1)
        )
        -- An import finishes a play with no move, and leaves its row as it was.
        and (select true from completions where play_id = play) is null
        on conflict do nothing returning play_id, index
        """,
        *map(array_text, plain),
        made,
        replies,
    )
    stored = {id(firsts[play_id, index]) for play_id, index in rows}
    return [id(move) in stored for move in moves]


def _firsts(moves: Sequence[M]) -> dict[tuple[int, int], M]:
    """The first for each place in a play. In order, so that two batches cannot deadlock."""
    return dict(sorted({move[:2]: move for move in reversed(moves)}.items(), key=itemgetter(0)))


async def insert_new_moves(connection: Connection, moves: Sequence[StoredMove]) -> list[bool]:
    """Whether each was stored. Of two for one place in a play, only the first can be."""
    firsts = _firsts(moves)
    rows = await connection.fetch(
        _INSERT_MOVES + "on conflict do nothing returning play_id, index",
        *_columns(firsts.values()),
    )
    stored = {id(firsts[play_id, index]) for play_id, index in rows}
    return [id(move) in stored for move in moves]


def _columns(moves: Iterable[StoredMove]) -> list[Any]:
    # In order, so that two batches cannot deadlock.
    in_order = sorted(moves, key=itemgetter(0, 1))
    play_ids, indexes, seconds, made, replies, seats, seat_indexes = columns(in_order)
    return [*map(array_text, (play_ids, indexes, seconds, seats, seat_indexes)), made, replies]
