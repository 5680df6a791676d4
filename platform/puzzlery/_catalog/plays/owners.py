"""Changing whose plays are whose. The caller holds the players' locks."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import insert_nameless_player


class RankedPlay(NamedTuple):
    """One player's daily or archive play of a puzzle."""

    play_id: int
    player_id: int
    puzzle_id: int
    started_at: dt.datetime
    finished_at: dt.datetime | None


async def play_ids_of(connection: Connection, player_id: int) -> list[int]:
    rows = await connection.fetch("select id from plays where player_id = $1", player_id)
    return [row["id"] for row in rows]


async def plays_in_common(
    connection: Connection, one_id: int, other_id: int
) -> list[tuple[RankedPlay, RankedPlay]]:
    """For each puzzle that both players began, the two plays."""
    rows = await connection.fetch(
        """
        select id, player_id, puzzle_id, started_at,
               (select finished_at from completions where play_id = p.id)
        from plays p
        where player_id in ($1, $2) and kind in ('daily', 'archive') and puzzle_id = any(array(
            select puzzle_id from plays where player_id in ($1, $2) and kind in ('daily', 'archive')
            group by puzzle_id having count(*) = 2
        ))
        order by puzzle_id, id
        """,
        one_id,
        other_id,
    )
    plays = [RankedPlay(*row) for row in rows]
    return list(zip(plays[::2], plays[1::2], strict=True))


async def give_plays(connection: Connection, play_ids: Collection[int], player_id: int) -> None:
    await connection.execute(
        """
        with moved as (update plays set player_id = $2 where id = any($1))
        update completions set player_id = $2 where play_id = any($1)
        """,
        list(play_ids),
        player_id,
    )


async def give_second_seats(connection: Connection, giver_id: int, player_id: int) -> None:
    await connection.execute(
        "update plays set opponent_id = $2 where opponent_id = $1", giver_id, player_id
    )


async def leave_matches(connection: Connection, player_id: int) -> None:
    """Hands the second seats that the player holds to a nameless player."""
    if await connection.fetchval(
        "select true from plays where opponent_id = $1 limit 1", player_id
    ):
        await give_second_seats(connection, player_id, await insert_nameless_player(connection))
