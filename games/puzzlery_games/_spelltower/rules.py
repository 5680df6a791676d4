"""A play, word by word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .._protocol import IllegalMoveError
from .._words import WordList
from .search import paths
from .tower import BLANK, SHORTEST_WORD, Cell, Tile, Tower, cleared_by, fallen, score, touching

FULL_CLEAR_BONUS = 1_000


@dataclass(frozen=True, slots=True)
class Puzzle:
    width: int
    height: int
    tower: Tower
    words: WordList = field(compare=False)
    values: Mapping[str, int]
    shortest_word: int = SHORTEST_WORD
    proof: tuple[tuple[Cell, ...], ...] = ()
    par: int | None = None
    """What the proof scores, with the bonus."""


@dataclass(frozen=True, slots=True)
class Found:
    word: str
    tiles: tuple[Tile, ...]
    points: int
    cleared: tuple[Cell, ...]
    seconds: float


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    tower: Tower
    found: tuple[Found, ...] = ()
    ended_at: float | None = None

    @property
    def points(self) -> int:
        return sum(each.points for each in self.found) + (0 if self.tower else FULL_CLEAR_BONUS)


def solution(puzzle: Puzzle) -> list[list[list[int]]]:
    """Paths that clear the tower when played in turn. Empty for a puzzle with no proof."""
    return [[list(cell) for cell in path] for path in puzzle.proof]


def play(state: State, path: Sequence[Cell], seconds: float) -> State:
    _check_length(len(path), state.puzzle.shortest_word)
    word = spelled(state.tower, path)
    tiles = tuple(state.tower[cell] for cell in path)
    if (minimum := max(tile.minimum for tile in tiles)) > len(word):
        raise IllegalMoveError(
            "minimum", f"A tile in {word.upper()} needs a word of at least {minimum} letters."
        )
    if word not in state.puzzle.words:
        raise IllegalMoveError(
            "not-a-word", f"{word.upper()} is not in the word list.", unknown_word=word
        )
    if any(each.word == word for each in state.found):
        raise IllegalMoveError("repeat", f"{word.upper()} has already been played.")
    cleared = cleared_by(state.tower, path)
    found = Found(
        word, tiles, score(state.tower, path, state.puzzle.values), tuple(sorted(cleared)), seconds
    )
    tower = fallen(state.tower, cleared, state.puzzle.height)
    return replace(
        state, tower=tower, found=(*state.found, found), ended_at=None if tower else seconds
    )


def spelled(tower: Tower, path: Sequence[Cell]) -> str:
    for place, cell in enumerate(path):
        if cell not in tower or tower[cell].letter == BLANK:
            fault = "holds no letter"
        elif cell in path[:place]:
            fault = "is used twice"
        elif place and cell not in touching(path[place - 1]):
            fault = "does not touch the tile before it"
        else:
            continue
        raise IllegalMoveError("bad-path", f"Row {cell[0]}, column {cell[1]} {fault}.")
    return "".join(tower[cell].letter for cell in path).lower()


def best_path(state: State, word: str) -> tuple[Cell, ...]:
    """The highest-scoring, and of equals the first in reading order."""
    tower, values = state.tower, state.puzzle.values
    _check_length(len(word), state.puzzle.shortest_word)
    if not (word.isascii() and word.isalpha()):
        raise IllegalMoveError("bad-path", "A word may hold only letters A to Z.")
    usable = {cell: tile for cell, tile in tower.items() if tile.minimum <= len(word)}
    best = max(
        paths(usable, word.upper()), key=lambda path: score(tower, path, values), default=None
    )
    # A path through a numbered tile lets `play` name the real obstacle.
    if path := best or next(paths(tower, word.upper()), None):
        return path
    raise IllegalMoveError("bad-path", f"No touching tiles spell {word.upper()}.")


def _check_length(length: int, shortest: int) -> None:
    if length < shortest:
        raise IllegalMoveError("too-short", f"A word has at least {shortest} letters.")
