import datetime as dt
from typing import Annotated

from msgspec import Meta, field

from puzzlery._base.wire.common import Body, Reply

MAX_UPLOAD_FILES = 400
MAX_UPLOAD_BYTES = 8 * 1024 * 1024


class PuzzleDate(Body, frozen=True):
    date: Annotated[str, Meta(description="YYYY-MM-DD or `today`.")]


class MovedPuzzle(Reply, frozen=True):
    id: int
    date: dt.date


class VoidedPuzzle(Reply, frozen=True):
    id: int
    players: Annotated[int, Meta(description="How many had finished it on its day.")]
    remaining: Annotated[
        list[int], Meta(description="The game's other puzzles that day, with any replacement.")
    ]
    pending: Annotated[bool, Meta(description="Some results are still being recomputed.")] = False


class UploadedFile(Body, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=255)]
    data: bytes


class Upload(Body, frozen=True):
    game: str
    files: Annotated[list[UploadedFile], Meta(min_length=1, max_length=MAX_UPLOAD_FILES)]
    date: str | None = None
    generated: bool = False
    one_a_day: bool = False


class Wish(Body, frozen=True):
    game: str
    variant: str | None = None
    options: dict[str, str] = field(default_factory=dict)


class Candidate(Reply, frozen=True):
    file: str
    body: str
    targets: list[str]


class Adoption(Body, frozen=True):
    # For each built-in file, the ETag of the staged file that it was compared with.
    files: Annotated[dict[str, str], Meta(min_length=1)]
