"""Players' progress in the database. Whoever writes it holds the player's lock."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, columns
from puzzlery._rules.fold.checklists import Progress


class ProgressKey(NamedTuple):
    player_id: int
    game: str
    stable_id: str


async def progress_of(
    connection: Connection, player_ids: Collection[int]
) -> dict[ProgressKey, Progress]:
    rows = await connection.fetch(
        """
        select player_id, game, stable_id, step, banked, dismissed from checklist_progress
        where player_id = any($1)
        """,
        list(player_ids),
    )
    return {ProgressKey(*row[:3]): Progress(*row[3:]) for row in rows}


async def write_progress(connection: Connection, changed: Mapping[ProgressKey, Progress]) -> None:
    if changed:
        await connection.execute(
            """
            insert into checklist_progress (player_id, game, stable_id, step, banked, dismissed)
            select * from unnest(
                $1::integer[], $2::text[], $3::text[], $4::integer[], $5::integer[], $6::boolean[]
            )
            on conflict (player_id, game, stable_id) do update
            set step = excluded.step, banked = excluded.banked, dismissed = excluded.dismissed
            """,
            *columns((*key, *progress) for key, progress in changed.items()),
        )
