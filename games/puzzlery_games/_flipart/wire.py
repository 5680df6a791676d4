"""What a client sends and is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from .body import MOST_PIECES

MOST_TURNS_IN_A_MOVE = 500

_Cell = Annotated[
    list[int], Meta(min_length=2, max_length=2, description="A row and a column, from 0.")
]


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """Quarter turns clockwise, in order. `{"turns": [0, 0, 3]}` turns the first piece twice."""

    turns: Annotated[
        tuple[Annotated[int, Meta(ge=0, lt=MOST_PIECES)], ...],
        Meta(
            min_length=1,
            max_length=MOST_TURNS_IN_A_MOVE,
            description="For each turn, the piece's index in the view.",
        ),
    ]
    after: Annotated[
        Annotated[int, Meta(ge=0, le=10**9)] | None,
        Meta(description="If given, the move is refused unless the view's `turns` is this."),
    ] = None


class Result(TypedDict):
    turned: Annotated[int, Meta(description="Turns made. Any after the solving one are ignored.")]


class PieceView(TypedDict):
    pivot: _Cell
    cells: Annotated[list[_Cell], Meta(description="Where it lies now, in the frame or outside.")]
    turns: Annotated[int, Meta(description="How often the player has turned it.")]
    colour: Annotated[int, Meta(description="From 0 to 7.")]


class View(TypedDict):
    rows: int
    columns: int
    pieces: Annotated[list[PieceView], Meta(description="In the reading order of their pivots.")]
    turns: Annotated[int, Meta(description="Turns so far, of all the pieces.")]
    par: Annotated[int, Meta(description="The fewest turns that solve it from the start.")]
    invisible: Annotated[bool, Meta(description="Show a piece only just after it turns.")]
    solved: bool
