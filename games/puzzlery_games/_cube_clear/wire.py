"""What a client sends and is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, TypedDict

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from .._schemas import Coordinates
from .._towers.moves import Flag, TracedPath, TypedWord


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """A `path` of [row, column], or a `word` to trace by the path that clears the most.

    `undo` takes back the last word, `restart` takes back all, and `done` ends the play.
    """

    path: TracedPath | UnsetType = UNSET
    word: TypedWord | UnsetType = UNSET
    undo: Flag | UnsetType = UNSET
    restart: Flag | UnsetType = UNSET
    done: Flag | UnsetType = UNSET

    def __post_init__(self) -> None:
        given = [field for field in structs.astuple(self) if field is not UNSET]
        if len(given) != 1 or given[0] is False:
            raise ValueError(
                'A move has just one of "path", "word", "undo": true, "restart": true '
                'and "done": true'
            )


class Result(TypedDict, total=False):
    """A word gives `word` and `cleared`, an undo or a restart `undone`, and finishing `done`."""

    word: str
    cleared: Annotated[list[Coordinates], Meta(description="The cubes that went, before the fall.")]
    undone: Annotated[list[str], Meta(description="The words that were taken back.")]
    done: bool


class Word(TypedDict):
    word: str
    cubes: Annotated[int, Meta(description="How many it cleared.")]


class Best(TypedDict):
    """The attempt that counts if the play ends now."""

    left: int
    words: int
    score: Annotated[int, Meta(description="10 for each cube left and 1 for each word.")]


class View(TypedDict):
    rows: Annotated[list[str], Meta(description="From the top. `.` is an empty cell.")]
    shortestWord: int
    words: Annotated[list[Word], Meta(description="Those of this attempt.")]
    left: Annotated[int, Meta(description="Cubes on the board.")]
    best: Best
    par: Annotated[int | None, Meta(description="Words in a known way to clear the board.")]
    stuck: Annotated[bool, Meta(description="At most 7 cubes are left, and they spell no word.")]
    done: bool
