import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from puzzlery._base.db.pool import columns
from puzzlery._base.db.statements import Write
from puzzlery._base.wire.common import Number


class NewItem(NamedTuple):
    play_id: int
    created_at: dt.datetime
    player_id: int
    puzzle_id: int
    kind: Literal["play", "badge"]
    stable_id: str
    title: str
    value: Number | None
    text: str
    guarded_text: str | None


def news_writes(items: Sequence[NewItem]) -> Iterator[Write]:
    """In the transaction of their plays' completions, which makes each appear once."""
    if items:
        yield Write(
            """
            insert into news (
                play_id, created_at, player_id, puzzle_id, kind, stable_id, title, value, text,
                guarded_text
            )
            select * from unnest(
                $1::bigint[], $2::timestamptz[], $3::integer[], $4::integer[], $5::text[],
                $6::text[], $7::text[], $8::float8[], $9::text[], $10::text[]
            )
            """,
            columns(items),
        )
