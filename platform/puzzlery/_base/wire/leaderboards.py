"""The list of leaderboards, and a page of one."""

from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Number, Reply
from puzzlery._base.wire.players import PlayerName

Order = Literal["Higher=better", "Lower=better"]
Rotation = Literal["Daily", "Weekly", "Monthly", "AllTime"]
TieBreak = Literal["time", "lower", "higher"]
_Rules = Annotated[str | None, Meta(description="How it is scored, one rule a line.")]


class ListedBoard(Reply, frozen=True):
    stable_id: str
    display_name: str
    rotation: Rotation
    order: Order
    game: Annotated[str | None, Meta(description="None for a board that every game feeds.")]
    rules: _Rules


class Leaderboards(Reply, frozen=True):
    leaderboards: list[ListedBoard]


class Entry(Reply, frozen=True, omit_defaults=True):
    rank: int
    player: PlayerName
    value: Number
    formatted: str
    tie_break: Annotated[str | None, Meta(description="What orders equal values, formatted.")] = (
        None
    )


class Leaderboard(Reply, frozen=True):
    stable_id: str
    display_name: str
    rotation: Rotation
    total: int
    entries: list[Entry]
    me: Entry | None
    next: Annotated[str | None, Meta(description="The cursor of the page below.")]
    previous: Annotated[str | None, Meta(description="The cursor of the page above.")]
    order: Order = "Higher=better"
    score_technique: Annotated[
        str | None, Meta(description="How plays are added up. None if the best one counts.")
    ] = None
    tie_break: Annotated[
        TieBreak | None, Meta(description="Which wins a tie: the quicker, the lower or the higher.")
    ] = None
    rules: _Rules = None
