"""A play, word by word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._towers.tower import SHORTEST_WORD, Cell, Tile, Tower, cleared_by, fallen
from .._towers.tracing import path_of, traced
from .._words import WordList
from .scoring import score, score_of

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
    puzzle, played = state.puzzle, [each.word for each in state.found]
    word = traced(state.tower, path, puzzle.words, puzzle.shortest_word, played)
    tiles = tuple(state.tower[cell] for cell in path)
    cleared = cleared_by(state.tower, path)
    points = score_of(state.tower, path, cleared, puzzle.values)
    found = Found(word, tiles, points, tuple(sorted(cleared)), seconds)
    tower = fallen(state.tower, cleared, puzzle.height)
    return State(puzzle, tower, (*state.found, found), ended_at=None if tower else seconds)


def best_path(state: State, word: str) -> tuple[Cell, ...]:
    """The highest-scoring."""
    tower, puzzle = state.tower, state.puzzle
    return path_of(
        tower, word, puzzle.shortest_word, lambda path: score(tower, path, puzzle.values)
    )
