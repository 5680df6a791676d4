"""Some players' news, as one reader may see it."""

from collections.abc import Collection

from puzzlery._base.cursors import NEWEST, Place
from puzzlery._base.db.pool import Connection
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.news import Feed, NewsItem, NewsPuzzle
from puzzlery._base.wire.players import PlayerName
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.finished import finished_puzzles
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._features.social.store import kept_apart_from
from puzzlery._results.news import store
from puzzlery._results.news.puzzles import named
from puzzlery._results.news.retelling import retold_news
from puzzlery._results.news.site_items import site_items


async def read_feed(
    connection: Connection,
    catalog: Catalog,
    reader_id: int | None,
    player_ids: Collection[int],
    *,
    cursor: str | None = None,
    limit: int = 30,
    with_site_items: bool = False,
) -> Feed:
    """Blocks are heeded here. Privacy is the caller's, since a club hears its private members."""
    before = Place.decode(cursor) if cursor else NEWEST
    content = (await catalog.revisions.production(connection)).content
    apart = set() if reader_id is None else await kept_apart_from(connection, reader_id)
    found = await store.news_of(connection, set(player_ids) - apart, before, limit + 1)
    page = found[:limit]
    puzzles = await puzzles_by_id(connection, {row.puzzle_id for row in page})
    offered = {id_: named(p, content) for id_, p in puzzles.items() if p.game in content.games}
    finished = await finished_puzzles(connection, reader_id, offered)
    return Feed(
        items=[
            _item(
                retold_news(row, content, puzzles[row.puzzle_id]),
                offered[row.puzzle_id],
                has_finished=row.puzzle_id in finished,
            )
            for row in page
            if row.puzzle_id in offered
        ],
        next=Place(page[-1].created_at, page[-1].id).encode() if len(found) > limit else None,
        site=await site_items(connection, catalog.calendar, content, reader_id, apart)
        if with_site_items and not cursor
        else [],
    )


def _item(row: store.Stored, puzzle: NewsPuzzle, *, has_finished: bool) -> NewsItem:
    text = row.text if has_finished else row.guarded_text
    return NewsItem(
        id=str(row.id),
        kind=row.kind,
        created_at=row.created_at,
        player=PlayerName(row.player_id, row.player_name),
        puzzle=puzzle,
        stable_id=row.stable_id,
        title=None if text is None else row.title or None,
        text=text,
        value=None if text is None or row.value is None else tidy(row.value),
        guarded=text != row.text,
    )
