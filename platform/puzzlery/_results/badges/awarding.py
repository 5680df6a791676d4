import datetime as dt
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, array_text, text_columns
from puzzlery._base.db.statements import Read, Write, nothing_to_read, write


class Award(NamedTuple):
    play_id: int
    awarded_at: dt.datetime
    player_id: int
    name: str
    title: str
    icon: str | None


def reading_held(player_ids: Collection[int]) -> Read[set[tuple[int, str]]]:
    """The player and name of each badge that they hold."""
    if not player_ids:
        return nothing_to_read(set())
    query = "select player_id, name from badges where player_id = any($1::text::integer[])"
    return Read(query, [array_text(player_ids)], lambda rows: {(row[0], row[1]) for row in rows})


def award_writes(awards: Sequence[Award]) -> Iterator[Write]:
    """Of two for one player and name, the first wins. The caller holds the players' locks."""
    if awards:
        yield Write(
            """
            insert into badges (play_id, awarded_at, player_id, name, title, icon)
            select unnest($1::text::bigint[]), unnest($2::text::timestamptz[]),
                   unnest($3::text::integer[]), unnest($4::text::text[]), unnest($5::text::text[]),
                   unnest($6::text::text[])
            on conflict do nothing
            """,
            text_columns(awards),
        )


async def awards_of(connection: Connection, player_id: int) -> list[Award]:
    rows = await connection.fetch(
        "select play_id, awarded_at, player_id, name, title, icon from badges where player_id = $1",
        player_id,
    )
    return [Award(*row) for row in rows]


async def replace_awards(connection: Connection, player_id: int, awards: Sequence[Award]) -> None:
    await connection.execute("delete from badges where player_id = $1", player_id)
    await write(connection, award_writes(awards))
