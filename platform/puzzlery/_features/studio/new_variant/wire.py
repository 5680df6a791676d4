"""What the page sends and gets. Values come as they were typed, so that any slip has a field."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta, field

from puzzlery._base.files.source import Severity
from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.leaderboards import Order, Rotation
from puzzlery._features.studio.looks.previewing import LookPreview
from puzzlery._rules.content.structs import Weekday

MAX_DATES = 100


class BoardDraft(Body, frozen=True):
    name: str = ""
    # Empty if the board has a formula instead.
    deed: str = ""
    formula: str = ""
    order: Order = "Higher=better"
    rotation: Rotation = "Daily"
    solved_only: bool = False


class VariantDraft(Body, frozen=True):
    game: str
    name: str = ""
    emoji: str = ""
    # Empty takes one from the name.
    slug: str = ""
    about: str = ""
    help: str = ""
    # Empty text leaves a setting as the game has it.
    settings: dict[str, str] = field(default_factory=dict)
    color: str = ""
    font: str = ""
    stylesheet: str = ""
    board: BoardDraft | None = None
    dates: Annotated[list[dt.date], Meta(max_length=MAX_DATES)] = field(default_factory=list)
    weekdays: frozenset[Weekday] = frozenset()
    always_listed: bool = False
    # Of the variant's file, if this page has saved it before.
    etag: str = ""


class Remark(Reply, frozen=True):
    # Such as `name`, `settings`, `settings.wordLength` or `board.formula`.
    field: str
    message: str
    severity: Severity = "error"


class Day(Reply, frozen=True):
    date: dt.date
    # The name of the puzzle that players would get.
    name: str
    # "taken" means that the day's puzzle is fixed by something other than the schedule.
    state: Literal["free", "ours", "taken"]


class VariantReview(Reply, frozen=True):
    slug: str
    remarks: list[Remark]
    look: LookPreview
    # What it changes, in short phrases.
    summary: list[str]
    days: list[Day]
    # The variant's file, for those who want to read it.
    path: str
    text: str


class SavedVariant(Reply, frozen=True):
    slug: str
    etag: str
    revision: int
