import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta, field

from puzzlery._base.wire.common import Number, Reply
from puzzlery._base.wire.leaderboards import Entry
from puzzlery._base.wire.players import PlayerName

MAX_PAGE_ITEMS = 100


class NewsPuzzle(Reply, frozen=True):
    id: int
    game: str
    display_name: str
    date: dt.date | None
    playable: Annotated[bool, Meta(description="On this site, not in an app of its own.")] = False


class NewsItem(Reply, frozen=True, kw_only=True):
    id: Annotated[str, Meta(description="The same each time that it is read.")]
    kind: Literal["play", "badge", "puzzle", "winners"]
    created_at: dt.datetime
    player: Annotated[PlayerName | None, Meta(description="Null for a new puzzle.")] = None
    puzzle: NewsPuzzle
    stable_id: Annotated[str | None, Meta(description="Of its rule, badge or board.")] = None
    title: str | None = None
    text: Annotated[str | None, Meta(description="Null if it would spoil the puzzle.")] = None
    value: Number | None = None
    guarded: Annotated[bool, Meta(description="Finishing the puzzle will show more.")] = False


class SiteItem(NewsItem, frozen=True, kw_only=True):
    winners: Annotated[list[Entry], Meta(description="The first few, earliest first.")] = field(
        default_factory=list
    )
    more_winners: Annotated[int, Meta(description="How many others tied with them.")] = 0


class Feed(Reply, frozen=True):
    items: Annotated[list[NewsItem], Meta(description="From players, newest first.")]
    next: Annotated[str | None, Meta(description="The cursor of the older items.")]
    site: Annotated[
        list[SiteItem],
        Meta(description="Today's puzzles and yesterday's winners, on the first page."),
    ]
