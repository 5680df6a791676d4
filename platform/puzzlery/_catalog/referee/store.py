"""Moves, what a puzzle has pinned, and which games are refereed, in the database."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection, array_text, columns
from puzzlery._base.db.statements import Read, Rows
from puzzlery._base.errors import ConflictError
from puzzlery._base.games import has_code
from puzzlery._catalog.puzzles.store import pin_rules
from puzzlery._rules.games.replay import StoredMove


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


async def insert_moves(connection: Connection, moves: Sequence[StoredMove]) -> None:
    """In a transaction, which the refusal of any one must undo."""
    if moves and not all(await insert_new_moves(connection, moves)):
        raise MoveTakenError


async def insert_new_moves(connection: Connection, moves: Sequence[StoredMove]) -> list[bool]:
    """Whether each was stored. Of two for one place in a play, only the first can be."""
    firsts = {move[:2]: move for move in reversed(moves)}
    # In order, so that two batches cannot deadlock.
    in_order = (firsts[place] for place in sorted(firsts))
    rows = await connection.fetch(
        """
        insert into moves (play_id, index, seconds, seat, seat_index, move, reply)
        select play_id, index, seconds, seat, seat_index,
               turn -> 'move', nullif(turn -> 'reply', 'null')
        from unnest($1::bigint[], $2::integer[], $3::float8[], $4::int2[], $5::int4[], $6::jsonb[])
            as t (play_id, index, seconds, seat, seat_index, turn)
        on conflict do nothing returning play_id, index
        """,
        # In an object, since asyncpg would read a move that is a list as a row of the array.
        *columns(
            (*m[:3], m.seat, m.seat_index, {"move": m.move, "reply": m.reply}) for m in in_order
        ),
    )
    stored = {id(firsts[play_id, index]) for play_id, index in rows}
    return [id(move) in stored for move in moves]
