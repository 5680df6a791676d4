"""What designers can change about Cube Clear."""

from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta

from .._settings import WordSettings
from .._towers.tower import SHORTEST_WORD

_ParWords = Annotated[int, Meta(ge=2, le=8)]


class CubeClearSettings(WordSettings, frozen=True, kw_only=True):
    size: Annotated[
        int, Meta(ge=4, le=8, description="Cubes along each side of a generated board.")
    ] = 6
    par_words: Annotated[
        _ParWords | Annotated[tuple[_ParWords, ...], Meta(min_length=1, max_length=7)],
        Meta(description="Words in a generated board's known clear, or a list of those allowed."),
    ] = (3, 4, 5)
    shortest_word: Annotated[
        int, Meta(ge=SHORTEST_WORD, le=6, description="The fewest letters in a word.")
    ] = SHORTEST_WORD
    every_letter: Annotated[
        bool, Meta(description="Whether a generated board has every letter from A to Z.")
    ] = False

    def __post_init__(self) -> None:
        if self.every_letter and self.size**2 < len(ascii_uppercase):
            raise ValueError("everyLetter needs a size of at least 6, to hold 26 letters")
