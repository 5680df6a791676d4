"""What a client is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta


class Result(TypedDict):
    correct: Annotated[int, Meta(description="How many letters are in place, but not which.")]


class Guess(Result):
    word: str


class View(TypedDict):
    columns: Annotated[list[list[str]], Meta(description="Each one's letters, from the top.")]
    guesses: list[Guess]
    solved: bool
    score: NotRequired[Annotated[float, Meta(description="Once solved: up to 100, by speed.")]]
    medal: NotRequired[Annotated[int, Meta(description="Once solved: 0 (none) to 4 (purple).")]]
