"""Plays in the database."""

import datetime as dt
from collections.abc import Collection
from typing import Any, NamedTuple

from puzzlery._dailies.calendar import Calendar
from puzzlery._db.pool import Connection, columns
from puzzlery._errors import NotFoundError
from puzzlery._wire import PlayKind


class NewPlay(NamedTuple):
    player_id: int
    puzzle_id: int
    started_at: dt.datetime
    kind: PlayKind


class StoredPlay(NamedTuple):
    id: int
    player_id: int
    puzzle_id: int
    started_at: dt.datetime
    kind: PlayKind
    # Both None until it is complete.
    finished_at: dt.datetime | None
    receipt: dict[str, Any] | None

    def kind_at(self, moment: dt.datetime, calendar: Calendar, date: dt.date) -> PlayKind:
        """What the play counts as if it is finished at that moment."""
        late = self.kind == "daily" and moment > calendar.closes_at(date)
        return "archive" if late else self.kind


_SELECT = """
    select p.id, p.player_id, p.puzzle_id, p.started_at, p.kind, c.finished_at, c.receipt
    from plays p
    left join lateral (select * from completions where play_id = p.id limit 1) c on true
"""


async def start_or_resume(
    connection: Connection, plays: Collection[NewPlay]
) -> dict[tuple[int, int], StoredPlay]:
    """Each player's one daily or archive play of a puzzle, by player and puzzle."""
    new = columns(sorted(plays))
    await connection.execute(
        """
        insert into plays (player_id, puzzle_id, started_at, kind)
        select * from unnest($1::integer[], $2::integer[], $3::timestamptz[], $4::text[])
        on conflict do nothing
        """,
        *new,
    )
    rows = await connection.fetch(
        f"""
        select play.* from unnest($1::integer[], $2::integer[]) as t (player, puzzle), lateral (
            {_SELECT}
            where p.player_id = player and p.puzzle_id = puzzle and p.kind in ('daily', 'archive')
            limit 1
        ) play
        """,
        *new[:2],
    )
    return {(row["player_id"], row["puzzle_id"]): StoredPlay(*row) for row in rows}


async def plays_by_id(connection: Connection, ids: Collection[int]) -> dict[int, StoredPlay]:
    rows = await connection.fetch(f"{_SELECT} where p.id = any($1)", list(ids))
    return {row["id"]: StoredPlay(*row) for row in rows}


async def own_play(connection: Connection, player_id: int, play_id: int) -> StoredPlay:
    play = (await plays_by_id(connection, [play_id])).get(play_id)
    if play is None or play.player_id != player_id:
        raise NotFoundError(f"You have no play {play_id}.", field="id")
    return play


async def finished_puzzles(
    connection: Connection, player_id: int | None, among: Collection[int]
) -> set[int]:
    if player_id is None or not among:
        return set()
    rows = await connection.fetch(
        """
        select puzzle_id from plays p
        where player_id = $1 and puzzle_id = any($2) and kind in ('daily', 'archive')
          and exists (select from completions where play_id = p.id)
        """,
        player_id,
        list(among),
    )
    return {row["puzzle_id"] for row in rows}
