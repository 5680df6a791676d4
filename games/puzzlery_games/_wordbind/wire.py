"""What a client is sent. The API publishes these types as JSON Schemas."""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

_Rank = Annotated[
    int, Meta(description="0 at first, then 1 Sparky, 2 Energetic, 3 Electric and 4 Spellbound.")
]
_IsExtra = Annotated[bool, Meta(description="It scores, but is not on the list.")]


class Hint(TypedDict):
    """A word on the list that has not been found."""

    start: str
    length: int


class Result(TypedDict, total=False):
    """A hint gives `hint`, finishing gives `done`, and a word gives the rest."""

    word: str
    points: int
    extra: _IsExtra
    newRank: _Rank
    hint: Hint
    done: bool


class Found(TypedDict):
    word: str
    points: int
    extra: _IsExtra


class Group(TypedDict):
    """How many words of one length the list has."""

    length: int
    count: int


class View(TypedDict):
    rows: Annotated[list[str], Meta(description="The puzzle's two words.")]
    shortestWord: int
    doubles: Annotated[bool, Meta(description="A letter may be used twice running.")]
    groups: list[Group]
    found: list[Found]
    points: Annotated[int, Meta(description="The score, with any bonus and less any hints.")]
    wordPoints: Annotated[int, Meta(description="What the words alone are worth.")]
    rank: _Rank
    rankPoints: Annotated[list[int], Meta(description="The word points for ranks 1 to 3.")]
    listBonus: Annotated[int, Meta(description="What the whole list adds. It also gives rank 4.")]
    hinted: Annotated[list[Hint], Meta(description="The hints whose words are still unfound.")]
    hints: Annotated[int, Meta(description="How many you have taken.")]
    noHints: NotRequired[Annotated[bool, Meta(description="This puzzle refuses hints.")]]
    missed: NotRequired[Annotated[list[str], Meta(description="The rest of the list, at the end.")]]
