"""A game's plays, copied straight into arrays."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.sessions import COUNTED

# PostgreSQL's binary COPY: a row is its count of fields, then each field's length and value.
_HEADER_BYTES, _TRAILER_BYTES = 19, 2
_ROW = np.dtype(
    {
        "names": ["player", "puzzle", "solved", "seconds", "points"],
        "formats": [">i4", ">i4", "?", ">f8", ">f8"],
        "offsets": [6, 14, 22, 27, 39],
    }
)
# Never null, which would make a row shorter.
_NUMBER = """case when jsonb_typeof(c.deeds -> '{0}') = 'number'
                  then (c.deeds -> '{0}')::float8 else 'NaN' end"""


async def plays(
    connection: Connection, game: str, first: dt.date, last: dt.date, most: int
) -> NDArray[Any]:
    copied = bytearray()

    async def keep(chunk: bytes) -> None:
        copied.extend(chunk)

    await connection.copy_from_query(
        f"""
        select c.player_id, c.puzzle_id, c.solved,
               {_NUMBER.format("time")}, {_NUMBER.format("points")}
        from completions c where c.game = $1 and c.date between $2 and $3 and {COUNTED} limit $4
        """,
        game,
        first,
        last,
        most,
        output=keep,
        format="binary",
    )
    return np.frombuffer(memoryview(copied)[_HEADER_BYTES:-_TRAILER_BYTES], _ROW)


async def puzzles(
    connection: Connection, ids: Sequence[int]
) -> dict[int, tuple[dt.date, str | None]]:
    """Each one's date and variant."""
    rows = await connection.fetch("select id, date, variant from puzzles where id = any($1)", ids)
    return {row["id"]: (row["date"], row["variant"]) for row in rows}


async def last_played(connection: Connection, games: Sequence[str]) -> str | None:
    """Of these games, the one most played on the latest day."""
    game: str | None = await connection.fetchval(
        f"""
        select slug from unnest($1::text[]) slug,
        lateral (select date, count(*) as plays from completions c where game = slug and {COUNTED}
                 group by date order by date desc limit 1) latest
        order by date desc, plays desc, slug limit 1
        """,
        games,
    )
    return game
