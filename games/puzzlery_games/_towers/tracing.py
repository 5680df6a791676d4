"""Which paths may be played."""

from collections.abc import Callable, Container, Sequence

from .._protocol import IllegalMoveError
from .search import paths
from .tower import BLANK, Cell, Tower, touch


def traced(
    tower: Tower, path: Sequence[Cell], words: Container[str], shortest: int, played: Container[str]
) -> str:
    """The word that a path plays. Raises IllegalMoveError."""
    _check_length(len(path), shortest)
    word = spelled(tower, path)
    if (minimum := max(tower[cell].minimum for cell in path)) > len(word):
        raise IllegalMoveError(
            "minimum", f"A tile in {word.upper()} needs a word of at least {minimum} letters."
        )
    if word not in words:
        raise IllegalMoveError(
            "not-a-word", f"{word.upper()} is not in the word list.", unknown_word=word
        )
    if word in played:
        raise IllegalMoveError("repeat", f"{word.upper()} has already been played.")
    return word


def spelled(tower: Tower, path: Sequence[Cell]) -> str:
    for place, cell in enumerate(path):
        if cell not in tower or tower[cell].letter == BLANK:
            fault = "holds no letter"
        elif cell in path[:place]:
            fault = "is used twice"
        elif place and not touch(cell, path[place - 1]):
            fault = "does not touch the tile before it"
        else:
            continue
        raise IllegalMoveError("bad-path", f"Row {cell[0]}, column {cell[1]} {fault}.")
    return "".join(tower[cell].letter for cell in path).lower()


def path_of(
    tower: Tower, word: str, shortest: int, worth: Callable[[Sequence[Cell]], int]
) -> tuple[Cell, ...]:
    """A typed word's path of the most `worth`, and of equals the first in reading order."""
    _check_length(len(word), shortest)
    if not (word.isascii() and word.isalpha()):
        raise IllegalMoveError("bad-path", "A word may hold only letters A to Z.")
    usable = {cell: tile for cell, tile in tower.items() if tile.minimum <= len(word)}
    best = max(paths(usable, word.upper()), key=worth, default=None)
    # A path through a numbered tile lets `traced` name the real obstacle.
    if path := best or next(paths(tower, word.upper()), None):
        return path
    raise IllegalMoveError("bad-path", f"No touching tiles spell {word.upper()}.")


def _check_length(length: int, shortest: int) -> None:
    if length < shortest:
        raise IllegalMoveError("too-short", f"A word has at least {shortest} letters.")
