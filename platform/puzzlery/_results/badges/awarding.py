import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, columns


class Award(NamedTuple):
    play_id: int
    awarded_at: dt.datetime
    player_id: int
    name: str
    title: str
    icon: str | None


async def award(connection: Connection, awards: Sequence[Award]) -> set[tuple[int, str]]:
    """The play and name of each that its player did not have. Of two, the earlier listed wins."""
    if not awards:
        return set()
    rows = await connection.fetch(
        """
        insert into badges (play_id, awarded_at, player_id, name, title, icon)
        select * from unnest(
            $1::bigint[], $2::timestamptz[], $3::integer[], $4::text[], $5::text[], $6::text[]
        )
        on conflict do nothing returning play_id, name
        """,
        *columns(awards),
    )
    return {(play_id, name) for play_id, name in rows}


async def awards_of(connection: Connection, player_id: int) -> list[Award]:
    rows = await connection.fetch(
        "select play_id, awarded_at, player_id, name, title, icon from badges where player_id = $1",
        player_id,
    )
    return [Award(*row) for row in rows]


async def replace_awards(connection: Connection, player_id: int, awards: Sequence[Award]) -> None:
    await connection.execute("delete from badges where player_id = $1", player_id)
    await award(connection, awards)
