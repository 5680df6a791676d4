"""What designers can change about Typeshift."""

from typing import Annotated

from msgspec import Meta

from .._settings import Hints, WordSettings

WIDTHS = range(3, 10)

_Columns = Annotated[int, Meta(ge=WIDTHS[0], le=WIDTHS[-1])]
_CoreWords = Annotated[int, Meta(ge=2, le=12)]


class TypeshiftSettings(WordSettings, frozen=True, kw_only=True):
    columns: Annotated[
        _Columns | Annotated[tuple[_Columns, ...], Meta(min_length=1, max_length=10)],
        Meta(description="Columns in a generated puzzle, or a list to choose from."),
    ] = (5, 6, 7)
    core_words: Annotated[
        _CoreWords | Annotated[tuple[_CoreWords, ...], Meta(min_length=1, max_length=10)],
        Meta(
            description="The words that a generated puzzle is built from, or a list to choose "
            "from. The tallest column has as many tiles."
        ),
    ] = (4, 5)
    shortest_column: Annotated[
        int, Meta(ge=1, le=10, description="The fewest tiles in a generated column that slides.")
    ] = 2
    locked_ends: Annotated[
        bool, Meta(description="The generator gives the first and last columns one tile each.")
    ] = False
    core_only: Annotated[bool, Meta(description="Only the core words count.")] = False
    hints: Hints = True
