"""A puzzle's and a player's stats, and the count of skipped rules."""

from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Number, Reply
from puzzlery._base.wire.completions import Row


class PuzzleStats(Reply, frozen=True):
    completions: int
    stats: dict[str, Number]


class StatDisplay(Reply, frozen=True):
    display_id: int
    formatted: str


class Best(Row, frozen=True):
    id: Annotated[str, Meta(description="`points`, `time` or a board's stableID.")]
    value: Number


class PlayerStats(Reply, frozen=True):
    played: int
    streak: int
    best_streak: int
    seconds_played: Number
    stats: dict[str, Number]
    displays: list[StatDisplay]
    bests: list[Best]


class SkipCount(Reply, frozen=True):
    section: str
    stable_id: str
    reason: str
    revision: int
    count: int
    example_play_id: int


class Skips(Reply, frozen=True):
    skips: list[SkipCount]
