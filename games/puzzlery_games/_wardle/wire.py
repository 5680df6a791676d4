"""What a client is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

from .._assistant.marks import Mark
from .._schemas import Coordinates

Winner = Literal["nobody", "player", "computer"]
Marks = Annotated[list[Mark], Meta(description="The colour of each letter, from the left.")]


class Result(TypedDict):
    """Empty for a hint."""

    marks: NotRequired[Marks]


class Guess(TypedDict):
    word: str
    marks: Marks


class Rules(TypedDict):
    """The puzzle's settings of the same names."""

    wordLength: int
    guesses: int
    hardMode: bool
    computer: bool
    hints: bool
    colours: str


class Suggestion(TypedDict):
    word: str
    left: Annotated[float, Meta(description="How many words it would leave, on average.")]


class Advice(TypedDict):
    """This turn's hint, in a puzzle whose rules the `assistant` tool does not know."""

    left: Annotated[int, Meta(description="How many words fit the colours so far.")]
    possible: Annotated[list[Suggestion], Meta(description="Guesses that could win.")]
    informative: Annotated[list[Suggestion], Meta(description="Guesses that tell most.")]


class Lies(TypedDict):
    """The tiles of each grid that had a wrong colour. It is given at the end."""

    player: list[Coordinates]
    computer: list[Coordinates]


class View(TypedDict):
    level: Annotated[int, Meta(description="The computer's, from 1 (easy) to 3 (expert).")]
    player: Annotated[list[Guess], Meta(description="Your guesses, in order.")]
    computer: Annotated[list[Guess], Meta(description="The computer's guesses, in order.")]
    hints: Annotated[int, Meta(description="How many you have taken.")]
    hinted: Annotated[bool, Meta(description="You have taken this turn's hint.")]
    winner: Annotated[Winner | None, Meta(description="Null until the end.")]
    rules: Rules
    advice: NotRequired[Advice]
    target: NotRequired[Annotated[str, Meta(description="The hidden word, at the end.")]]
    lies: NotRequired[Lies]
