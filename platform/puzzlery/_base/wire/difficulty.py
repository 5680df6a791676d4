import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Number, Reply


class Estimate(Reply, frozen=True):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class PuzzleRating(Reply, frozen=True):
    id: int
    date: dt.date
    variant: str | None
    plays: int
    raw: Annotated[float, Meta(description="Its geometric mean time, over the game's.")]
    adjusted: Annotated[Estimate, Meta(description="The same, allowing for who played it.")]


class CutOff(Reply, frozen=True):
    value: Number
    percent: Annotated[float, Meta(description="The percentage of plays that really reached it.")]


class Tier(Reply, frozen=True):
    percent: Annotated[Number, Meta(description="The percentage that was wanted.")]
    time: Annotated[CutOff, Meta(description="At most these seconds.")]
    points: Annotated[CutOff | None, Meta(description="At least these points.")]
    curve: Annotated[CutOff, Meta(description="At least this score on the fitted curve.")]


class Difficulty(Reply, frozen=True):
    plays: Annotated[int, Meta(description="Solved, with a plausible time. The rest is of these.")]
    left_out: int
    mu: Annotated[Estimate, Meta(description="The mean of the natural log of seconds.")]
    sigma: Estimate
    puzzles: list[PuzzleRating]
    tiers: list[Tier]
    persisted_deeds: Annotated[list[dict[str, str]], Meta(description="Entries that award them.")]
    warnings: list[str]
