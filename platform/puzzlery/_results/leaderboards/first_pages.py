"""The top of everyone's board, read once for all who are asking."""

import datetime as dt
from collections.abc import Awaitable, Sequence

from puzzlery._base.wire.leaderboards import Leaderboard
from puzzlery._base.wire.players import PlayerName
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.player import Player
from puzzlery._results.leaderboards.board_page import BoardQuery, read_top


def first_page(
    catalog: Catalog, stable_id: str, date: dt.date, limit: int, viewer: Player | None
) -> Awaitable[Leaderboard]:
    top = stable_id, date, limit
    return catalog.batched(_read, (top, viewer), group=top)


async def _read(
    catalog: Catalog, asked: Sequence[tuple[tuple[str, dt.date, int], Player | None]]
) -> list[Leaderboard]:
    (stable_id, date, limit), _ = asked[0]
    query = BoardQuery(stable_id=stable_id, date=date, viewer_id=None, limit=limit)
    viewers = [PlayerName(viewer.id, viewer.name) if viewer else None for _, viewer in asked]
    async with catalog.database.busy_connection() as connection:
        return await read_top(
            connection, catalog.revisions, catalog.calendar.today(), query, viewers
        )
