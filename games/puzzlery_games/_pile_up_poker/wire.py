"""What a client sends and is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from .cards import Hand
from .scoring import Kind
from .settings import MAX_SIZE

MAX_PLACINGS = MAX_SIZE**2

Card = Annotated[
    str,
    Meta(
        pattern="^(([2-9JQKA]|10)[SHDC]|JOKER)$",
        description="A rank and a suit, such as `10H` or `QS`, or else `JOKER`.",
    ),
]
_Index = Annotated[int, Meta(ge=0, lt=MAX_SIZE)]


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole round. The cards that are held but not placed are discarded."""

    place: Annotated[
        list[tuple[Card, _Index, _Index]],
        Meta(max_length=MAX_PLACINGS, description="Each card, its row and its column, from 0."),
    ]


class Result(TypedDict):
    discarded: list[Card]
    points: Annotated[int, Meta(description="What the grid is now worth.")]


class Line(TypedDict):
    kind: Kind
    hand: Annotated[Hand | None, Meta(description="What its cards make so far.")]
    dollars: Annotated[
        int, Meta(description="With the corners' double and the discards' triple, if they count.")
    ]
    quality: bool


class View(TypedDict):
    grid: Annotated[list[list[Card | None]], Meta(description="Rows, from the top.")]
    held: Annotated[list[Card], Meta(description="This round's cards. Empty at the end.")]
    toPlace: Annotated[int, Meta(description="How many of them the next move must place.")]
    discards: list[Card]
    roundsPlayed: int
    rounds: int
    lines: Annotated[
        list[Line], Meta(description="The rows, the columns, the corners and the discards.")
    ]
    subtotal: Annotated[int, Meta(description="The sum of the lines' dollars.")]
    multiplier: int
    points: int
    payouts: Annotated[dict[str, int], Meta(description="Dollars for each hand.")]
    lowestCard: Annotated[int, Meta(description="The deck runs from this rank to the ace.")]
    joker: Annotated[bool, Meta(description="Whether the deck has a joker.")]
