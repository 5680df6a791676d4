"""Puzzles and plays as they are listed: nothing here starts a clock or gives a puzzle away."""

import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Reply
from puzzlery._base.wire.completions import PlayKind, Row
from puzzlery._base.wire.games import GameKind, Hue, Icon
from puzzlery._base.wire.plays import PlayLook, Status
from puzzlery._base.wire.puzzles import ListedPuzzle
from puzzlery._base.wire.results import Voided

MAX_PAGE_PLAYS = 100
_Date = Annotated[dt.date | None, Meta(description="The puzzle's. Practice has none.")]
_Summary = Annotated[list[Row], Meta(description="Your result in a few rows, once you finish.")]
_Voided = Annotated[Voided | None, Meta(description="What an admin voided. It has no summary.")]


class PuzzleCard(ListedPuzzle, frozen=True, kw_only=True):
    date: _Date
    kind: GameKind
    hue: Hue
    icon: Icon
    thumbnail: Annotated[
        tuple[str, ...],
        Meta(
            description="Rows of tiles. A space is no tile, `.` a plain one and `#` a coloured "
            "one. Any other character is written on its tile, and a capital colours it."
        ),
    ]
    summary: _Summary
    help: Annotated[str | None, Meta(description="Markdown that replaces the game's help.")]
    look: PlayLook | None
    voided: _Voided = None


class ListedPlay(Reply, frozen=True):
    id: int
    puzzle_id: int
    game: str
    display_name: str
    emoji: str | None
    date: _Date
    kind: PlayKind
    status: Status
    started_at: dt.datetime
    finished_at: dt.datetime | None
    solved: Annotated[bool | None, Meta(description="Null until it is complete.")]
    summary: _Summary
    voided: _Voided = None


class Plays(Reply, frozen=True):
    plays: Annotated[list[ListedPlay], Meta(description="The last to be started comes first.")]
    next: Annotated[str | None, Meta(description="The cursor of the older plays.")]


class ArchiveDay(Reply, frozen=True, omit_defaults=True):
    date: dt.date
    puzzles: int
    finished: Annotated[int, Meta(description="How many of them you have finished.")]
    needs: Annotated[str | None, Meta(description="An entitlement that you lack for it.")] = None


class ArchiveMonth(Reply, frozen=True):
    month: Annotated[dt.date, Meta(description="Its first day.")]
    days: Annotated[list[ArchiveDay], Meta(description="Those that have opened with a puzzle.")]
    earlier: Annotated[dt.date | None, Meta(description="A day of the month before, if any.")]
    later: Annotated[dt.date | None, Meta(description="A day of the month after, if any.")]
