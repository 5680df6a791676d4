"""Pieces, the frame that they turn in, and the search for ways to cover it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]
"""A row and a column, from 0 at the top left. Outside the frame, either may be negative."""

QUARTERS = 4
MOST_SEARCH_STEPS = 5_000


class TooTangledError(Exception):
    """The search gave up before it had tried everything."""


class Piece(NamedTuple):
    pivot: Cell
    cells: frozenset[Cell]

    def turned(self, quarters: int) -> "Piece":
        """Clockwise about its pivot, or anticlockwise for a negative number."""
        top, left = self.pivot
        cells = self.cells
        for _ in range(quarters % QUARTERS):
            cells = frozenset((top + column - left, left - row + top) for row, column in cells)
        return Piece(self.pivot, cells)

    @property
    def is_symmetric(self) -> bool:
        """If so, it has fewer than four different positions."""
        return self.turned(2) == self


class Frame(NamedTuple):
    rows: int
    columns: int

    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    def holds(self, cells: Collection[Cell], margin: int = 0) -> bool:
        return all(
            -margin <= row < self.rows + margin and -margin <= column < self.columns + margin
            for row, column in cells
        )

    def mask(self, cells: Collection[Cell]) -> int:
        """One bit for each of these cells, which must be inside the frame."""
        return sum(1 << row * self.columns + column for row, column in cells)


@dataclass(frozen=True, slots=True)
class Puzzle:
    frame: Frame
    pieces: tuple[Piece, ...]
    """As they lie at the start, in the reading order of their pivots."""
    needed: tuple[int, ...]
    """The turns that take each piece to its place in the only solution, from 0 to 3."""
    colours: tuple[int, ...]

    @property
    def par(self) -> int:
        """The fewest turns, since a turn moves one piece, and each piece has one right position."""
        return sum(self.needed)


def beside(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def positions(frame: Frame, pieces: Sequence[Piece]) -> list[dict[int, Piece]]:
    """Where each piece stays in the frame and covers no other pivot, by the turns to get there."""
    pivots = {piece.pivot for piece in pieces}
    return [
        {
            quarters: there
            for quarters, there in enumerate(map(piece.turned, range(QUARTERS)))
            if frame.holds(there.cells) and len(there.cells & pivots) == 1
        }
        for piece in pieces
    ]


def solutions(frame: Frame, pieces: Sequence[Piece]) -> Iterator[tuple[int, ...]]:
    """Every way to cover the frame, as the turns of each piece. Raises TooTangledError.

    The pieces have as many cells as the frame, so they cover it exactly when none overlap.
    """
    choices = {
        index: [(quarters, frame.mask(there.cells)) for quarters, there in fitting.items()]
        for index, fitting in enumerate(positions(frame, pieces))
    }
    stack: list[tuple[dict[int, int], dict[int, list[tuple[int, int]]]]] = [({}, choices)]
    for _ in range(MOST_SEARCH_STEPS):
        if not stack:
            return
        placed, left = stack.pop()
        if not left:
            yield tuple(placed[index] for index in range(len(pieces)))
            continue
        tightest = min(left, key=lambda index: len(left[index]))
        for quarters, taken in left[tightest]:
            rest = {
                index: [choice for choice in each if not choice[1] & taken]
                for index, each in left.items()
                if index != tightest
            }
            stack.append(({**placed, tightest: quarters}, rest))
    raise TooTangledError


def rival_solution(frame: Frame, solved: Sequence[Piece]) -> tuple[int, ...] | None:
    """Another way to cover the frame that these pieces cover now. Raises TooTangledError."""
    return next(filter(any, solutions(frame, solved)), None)
