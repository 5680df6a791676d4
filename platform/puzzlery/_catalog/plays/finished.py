"""What players have finished, and how it went."""

import datetime as dt
from collections.abc import Collection
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.common import Number


class PlayResult(NamedTuple):
    solved: bool
    deeds: dict[str, Any]
    voided: bool
    imported: bool

    @property
    def points(self) -> Number:
        points: Number = self.deeds.get("points", 0)
        return points

    def has_text_in(self, line: str) -> bool:
        return any(text in line for text in self.deeds.values() if isinstance(text, str) and text)


async def result_of(connection: Connection, play_id: int) -> PlayResult | None:
    row = await connection.fetchrow(
        """
        select solved,
               coalesce((select deeds from transient_deeds where play_id = $1), '{}') || deeds,
               voided, imported
        from completions where play_id = $1
        """,
        play_id,
    )
    return None if row is None else PlayResult(*row)


async def finished_puzzles(
    connection: Connection, player_id: int | None, among: Collection[int]
) -> set[int]:
    if player_id is None:
        return set()
    return (await finished_by_player(connection, [player_id], among)).get(player_id, set())


async def finished_by_player(
    connection: Connection, player_ids: Collection[int], among: Collection[int]
) -> dict[int, set[int]]:
    """Which of these puzzles each has finished. Those with none are left out."""
    if not player_ids or not among:
        return {}
    rows = await connection.fetch(
        """
        select player_id, array_agg(puzzle_id) from plays p
        where player_id = any($1) and puzzle_id = any($2) and kind in ('daily', 'archive')
          and (select true from completions where play_id = p.id)
        group by player_id
        """,
        list(player_ids),
        list(among),
    )
    return {player_id: set(puzzle_ids) for player_id, puzzle_ids in rows}


async def finished_counts(
    connection: Connection,
    player_id: int,
    games: Collection[str],
    first: dt.date,
    last: dt.date,
    also: Collection[int],
) -> dict[dt.date, int]:
    """How many of each date's puzzles the player has finished. `also` has other games' puzzles."""
    rows = await connection.fetch(
        """
        select date, count(*) from completions
        where player_id = $1 and date between $3 and $4
          and (game = any($2) or puzzle_id = any($5::bigint[]))
          and kind in ('daily', 'archive')
          and puzzle_id not in (select id from puzzles where voided)
        group by date
        """,
        player_id,
        list(games),
        first,
        last,
        list(also),
    )
    return {row["date"]: row["count"] for row in rows}


async def daily_outcomes(
    connection: Connection, player_id: int, game: str, since: dt.date
) -> dict[dt.date, bool]:
    """Whether each date that the player finished on the day was solved."""
    rows = await connection.fetch(
        """
        select date, bool_or(solved and not voided) as solved from completions
        where player_id = $1 and game = $2 and date >= $3 and kind = 'daily' group by date
        """,
        player_id,
        game,
        since,
    )
    return {row["date"]: row["solved"] for row in rows}
