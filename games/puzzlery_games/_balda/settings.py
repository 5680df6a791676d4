"""What designers can change about Balda."""

from typing import Annotated, Literal

from msgspec import Meta, field

from .._settings import WordSettings
from .languages import Scoring

WIDTHS = range(4, 10)

_Letter = Annotated[str, Meta(pattern="^[A-Za-zА-Яа-я]$", max_length=1, title="letter")]


class BaldaSettings(WordSettings, frozen=True, kw_only=True):
    size: Annotated[
        Annotated[int, Meta(ge=WIDTHS[0], le=WIDTHS[-1])] | None,
        Meta(description="Cells along a generated board's side, whatever was chosen."),
    ] = None
    language: Annotated[
        Literal["en", "ru"] | None,
        Meta(description="The language of a generated puzzle, whatever was chosen."),
    ] = None
    level: Annotated[
        Annotated[int, Meta(ge=1, le=4)] | None,
        Meta(description="The computer's level, from 1 (easy) to 4 (ultra), whatever was chosen."),
    ] = None
    scoring: Annotated[
        Scoring,
        Meta(description="A word scores its letters' values, its length, or the two multiplied."),
    ] = "values-times-length"
    letter_values: Annotated[
        dict[_Letter, Annotated[int, Meta(ge=0, le=99)]],
        Meta(description="Points for these letters, in place of their usual values."),
    ] = field(default_factory=dict)
    shortest_word: Annotated[int, Meta(ge=3, le=5, description="The fewest letters in a word.")] = 3
    hints: Annotated[bool, Meta(description="Whether the players have their two bonuses.")] = True
