"""A page of a leaderboard."""

from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Number, Reply
from puzzlery._base.wire.players import PlayerName

Order = Literal["Higher=better", "Lower=better"]
Rotation = Literal["Daily", "Weekly", "Monthly", "AllTime"]


class Entry(Reply, frozen=True):
    rank: int
    player: PlayerName
    value: Number
    formatted: str


class Leaderboard(Reply, frozen=True):
    stable_id: str
    display_name: str
    rotation: Rotation
    total: int
    entries: list[Entry]
    me: Entry | None
    next: Annotated[str | None, Meta(description="The cursor of the page below.")]
    previous: Annotated[str | None, Meta(description="The cursor of the page above.")]
