import datetime as dt
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply

Section = Literal[
    "leaderboards",
    "userAggregateStats",
    "puzzleAggregateStats",
    "siteStats",
    "completionNotables",
    "achievements",
]
_Name = Annotated[str, Meta(min_length=1, max_length=1_000, pattern=r"^[^\x00]*$")]


class NewBackfill(Body, frozen=True):
    game: _Name
    stable_id: _Name
    section: Annotated[Section | None, Meta(description="Needed if two share the id.")] = None
    first: Annotated[str | None, Meta(description="If absent, the first day.")] = msgspec.field(
        default=None, name="from"
    )
    last: Annotated[str | None, Meta(description="If absent, today.")] = msgspec.field(
        default=None, name="to"
    )


class Backfill(Reply, frozen=True, kw_only=True):
    id: int
    game: str
    section: Section
    stable_id: str
    first: Annotated[dt.date | None, Meta(description="Null for all time.")] = msgspec.field(
        name="from"
    )
    last: Annotated[dt.date | None, Meta(description="Null for all time.")] = msgspec.field(
        name="to"
    )
    status: Literal["running", "done", "failed"]
    plays: Annotated[int, Meta(description="How many there were to read when it began.")]
    progress: Annotated[float, Meta(description="From 0 to 1.")]
    error: Annotated[str | None, Meta(description="Why it failed.")]
    also_rebuilds: Annotated[
        list[str], Meta(description="The player stats that it reads, and so rebuilds too.")
    ] = []
    cancelled: Annotated[bool, Meta(description="It ends as failed, once it has tidied up.")] = (
        False
    )
