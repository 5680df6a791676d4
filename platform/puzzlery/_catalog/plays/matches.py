"""What only a match stores: its second seat, a resignation and its rematch."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.plays import Practice
from puzzlery._catalog.players.store import deleted_among, has_block
from puzzlery._catalog.plays.store import NewPlay, StoredPlay, plays_by_id


class MatchState(NamedTuple):
    """What a player who is waiting watches for a change."""

    moves: int
    opponent_id: int | None
    resigned_seat: int | None


async def start_match(
    connection: Connection, play: NewPlay, choices: Practice | None, rematch_of: int | None
) -> bool:
    """False if the earlier match has a rematch already."""
    started = await connection.fetchval(
        """
        insert into plays (
            player_id, puzzle_id, started_at, kind, boot, uptime, is_match, choices, rematch_of
        )
        values ($1, $2, $3, $4, $5, $6, true, $7, $8) on conflict do nothing returning true
        """,
        *play,
        choices,
        rematch_of,
    )
    return bool(started)


async def choices_of(connection: Connection, play_id: int) -> Practice | None:
    """None for a match of release 0.1, which did not store them."""
    choices = await connection.fetchval("select choices from plays where id = $1", play_id)
    return None if choices is None else msgspec.convert(choices, Practice)


async def take_second_seat(connection: Connection, play_id: int, player_id: int) -> bool:
    """Whether the seat is now this player's."""
    seated = await connection.fetchval(
        """
        update plays set opponent_id = coalesce(opponent_id, $2)
        where id = $1 and (opponent_id is not null or resigned_seat is null)
        returning opponent_id = $2
        """,
        play_id,
        player_id,
    )
    return bool(seated)


async def set_resigned(connection: Connection, play_id: int, seat: int) -> None:
    """A rematch that nobody joined is unlinked, so that either player can offer another."""
    await connection.execute(
        """
        update plays
        set resigned_seat = $2, rematch_of = case when opponent_id is not null then rematch_of end
        where id = $1
        """,
        play_id,
        seat,
    )


async def rematch_of(connection: Connection, play_id: int) -> StoredPlay | None:
    found = await connection.fetchval("select id from plays where rematch_of = $1", play_id)
    return None if found is None else (await plays_by_id(connection, [found]))[found]


async def with_rematch_offered(
    connection: Connection, play_ids: Collection[int], player_id: int
) -> set[int]:
    """Those of the player's matches after which the other player has offered a rematch."""
    rows = await connection.fetch(
        """
        select rematch_of from plays
        where rematch_of = any($1) and opponent_id is null and player_id <> $2
        """,
        list(play_ids),
        player_id,
    )
    return {row[0] for row in rows}


async def can_meet_again(connection: Connection, play: StoredPlay) -> bool:
    """Not after a deletion, a block, or a merge that left one player in both seats."""
    host, rival = play.seats
    return not (
        rival is None
        or rival == host
        or await deleted_among(connection, [host, rival])
        or await has_block(connection, host, [rival])
    )


async def state_of(connection: Connection, play_id: int) -> MatchState:
    [row] = await connection.fetch(
        """
        select (select count(*) from moves where play_id = $1), opponent_id, resigned_seat
        from plays where id = $1
        """,
        play_id,
    )
    return MatchState(*row)
