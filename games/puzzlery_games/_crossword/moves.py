"""What a player can send, and what comes back."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from .limits import MAX_CELLS, MAX_REBUS_LENGTH, MAX_SIDE
from .markup import Text

_Index = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]
_Letter = tuple[_Index, _Index, Annotated[str, Meta(max_length=MAX_REBUS_LENGTH)]]
_SOME = Meta(min_length=1, max_length=MAX_CELLS)

Cells = Annotated[tuple[tuple[_Index, _Index], ...], _SOME] | Literal["grid"]


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """Exactly one of `letters`, `hint`, `check` and `reveal`."""

    letters: Annotated[
        Annotated[tuple[_Letter, ...], _SOME] | None,
        Meta(description='Each is [row, column, text], in the order typed. "" clears a cell.'),
    ] = None
    pencil: Annotated[bool, Meta(description="The letters are marked as guesses.")] = False
    hint: Annotated[
        Annotated[str, Meta(max_length=8)] | None, Meta(description="A clue's id, such as A1.")
    ] = None
    check: Annotated[Cells | None, Meta(description="The cells to check, or `grid`.")] = None
    reveal: Annotated[Cells | None, Meta(description="The cells to reveal, or `grid`.")] = None

    def __post_init__(self) -> None:
        if [self.letters, self.hint, self.check, self.reveal].count(None) != 3:
            example = '{"letters": [[0, 0, "A"]]}'
            raise ValueError(f"A move has one of letters, hint, check and reveal, as in {example}")


class Result(Struct, frozen=True, omit_defaults=True):
    full: Annotated[bool, Meta(description="Every cell has a letter.")]
    solved: bool
    hint: Annotated[Text | None, Meta(description="After a hint, its text.")] = None
    wrong: Annotated[
        tuple[tuple[int, int], ...] | None, Meta(description="After a check, the wrong cells.")
    ] = None
