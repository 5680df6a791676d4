"""Finding words, climbing the ranks and asking for hints."""

from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta, Struct

from .._protocol import IllegalMoveError
from .binding import can_make
from .puzzle import Puzzle
from .wire import Hint, Result

LIST_BONUS = 500
HINT_LETTERS = 2
HINT_COST = 10
# Ranks 1 to 3 take that many quarters of the list's points. The last takes every word on the list.
SOLVING_RANK, ENERGETIC, TOP_RANK = 1, 2, 4


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """A word, as `{"word": "apple"}`, or `{"hint": true}`, or `{"done": true}` to finish."""

    word: Annotated[str, Meta(max_length=100)] | None = None
    hint: bool = False
    done: bool = False

    def __post_init__(self) -> None:
        if (self.word is not None) + self.hint + self.done != 1:
            raise ValueError('A move is one of {"word": "apple"}, {"hint": true} or {"done": true}')


def worth(word: str) -> int:
    return len(word) ** 2


def rank_points(puzzle: Puzzle) -> list[int]:
    """What each rank below the top one takes, rounded up."""
    total = sum(map(worth, puzzle.listed))
    return [-(-total * rank // TOP_RANK) for rank in range(1, TOP_RANK)]


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    found: tuple[str, ...] = ()
    hinted: tuple[str, ...] = ()
    energetic_seconds: float | None = None
    done: bool = False

    @property
    def missing(self) -> list[str]:
        found = set(self.found)
        return [word for word in self.puzzle.listed if word not in found]

    @property
    def bonus(self) -> int:
        return 0 if self.missing else LIST_BONUS

    @property
    def word_points(self) -> int:
        """Ranks follow these, so that a hint never takes one away."""
        return sum(map(worth, self.found))

    @property
    def points(self) -> int:
        return max(0, self.word_points + self.bonus - HINT_COST * len(self.hinted))

    @property
    def rank(self) -> int:
        if not self.missing:
            return TOP_RANK
        points = self.word_points
        return sum(points >= needed for needed in rank_points(self.puzzle))


def hint_for(word: str) -> Hint:
    return {"start": word[:HINT_LETTERS], "length": len(word)}


def apply(state: State, move: Move, seconds: float) -> tuple[State, Result]:
    if move.done:
        return replace(state, done=True), {"done": True}
    if move.word is None:
        word = _word_to_hint(state)
        return replace(state, hinted=(*state.hinted, word)), {"hint": hint_for(word)}
    word = move.word.strip().lower()
    _check(state, word)
    after = replace(state, found=(*state.found, word))
    if state.rank < ENERGETIC <= after.rank:
        after = replace(after, energetic_seconds=seconds)
    result: Result = {"word": word, "points": worth(word), "extra": word not in state.puzzle.listed}
    if after.rank > state.rank:
        result["newRank"] = after.rank
    return after, result


def _check(state: State, word: str) -> None:
    puzzle, shortest = state.puzzle, state.puzzle.settings.shortest_word
    if len(word) < shortest:
        raise IllegalMoveError("too-short", f"A word needs at least {shortest} letters.")
    if not can_make(puzzle.strand, word):
        message = f"The letters cannot make {word.upper()!r} from left to right."
        raise IllegalMoveError("out-of-order", message)
    if word in puzzle.rows:
        raise IllegalMoveError("given", "The puzzle's own two words do not count.")
    if word in state.found:
        raise IllegalMoveError("repeat", f"{word.upper()} has been found already.")
    if word not in puzzle.words:
        message = f"{word.upper()} is not in the dictionary."
        raise IllegalMoveError("not-a-word", message, unknown_word=word)


def _word_to_hint(state: State) -> str:
    """The shortest that is left, unless its hint would look like one that is showing."""
    if not state.puzzle.settings.hints:
        raise IllegalMoveError("no-hints", "This puzzle has no hints.")
    showing = [hint_for(word) for word in state.hinted if word not in state.found]
    unhinted = [word for word in state.missing if word not in state.hinted]
    if not unhinted:
        raise IllegalMoveError("no-hint", "No word on the list is left to hint at.")
    return min(unhinted, key=lambda word: hint_for(word) in showing)
