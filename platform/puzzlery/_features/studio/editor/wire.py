"""What the editor's page sends and gets. Offsets count UTF-16 units, as a browser does."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.completions import MAX_REPORT_BYTES
from puzzlery._rules.content.limits import MAX_CONTENT_FILES, MAX_LABEL_LENGTH

FileText = Annotated[str, Meta(max_length=MAX_FILE_BYTES)]
FilePath = Annotated[str, Meta(max_length=300)]
Action = Literal["set", "append", "remove"]


class Drafts(Body, frozen=True):
    # The open file.
    path: FilePath
    # Null deletes a file.
    drafts: Annotated[dict[FilePath, FileText | None], Meta(max_length=MAX_CONTENT_FILES)]
    # With an event open, the game to try it on.
    game: FilePath | None = None


class Trial(Drafts, frozen=True):
    play_id: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    deeds: Annotated[str, Meta(max_length=MAX_REPORT_BYTES)] = ""


class NewCase(Trial, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_LABEL_LENGTH)]


class AddedCase(Reply, frozen=True):
    path: str
    # The whole file, with the case at its end.
    text: str
    # Of staging's file, or empty if it has none.
    etag: str


class FormEdit(Body, frozen=True):
    text: FileText
    action: Action
    field: Annotated[list[str | int], Meta(min_length=1, max_length=8)]
    value: Any = None


class Versions(Body, frozen=True):
    path: FilePath
    base: FileText
    mine: FileText
    theirs: FileText


class Comparison(Reply, frozen=True):
    # Null if the two changes overlap.
    merged: str | None
    # The lines that each side changed, from 0.
    mine: list[int]
    theirs: list[int]
    # The entries or fields that both changed.
    conflicts: list[str]


class Spliced(Reply, frozen=True):
    text: str
    value: Any


class StagedFile(Reply, frozen=True):
    # Null, with an empty etag, if staging has no such file.
    text: str | None
    etag: str


class Fix(Reply, frozen=True):
    name: str
    start: int
    end: int
    text: str


class Remark(Reply, frozen=True):
    """One of the checker's problems. Only those in the open file are placed."""

    file: str
    line: int
    severity: str
    message: str
    start: int = 0
    end: int = 0
    field: tuple[str | int, ...] = ()
    fix: Fix | None = None


class DeedName(Reply, frozen=True):
    id: str
    name: str
    kind: str
    description: str
    has_text: bool
    # A value that its declaration allows.
    example: Any


class SettingName(Reply, frozen=True):
    name: str
    description: str
    # For a setting that is one of a few words.
    choices: list[str]


class Names(Reply, frozen=True):
    deeds: list[DeedName]
    stats: list[str]
    # Ids and display numbers that a new entry must avoid, or it would replace another.
    taken: list[str]
    next_display: int
    game: str
    # Those that an open event can be tried on, its own first. Empty for any other file.
    games: list[str]
    events: list[str]
    # As `previousBest` names them.
    bests: list[str]
    site_stats: list[str]
    settings: list[SettingName]


class Review(Reply, frozen=True):
    remarks: list[Remark]
    # The open file's data, or null if it cannot be read.
    value: Any
    names: Names


class RecentPlay(Reply, frozen=True):
    id: int
    label: str
