import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Number, Reply


class EventGoal(Reply, frozen=True):
    value: Annotated[Number, Meta(description="How much its site stat has grown in this run.")]
    target: Number
    formatted: str
    formatted_target: str
    reached: bool


class EventBoard(Reply, frozen=True):
    stable_id: str
    display_name: str
    game: str


class RunningEvent(Reply, frozen=True):
    slug: str
    display_name: str
    emoji: str | None
    description: str | None
    ends_at: Annotated[dt.datetime, Meta(description="With the offset of the site's time zone.")]
    goal: EventGoal | None
    leaderboards: list[EventBoard]


class RunningEvents(Reply, frozen=True):
    events: list[RunningEvent]


class SiteTotal(Reply, frozen=True):
    stable_id: str
    display_name: str
    value: Number
    formatted: str
    games: Annotated[list[str], Meta(description="Those that feed it.")]


class SiteStats(Reply, frozen=True):
    stats: list[SiteTotal]
