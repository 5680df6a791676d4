"""What a client is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, TypedDict

from msgspec import Meta

from .rules import Ending, Uci

_Notation = Annotated[str, Meta(description="The move in algebraic notation, as in `Nxf7+`.")]


class Result(TypedDict, total=False):
    """Empty unless a piece was moved. The computer's reply, or a hint, is in the view."""

    notation: _Notation


class PlayedMove(TypedDict):
    move: Uci
    notation: _Notation
    piece: str
    captured: str | None


class Rules(TypedDict):
    """The puzzle's settings of the same names."""

    undo: bool
    hints: bool


class View(TypedDict):
    fen: Annotated[str, Meta(description="The position, in Forsyth-Edwards Notation.")]
    rows: Annotated[
        list[str],
        Meta(description="From rank 8 down. White's pieces are capitals, and `.` is empty."),
    ]
    legal: Annotated[list[Uci], Meta(description="The moves that the player may make.")]
    check: Annotated[bool, Meta(description="Whether the side to move is in check.")]
    history: Annotated[
        list[PlayedMove], Meta(description="Both sides' moves, without those that were undone.")
    ]
    moves: Annotated[int, Meta(description="The player's moves, with those that were undone.")]
    material: Annotated[list[int], Meta(description="White's and Black's, in pawns.")]
    canUndo: bool
    hint: Annotated[Uci | None, Meta(description="A good move, if the player has asked for one.")]
    hintsLeft: int
    hintsTaken: int
    ending: Annotated[
        Ending | None, Meta(description="Until `over` is true, the player may undo it or resign.")
    ]
    over: bool
    rules: Rules
