"""What a client is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, TypedDict

from msgspec import Meta

from .._schemas import Coordinates

_Seat = Annotated[int, Meta(description="0 for whoever began, 1 for the computer or the rival.")]


class Result(TypedDict, total=False):
    """Empty for a pass or a bonus."""

    word: str
    points: int


class PlayedWord(TypedDict):
    word: Annotated[str | None, Meta(description="Null for a pass.")]
    cell: Annotated[Coordinates | None, Meta(description="Where the new letter went.")]
    path: list[Coordinates]


class PlayedTurn(PlayedWord):
    seat: _Seat
    points: int


class Rules(TypedDict):
    """The puzzle's settings of the same names."""

    scoring: str
    shortestWord: int
    hints: bool


class View(TypedDict):
    language: str
    level: Annotated[int, Meta(description="The computer's, from 1 (easy) to 4 (ultra).")]
    rows: Annotated[list[str], Meta(description="From the top. `.` is an empty cell.")]
    alphabet: Annotated[str, Meta(description="The letters that may be placed.")]
    values: Annotated[dict[str, int], Meta(description="Points for each letter.")]
    start: Annotated[str, Meta(description="The word that the board began with.")]
    turns: list[PlayedTurn]
    scores: Annotated[list[int], Meta(description="By seat.")]
    turn: _Seat
    bonuses: Annotated[list[list[str]], Meta(description="By seat: those not yet used.")]
    over: bool
    winner: Annotated[int | None, Meta(description="A seat. Null in a draw, and until the end.")]
    rules: Rules
