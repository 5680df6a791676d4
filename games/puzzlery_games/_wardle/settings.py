"""What designers can change about Wardle."""

from typing import Annotated, Literal

from msgspec import Meta

from .._settings import Hints, WordSettings

LONGEST_WORD = 8
MOST_GUESSES = 12


class WardleSettings(WordSettings, frozen=True, kw_only=True):
    word_length: Annotated[int, Meta(ge=3, le=LONGEST_WORD, description="Letters in a word.")] = 5
    guesses: Annotated[int, Meta(ge=1, le=MOST_GUESSES, description="Guesses for each side.")] = 6
    hard_mode: Annotated[
        bool, Meta(description="Every guess must use the player's earlier greens and yellows.")
    ] = False
    computer: Annotated[bool, Meta(description="Whether the computer races the player.")] = True
    level: Annotated[
        Annotated[int, Meta(ge=1, le=3)] | None,
        Meta(description="The computer's level, from 1 (easy) to 3 (expert), whatever was chosen."),
    ] = None
    colours: Annotated[
        Literal["honest", "one-lie", "lie-each-row", "counted"],
        Meta(
            description="With one-lie, one tile in the player's first three rows has a wrong "
            "colour. With lie-each-row, one tile in every row has. With counted, a row shows how "
            "many tiles have each colour, but not which."
        ),
    ] = "honest"
    hints: Hints = True

    def __post_init__(self) -> None:
        if self.hard_mode and not self.is_honest:
            raise ValueError('hardMode needs colours that can be trusted: "colours": "honest"')

    @property
    def is_honest(self) -> bool:
        return self.colours == "honest"

    @property
    def lies(self) -> bool:
        return self.colours in {"one-lie", "lie-each-row"}
