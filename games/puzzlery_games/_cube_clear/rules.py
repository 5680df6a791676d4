"""A play: words are played and taken back, and the best attempt counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .._protocol import IllegalMoveError
from .._towers.body import Step
from .._towers.tower import Cell, Tower, cleared_by, fallen, touching
from .._towers.tracing import path_of, traced
from .._words import WordList

LEFTOVER_COST = 10
MOST_TRIES = 2_000
# Up to this many cubes, trying every path for a word takes a few milliseconds at most.
_FEW_CUBES = 7


@dataclass(frozen=True, slots=True)
class Puzzle:
    width: int
    height: int
    tower: Tower
    words: WordList = field(compare=False)
    shortest_word: int
    proof: tuple[Step, ...]

    @property
    def par(self) -> int | None:
        return len(self.proof) or None


@dataclass(frozen=True, slots=True)
class Found:
    word: str
    cleared: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Attempt:
    """Some words from the full board, and the cubes that they leave."""

    tower: Tower
    found: tuple[Found, ...] = ()
    before: "Attempt | None" = None

    @property
    def words(self) -> list[str]:
        return [each.word for each in self.found]

    @property
    def score(self) -> int:
        """Lower is better."""
        return LEFTOVER_COST * len(self.tower) + len(self.found)


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    attempt: Attempt
    best: Attempt
    tries: int = 0
    """Words played, with those that were taken back."""
    undos: int = 0
    ended_at: float | None = None


def play(state: State, path: Sequence[Cell], seconds: float) -> State:
    if state.tries >= MOST_TRIES:
        raise IllegalMoveError(
            "too-many",
            f"A play has at most {MOST_TRIES:,} words. Finish to keep your best.",
        )
    puzzle, before = state.puzzle, state.attempt
    word = traced(before.tower, path, puzzle.words, puzzle.shortest_word, before.words)
    cleared = cleared_by(before.tower, path)
    found = (*before.found, Found(word, tuple(sorted(cleared))))
    attempt = Attempt(fallen(before.tower, cleared, puzzle.height), found, before)
    # An empty board ends the play, so it counts even in the rare case that its score is worse.
    is_best = attempt.score <= state.best.score or not attempt.tower
    return replace(
        state,
        attempt=attempt,
        best=attempt if is_best else state.best,
        tries=state.tries + 1,
        ended_at=None if attempt.tower else seconds,
    )


def best_path(state: State, word: str) -> tuple[Cell, ...]:
    """The one that clears the most cubes."""
    tower = state.attempt.tower
    return path_of(
        tower, word, state.puzzle.shortest_word, lambda path: len(cleared_by(tower, path))
    )


def take_back(state: State, *, everything: bool) -> State:
    if state.attempt.before is None:
        raise IllegalMoveError("nothing-to-undo", "There is no word to take back.")
    attempt = Attempt(state.puzzle.tower) if everything else state.attempt.before
    return replace(state, attempt=attempt, undos=state.undos + 1)


def finish(state: State, seconds: float) -> State:
    return replace(state, attempt=state.best, ended_at=seconds)


def is_stuck(state: State) -> bool:
    """Whether a few cubes are left, and they spell no word."""
    puzzle, tower, played = state.puzzle, state.attempt.tower, state.attempt.words
    if not 0 < len(tower) <= _FEW_CUBES:
        return False

    def leads_to_word(path: tuple[Cell, ...], letters: str) -> bool:
        word = letters + tower[path[-1]].letter.lower()
        if len(word) >= puzzle.shortest_word and word in puzzle.words and word not in played:
            return True
        onward = (cell for cell in touching(path[-1]) if cell in tower and cell not in path)
        return any(leads_to_word((*path, cell), word) for cell in onward)

    return not any(leads_to_word((cell,), "") for cell in tower)
