"""What a client is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

_Hint = Annotated[str, Meta(description="The first letters of a core word, or nothing.")]
_IsCore = Annotated[bool, Meta(description="It is one of the words that the board was made from.")]


class Result(TypedDict, total=False):
    """A hint gives `hint`, and a word gives the rest."""

    word: str
    core: _IsCore
    newTiles: Annotated[int, Meta(description="How many tiles it was the first to use.")]
    hint: _Hint


class Found(TypedDict):
    word: str
    core: _IsCore


class View(TypedDict):
    columns: Annotated[list[list[str]], Meta(description="Each one's letters, from the top.")]
    start: Annotated[list[int], Meta(description="Each column's row that starts in the centre.")]
    used: Annotated[list[list[bool]], Meta(description="Whether a word has used each letter.")]
    found: list[Found]
    hint: _Hint
    hints: Annotated[int, Meta(description="How many you have taken.")]
    par: Annotated[int, Meta(description="The number of words to aim for.")]
    solved: bool
    noHints: NotRequired[Annotated[bool, Meta(description="This puzzle refuses hints.")]]
    core: NotRequired[Annotated[list[str], Meta(description="The core words, once solved.")]]
