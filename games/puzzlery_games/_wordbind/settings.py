"""What designers can change about Wordbind."""

from typing import Annotated

from msgspec import Meta

from .._settings import Hints, WordSettings

# Twelve tiles are the most that a finger can tell apart across a small phone.
ROW_LENGTHS = range(2, 13)
ROW_PATTERN = f"[A-Za-z]{{{ROW_LENGTHS[0]},{ROW_LENGTHS[-1]}}}"

_Length = Annotated[int, Meta(ge=4, le=9)]
_Phrase = Annotated[
    str,
    Meta(
        pattern=f"^{ROW_PATTERN} {ROW_PATTERN}$",
        title=f"two words of {ROW_LENGTHS[0]} to {ROW_LENGTHS[-1]} letters",
        examples=["sample text"],
    ),
]


class WordbindSettings(WordSettings, frozen=True, kw_only=True):
    word_length: Annotated[
        _Length | Annotated[tuple[_Length, ...], Meta(min_length=1, max_length=10)],
        Meta(
            description="Letters in each of a generated puzzle's words, or a list to choose from."
        ),
    ] = (5, 6, 7)
    phrase: Annotated[
        _Phrase | None, Meta(description="The two words of every generated puzzle.")
    ] = None
    shortest_list: Annotated[
        int, Meta(ge=1, le=200, description="The fewest list words that the generator aims for.")
    ] = 20
    longest_list: Annotated[
        int, Meta(ge=1, le=200, description="The most list words that the generator aims for.")
    ] = 60
    shortest_word: Annotated[int, Meta(ge=3, le=6, description="The fewest letters in a word.")] = 4
    doubles: Annotated[bool, Meta(description="Whether a letter may be used twice running.")] = True
    hints: Hints = True

    def __post_init__(self) -> None:
        if self.shortest_list > self.longest_list:
            raise ValueError("shortestList must not be more than longestList")
