"""Puzzles, as a day's list shows them."""

import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Reply


class DailyPuzzle(Reply, frozen=True, omit_defaults=True):
    id: int
    game: str
    display_name: Annotated[str, Meta(description="A vertical bar marks a line break.")]
    emoji: str | None
    short_description: str | None
    imported: Annotated[bool, Meta(description="It has no body, and only holds history.")] = False


class Daily(Reply, frozen=True):
    date: dt.date
    puzzles: list[DailyPuzzle]


class ScheduledPuzzle(DailyPuzzle, frozen=True, kw_only=True):
    date: dt.date
    warnings: list[str]
