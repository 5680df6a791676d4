import datetime as dt
from typing import NamedTuple

from puzzlery._base.db.pool import Connection


class Held(NamedTuple):
    name: str
    title: str
    icon: str | None
    awarded_at: dt.datetime
    puzzle_id: int


async def held_by(connection: Connection, player_id: int) -> list[Held]:
    rows = await connection.fetch(
        """
        select name, title, icon, awarded_at, (select puzzle_id from plays where id = play_id)
        from badges where player_id = $1 order by awarded_at desc, name
        """,
        player_id,
    )
    return [Held(*row) for row in rows]


async def count_holders(connection: Connection) -> tuple[int, dict[str, int]]:
    """How many players have finished a puzzle, and how many hold each badge. Reads them all."""
    [(players, holders)] = await connection.fetch(
        """
        select (select count(*) from (
                    select distinct player_id from player_stats where played > 0
               ) as finishers
               where not exists (select from players where id = player_id and hidden)),
               (select coalesce(jsonb_object_agg(name, count), '{}') from (
                    select name, count(*) from badges
                    where not exists (select from players where id = player_id and hidden)
                    group by name
               ) as each_badge)
        """
    )
    return players, holders


async def has_more_records_than(connection: Connection, count: int) -> bool:
    return bool(await connection.fetchval("select true from player_stats offset $1 limit 1", count))
