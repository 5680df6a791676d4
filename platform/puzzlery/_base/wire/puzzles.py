"""Puzzles, as a day's list shows them."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Reply


class DailyPuzzle(Reply, frozen=True, omit_defaults=True):
    id: int
    game: str
    display_name: Annotated[str, Meta(description="A vertical bar marks a line break.")]
    emoji: str | None
    short_description: str | None
    imported: Annotated[bool, Meta(description="It has no body, and only holds history.")] = False
    author: str | None = None


class ListedPuzzle(DailyPuzzle, frozen=True):
    status: Annotated[
        Literal["new", "playing", "complete"] | None, Meta(description="Yours, given a token.")
    ] = None
    play_id: Annotated[int | None, Meta(description="Your play, once you have begun.")] = None
    needs: Annotated[str | None, Meta(description="An entitlement that you lack for it.")] = None


class Daily(Reply, frozen=True, omit_defaults=True):
    date: dt.date
    puzzles: list[ListedPuzzle]
    next_day_at: Annotated[
        dt.datetime | None, Meta(description="For today: when tomorrow's puzzles open.")
    ] = None


class CalendarPuzzle(DailyPuzzle, frozen=True, kw_only=True):
    date: dt.date
    opened: Annotated[bool, Meta(description="Its day has come, so it can no longer be moved.")]
    generated: bool
    voided: bool
    editors_note: str | None = None


class CalendarPuzzles(Reply, frozen=True):
    puzzles: list[CalendarPuzzle]


class ScheduledPuzzle(DailyPuzzle, frozen=True, kw_only=True):
    date: dt.date
    warnings: list[str]
