"""A puzzle's and a player's stats, and the count of skipped rules."""

import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Number, Reply
from puzzlery._base.wire.completions import Row
from puzzlery._base.wire.games import Hue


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


class OwnRecord(PlayerStats, frozen=True):
    game: str
    variant: Annotated[str | None, Meta(description="Set for one with `uniqueStats`.")]
    display_name: str
    emoji: str | None
    hue: Hue
    days: Annotated[
        dict[dt.date, bool],
        Meta(description="Each date since `since` with a finished daily, and if it was solved."),
    ]


class OwnRecords(Reply, frozen=True):
    since: Annotated[dt.date, Meta(description="The Monday 15 weeks before this week's.")]
    games: list[OwnRecord]


class SkipCount(Reply, frozen=True):
    section: str
    stable_id: str
    reason: str
    revision: int
    count: int
    example_play_id: int


class Skips(Reply, frozen=True):
    skips: list[SkipCount]
