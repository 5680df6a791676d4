"""Finding and deleting the plays that hold no result and involve nobody else."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from puzzlery._base.db.pool import Connection


class LonePlay(NamedTuple):
    """An unfinished practice or staging play, or a match or a team that nobody joined."""

    id: int
    player_id: int
    puzzle_id: int
    original_id: int | None
    used_at: dt.datetime


async def lone_plays(connection: Connection, puzzle_ids: Collection[int]) -> list[LonePlay]:
    rows = await connection.fetch(
        """
        select p.id, p.player_id, p.puzzle_id, p.original_id, greatest(
            -- The latest move, pause or resumption: what the clock read, and all that it left out.
            started_at + interval '1 second' * (paused_seconds + uncounted_seconds + greatest(
                stopped_at,
                (select seconds from moves where play_id = p.id order by index desc limit 1)
            )),
            (select max(seen_at) from team_members where play_id = p.id)
        )
        from unnest($1::integer[]) puzzle, lateral (
            select * from plays where puzzle_id = puzzle and kind in ('practice', 'staging') limit 1
        ) p
        where opponent_id is null
          and (select true from completions where play_id = p.id) is null
          and (select true from plays where original_id = p.puzzle_id limit 1) is null
          and (original_id is null or (
              select true from team_members
              where play_id = p.id and player_id <> p.player_id limit 1
          ) is null and (
              -- A deleted member leaves only moves. A team on a daily is a half-played daily.
              select true from moves where play_id = p.id
                and (seat > 0 or (select date from puzzles where id = p.original_id) is not null)
              limit 1
          ) is null)
        """,
        list(puzzle_ids),
    )
    return [LonePlay(*row) for row in rows]


async def lock_free_plays(connection: Connection, ids: Collection[int]) -> set[int]:
    """Those that nobody else had locked. It holds off new moves and members too."""
    query = "select id from plays where id = any($1) for update skip locked"
    return {row["id"] for row in await connection.fetch(query, list(ids))}


async def delete_plays(connection: Connection, ids: Collection[int]) -> None:
    """With their moves, saved boards and seats."""
    await connection.execute("delete from plays where id = any($1)", list(ids))
