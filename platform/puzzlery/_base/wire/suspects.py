"""Suspect plays, and any play as an admin sees it."""

import datetime as dt
from typing import Annotated, Any, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.completions import PlayKind

SuspectStatus = Literal["waiting", "cleared", "voided"]


class PlayFlag(Reply, frozen=True):
    """A suspicion that a play tripped, as the rule was at the time."""

    stable_id: str
    display_name: str
    description: str | None
    evidence: Annotated[str, Meta(description="Its expression, with the play's values in it.")]


class PlayOwner(Reply, frozen=True):
    id: int
    name: str
    hidden: bool
    deleted: bool


class SuspectPlay(Reply, frozen=True):
    id: Annotated[int, Meta(description="The play's id.")]
    player: PlayOwner
    puzzle_id: int
    game: str
    date: dt.date
    kind: PlayKind
    finished_at: dt.datetime
    status: SuspectStatus
    flags: list[PlayFlag]


class SuspectPlays(Reply, frozen=True):
    plays: list[SuspectPlay]
    total: Annotated[int, Meta(description="On all the pages.")]
    next: Annotated[str | None, Meta(description="The `cursor` for older plays, if any.")]


class SuspicionToClear(Body, frozen=True):
    game: Annotated[str, Meta(max_length=200)]
    stable_id: Annotated[str, Meta(max_length=300)]
    through: Annotated[
        Annotated[dt.datetime, Meta(tz=True)] | None,
        Meta(description="Plays that finished after this are left waiting."),
    ] = None


class ClearedPlays(Reply, frozen=True):
    cleared: int


class TimedMove(Reply, frozen=True):
    index: int
    seconds: Annotated[float, Meta(description="On the play's clock, which leaves pauses out.")]
    move: Any
    reply: Annotated[Any, Meta(description="The computer's, if it made one.")]
    seat: Annotated[int | None, Meta(description="In a team, whose move it was.")]


class InspectedPlay(Reply, frozen=True):
    id: int
    player: PlayOwner
    puzzle_id: int
    game: str
    date: Annotated[dt.date | None, Meta(description="Null for a practice or staging play.")]
    kind: PlayKind
    started_at: dt.datetime
    finished_at: dt.datetime | None
    solved: Annotated[bool | None, Meta(description="Null until it has finished.")]
    imported: bool
    voided: bool
    pauses: int
    paused_seconds: float
    deeds: Annotated[dict[str, Any], Meta(description="Those that have not been wiped.")]
    moves: Annotated[list[TimedMove], Meta(description="A reported game has none.")]
    flags: list[PlayFlag]
    flag_status: Annotated[SuspectStatus | None, Meta(description="Null if it has no flag.")]
