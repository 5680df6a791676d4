"""What designers can change about the crossword."""

from typing import Annotated

from msgspec import Meta

from .._settings import Hints, WordSettings


class CrosswordSettings(WordSettings, frozen=True, kw_only=True):
    size: Annotated[int, Meta(ge=4, le=9, description="Cells along a generated grid's side.")] = 5
    hints: Hints = True
    hints_held: Annotated[
        int, Meta(ge=1, le=100, description="The most hints that a player can hold at once.")
    ] = 3
    hint_seconds: Annotated[
        int, Meta(ge=0, le=3_600, description="Seconds to regain one hint. 0 lifts the wait.")
    ] = 30
    checks: Annotated[bool, Meta(description="Whether the player may check letters.")] = True
    reveals: Annotated[bool, Meta(description="Whether the player may reveal letters.")] = True
    downs_only: Annotated[
        bool, Meta(description="Hides each Across clue whose every cell is in a Down entry.")
    ] = False
    hints_only: Annotated[
        bool, Meta(description="Hides every clue, and gives hints with no wait.")
    ] = False

    def __post_init__(self) -> None:
        if self.hints_only and not self.hints:
            raise ValueError("hintsOnly needs hints, or the player would have nothing to go on.")

    @property
    def wait(self) -> int:
        return 0 if self.hints_only else self.hint_seconds
