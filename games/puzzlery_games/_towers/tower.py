"""Tiles: which of them a word clears, and how the rest fall."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeVar

BLANK, EMPTY = "_", "."
RARE = frozenset("JQXZ")
SHORTEST_WORD = 3
LONG_WORD = 5


class Tile(NamedTuple):
    letter: str
    """A capital, or BLANK."""
    star: bool = False
    minimum: int = 0


Cell = tuple[int, int]
"""Row and column, from 0 at the top left."""
Tower = Mapping[Cell, Tile]
T = TypeVar("T")


def touching(cell: Cell) -> list[Cell]:
    row, column = cell
    return [
        (row + down, column + across)
        for down in (-1, 0, 1)
        for across in (-1, 0, 1)
        if down or across
    ]


def touch(one: Cell, other: Cell) -> bool:
    return one != other and -1 <= one[0] - other[0] <= 1 and -1 <= one[1] - other[1] <= 1


def cleared_by(tower: Tower, path: Sequence[Cell]) -> set[Cell]:
    cleared, long = set(path), len(path) >= LONG_WORD
    for row, column in path:
        for cell in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if cell in tower and (long or tower[cell].letter == BLANK):
                cleared.add(cell)
        if tower[row, column].letter in RARE:
            cleared.update(cell for cell in tower if cell[0] == row)
    return cleared


def fallen(tiles: Mapping[Cell, T], cleared: Collection[Cell], height: int) -> dict[Cell, T]:
    after: dict[Cell, T] = {}
    tops: dict[int, int] = {}
    for cell in sorted(tiles, reverse=True):
        if cell not in cleared:
            column = cell[1]
            row = tops[column] = tops.get(column, height) - 1
            after[row, column] = tiles[cell]
    return after


def rows(tower: Tower, width: int, height: int) -> list[str]:
    marks = {
        cell: tile.letter.lower() if tile.star else tile.letter for cell, tile in tower.items()
    }
    return [
        "".join(marks.get((row, column), EMPTY) for column in range(width)) for row in range(height)
    ]


def minimums(tower: Tower) -> list[list[int]]:
    return sorted([*cell, tile.minimum] for cell, tile in tower.items() if tile.minimum)
