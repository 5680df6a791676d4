import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from puzzlery._base.db.pool import Connection, text_columns
from puzzlery._base.db.statements import Write, write
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import Badge, PlayKind
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.evaluation.effects import Story


class NewsSource(NamedTuple):
    """The play that an item is about."""

    play_id: int
    finished_at: dt.datetime
    player_id: int
    puzzle: Puzzle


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
            select unnest($1::text::bigint[]), unnest($2::text::timestamptz[]),
                   unnest($3::text::integer[]), unnest($4::text::integer[]),
                   unnest($5::text::text[]), unnest($6::text::text[]), unnest($7::text::text[]),
                   unnest($8::text::float8[]), unnest($9::text::text[]), unnest($10::text::text[])
            """,
            text_columns(items),
        )


def items_of(
    play: NewsSource, kind: PlayKind, stories: Iterable[Story], new_badges: Iterable[Badge]
) -> Iterator[NewItem]:
    about = play.play_id, play.finished_at, play.player_id, play.puzzle.id
    # What is written for one puzzle alone may well give it away.
    own = play.puzzle.front_matter.augmentations
    for rule, value, text, guarded in stories if kind == "daily" else ():
        safe = None if rule in own.news else guarded
        yield NewItem(*about, "play", rule.stable_id, rule.display_name, value, text, safe)
    for badge in new_badges:
        text = f"{badge.icon} {badge.title}" if badge.icon else badge.title
        safe = None if own.completion_notables or own.achievements else text
        yield NewItem(*about, "badge", badge.name, badge.title, None, text, safe)


async def news_by_id(connection: Connection, player_id: int) -> dict[int, NewItem]:
    rows = await connection.fetch(
        f"select id, {', '.join(NewItem._fields)} from news where player_id = $1", player_id
    )
    return {id_: NewItem(*item) for id_, *item in rows}


async def replace_news(connection: Connection, player_id: int, items: Sequence[NewItem]) -> None:
    """An item that is there already keeps its id, and so its place in a reader's cursor."""
    stored = {item: id_ for id_, item in (await news_by_id(connection, player_id)).items()}
    outdated = [stored[item] for item in stored.keys() - set(items)]
    await connection.execute("delete from news where id = any($1)", outdated)
    await write(connection, news_writes([item for item in items if item not in stored]))
