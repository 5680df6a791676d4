"""The finish screen."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.badges import ShownBadge
from puzzlery._base.wire.common import Reply
from puzzlery._base.wire.completions import Completion, Row
from puzzlery._base.wire.leaderboards import Rotation
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.puzzles import DailyPuzzle

Verdict = Literal["solved", "unsolved", "won", "lost", "drawn"]
Medal = Literal["bronze", "silver", "gold", "purple"]
Voided = Literal["play", "puzzle"]


class Placing(Reply, frozen=True):
    """Where the player stands now on a board that this play reached."""

    stable_id: str
    display_name: str
    rotation: Rotation
    formatted: Annotated[str, Meta(description="Their entry, which may be a sum or an older best.")]
    rank: int
    total: int


class Histogram(Reply, frozen=True):
    """How a board's entries are spread, from the lowest value to the highest."""

    counts: list[int]
    mine: Annotated[int, Meta(description="The index of the player's bar.")]
    lowest: str
    highest: str
    beaten: Annotated[int, Meta(description="How many entries are worse than the player's.")]


class Results(Completion, frozen=True, kw_only=True):
    puzzle: DailyPuzzle
    date: Annotated[dt.date | None, Meta(description="The puzzle's. Practice has none.")]
    verdict: Annotated[Verdict, Meta(description="A match is won, lost or drawn.")]
    headline: Annotated[Row | None, Meta(description="The result to lead with.")]
    medal: Medal | None
    share: Annotated[str, Meta(description="A few lines to post, which give nothing away.")]
    streak: Annotated[int, Meta(description="In this game. It is 0 unless this is a daily.")]
    badges: Annotated[list[ShownBadge], Meta(description="`notables`, with how rare each is.")]
    details: Annotated[list[Row], Meta(description="The table and sidebar, without repeats.")]
    placings: list[Placing]
    histogram: Annotated[
        Histogram | None, Meta(description="Of the first placing, if enough people have played.")
    ]
    next: Annotated[DailyPuzzle | None, Meta(description="One of today's that is still to finish.")]
    editors_note: Annotated[str | None, Meta(description="Plain text about the puzzle.")] = None
    modest: Annotated[bool, Meta(description="Even if solved, too slight for praise.")] = False
    team: Annotated[list[PlayerName], Meta(description="Its members, if a team played.")] = []
    voided: Annotated[
        Voided | None, Meta(description="What an admin voided. What no longer counts is left out.")
    ] = None
    imported: Annotated[
        bool, Meta(description="It came from imported history, which has results but no moves.")
    ] = False
