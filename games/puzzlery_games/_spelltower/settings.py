"""What designers can change about SpellTower."""

from typing import Annotated

from msgspec import Meta, field

from .._settings import WordSettings
from .._towers.tower import SHORTEST_WORD
from .scoring import VALUES

_Letter = Annotated[str, Meta(pattern="^[A-Za-z]$", max_length=1, title="letter")]
_RareTiles = Annotated[int, Meta(ge=0, le=4)]


class SpellTowerSettings(WordSettings, frozen=True, kw_only=True):
    columns: Annotated[int, Meta(ge=4, le=12, description="Columns in a generated tower.")] = 9
    rows: Annotated[int, Meta(ge=4, le=15, description="Rows in a generated tower.")] = 13
    shortest_word: Annotated[
        int, Meta(ge=SHORTEST_WORD, le=6, description="The fewest letters in a word.")
    ] = SHORTEST_WORD
    letter_values: Annotated[
        dict[_Letter, Annotated[int, Meta(ge=0, le=99)]],
        Meta(description="Points for these letters, in place of their usual values."),
    ] = field(default_factory=dict)
    letter_weights: Annotated[
        dict[_Letter, Annotated[float, Meta(ge=0, le=100)]],
        Meta(description="How often the generator uses these letters: 0 is never, and 1 as usual."),
    ] = field(default_factory=dict)
    stars: Annotated[int, Meta(ge=0, le=20, description="Star tiles in a generated tower.")] = 3
    blank_percent: Annotated[
        int, Meta(ge=0, le=30, description="Blanks in a generated tower, out of 100 tiles.")
    ] = 10
    rare_tiles: Annotated[
        _RareTiles | Annotated[tuple[_RareTiles, ...], Meta(min_length=1, max_length=10)],
        Meta(description="J, Q, X and Z tiles in a generated tower, or a list to choose from."),
    ] = (2, 3, 4)
    numbered_tiles: Annotated[
        int, Meta(ge=0, le=12, description="Tiles in a generated tower that need a longer word.")
    ] = 0

    @property
    def values(self) -> dict[str, int]:
        """Of every capital letter."""
        return VALUES | {letter.upper(): value for letter, value in self.letter_values.items()}

    @property
    def weights(self) -> dict[str, float]:
        """Of the capital letters that have one."""
        return {letter.upper(): weight for letter, weight in self.letter_weights.items()}
