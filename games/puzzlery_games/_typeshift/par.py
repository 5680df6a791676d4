"""Par: the fewest words that use every tile."""

from collections.abc import Iterable

from .board import Board

# Counted in words tried, not seconds, so that every server comes to the same verdict.
MAX_STEPS = 200_000


class SearchTooLongError(Exception):
    pass


def fewest_words(board: Board, words: Iterable[str], enough: int) -> int:
    """Exact, given that some `enough` of the words are known to cover the board.

    A word uses one tile of the tallest column, so a cover of that height needs no search.
    """
    if enough == board.height:
        return enough
    search = _Search(board, words)
    counts = range(board.height, enough)
    return next((count for count in counts if search.covers(board.all_tiles, count)), enough)


class _Search:
    def __init__(self, board: Board, words: Iterable[str]) -> None:
        covers = [board.tiles_of(word) for word in sorted(words)]
        tiles = (1 << place for place in range(board.size))
        through = ((tile, [cover for cover in covers if cover & tile]) for tile in tiles)
        self._rarest_first = sorted(through, key=lambda pair: len(pair[1]))
        self._columns = [board.tiles_in(column) for column in range(board.width)]
        self._too_few: dict[int, int] = {}
        self._steps = 0

    def covers(self, unused: int, count: int) -> bool:
        if not unused:
            return True
        if self._too_few.get(unused, 0) >= count:
            return False
        if any((unused & column).bit_count() > count for column in self._columns):
            return False
        choices = next(covers for tile, covers in self._rarest_first if tile & unused)
        self._steps += len(choices)
        if self._steps > MAX_STEPS:
            raise SearchTooLongError
        remainders = sorted({unused & ~cover for cover in choices}, key=int.bit_count)
        if any(self.covers(remainder, count - 1) for remainder in remainders):
            return True
        self._too_few[unused] = count
        return False
