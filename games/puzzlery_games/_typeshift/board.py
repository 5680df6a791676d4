"""Columns of letters. None repeats a letter, so a word names its tiles."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Board:
    """A set of tiles is an integer, with a bit for each tile, column after column."""

    columns: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return max(map(len, self.columns))

    @property
    def size(self) -> int:
        return sum(map(len, self.columns))

    @property
    def all_tiles(self) -> int:
        return (1 << self.size) - 1

    def spells(self, word: str) -> bool:
        return len(word) == self.width and all(map(str.__contains__, self.columns, word))

    def rows_of(self, word: str) -> tuple[int, ...]:
        return tuple(map(str.index, self.columns, word))

    def tile(self, column: int, row: int) -> int:
        return 1 << (sum(map(len, self.columns[:column])) + row)

    def tiles_in(self, column: int) -> int:
        return self.tile(column + 1, 0) - self.tile(column, 0)

    def tiles_of(self, word: str) -> int:
        tiles = before = 0
        for letters, letter in zip(self.columns, word, strict=False):
            tiles |= 1 << (before + letters.index(letter))
            before += len(letters)
        return tiles

    def marked(self, tiles: int) -> list[list[bool]]:
        return [
            [bool(tiles & self.tile(column, row)) for row in range(len(letters))]
            for column, letters in enumerate(self.columns)
        ]

    def lines(self, rows: Iterable[int]) -> dict[int, str]:
        """What shows with these rows in the centre, keyed by how far below the centre it is."""
        placed = list(zip(self.columns, rows, strict=True))
        highest = max(row for _, row in placed)
        lowest = max(len(letters) - row for letters, row in placed)
        return {
            below: "".join(
                letters[row + below] if 0 <= row + below < len(letters) else " "
                for letters, row in placed
            )
            for below in range(-highest, lowest)
        }
