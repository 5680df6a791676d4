"""What a client is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, TypedDict

from msgspec import Meta

from .._schemas import Coordinates


class Result(TypedDict, total=False):
    """Giving up gives `done`, and a word gives the rest."""

    word: str
    points: int
    cleared: Annotated[list[Coordinates], Meta(description="The tiles that went, before the fall.")]
    done: bool


class Word(TypedDict):
    word: str
    points: int


class View(TypedDict):
    rows: Annotated[
        list[str],
        Meta(description="From the top. A small letter has a star, `_` is blank and `.` is empty."),
    ]
    minimums: Annotated[
        list[list[int]],
        Meta(description="Numbered tiles: the row, the column and the shortest word to use it."),
    ]
    values: Annotated[dict[str, int], Meta(description="Points for each capital letter.")]
    shortestWord: int
    words: list[Word]
    points: int
    par: Annotated[int | None, Meta(description="What a known way to clear the tower scores.")]
    done: bool
    cleared: Annotated[bool, Meta(description="No tile is left.")]
