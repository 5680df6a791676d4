"""Finding words and asking for hints."""

from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta, Struct

from .._protocol import IllegalMoveError
from .body import Puzzle
from .wire import Result

MAX_SLIDES = 10_000
MAX_DISTANCE = 100_000


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """A word with one letter from each column, as `{"word": "crane"}`, or `{"hint": true}`."""

    word: Annotated[str, Meta(max_length=100)] | None = None
    hint: bool = False
    # The columns only came to rest on this row: the player never claimed it as a word.
    resting: bool = False
    # What the page counted since the last accepted move.
    slides: Annotated[int, Meta(ge=0, le=MAX_SLIDES)] | None = None
    distance: Annotated[int, Meta(ge=0, le=MAX_DISTANCE)] | None = None

    def __post_init__(self) -> None:
        if self.hint == (self.word is not None):
            raise ValueError('A move is either {"word": "crane"} or {"hint": true}')


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    found: tuple[str, ...] = ()
    used: int = 0
    hinted_word: str = ""
    hinted_letters: int = 0
    hints: int = 0
    slides: int = 0
    distance: int = 0

    @property
    def solved(self) -> bool:
        return self.used == self.puzzle.board.all_tiles

    @property
    def hint(self) -> str:
        return self.hinted_word[: self.hinted_letters]

    def new_tiles(self, word: str) -> int:
        return (self.puzzle.board.tiles_of(word) & ~self.used).bit_count()


def apply(state: State, move: Move) -> tuple[State, Result]:
    if move.word is None:
        after = _travel(_give_hint(state), move, [])
        return after, {"hint": after.hint}
    word, puzzle = move.word.lower(), state.puzzle
    _check(state, word, resting=move.resting)
    before = puzzle.board.rows_of(state.found[-1]) if state.found else puzzle.start
    gaps = [abs(new - old) for new, old in zip(puzzle.board.rows_of(word), before, strict=True)]
    result: Result = {"word": word, "core": word in puzzle.core, "newTiles": state.new_tiles(word)}
    return _travel(_find(state, word), move, gaps), result


def _check(state: State, word: str, *, resting: bool) -> None:
    board = state.puzzle.board
    if len(word) != board.width:
        raise IllegalMoveError("length", f"A word here has {board.width} letters, not {len(word)}.")
    if not board.spells(word):
        raise IllegalMoveError("not-on-board", f"The columns cannot spell {word.upper()!r}.")
    if state.puzzle.settings.core_only and word not in state.puzzle.core:
        raise IllegalMoveError("not-core", f"Only core words count, and {word.upper()} is not one.")
    if word not in state.puzzle.words:
        message = f"{word.upper()} is not in the word list."
        raise IllegalMoveError("not-a-word", message, unknown_word=None if resting else word)
    if word in state.found:
        raise IllegalMoveError("repeat", f"{word.upper()} has been found already.")


def _find(state: State, word: str) -> State:
    used = state.used | state.puzzle.board.tiles_of(word)
    state = replace(state, found=(*state.found, word), used=used)
    if state.hinted_word and not state.new_tiles(state.hinted_word):
        return replace(state, hinted_word="", hinted_letters=0)
    return state


def _give_hint(state: State) -> State:
    if not state.puzzle.settings.hints:
        raise IllegalMoveError("no-hints", "This puzzle has no hints.")
    # The core words cover the board, so the most useful of them is never one already found.
    word = state.hinted_word or max(state.puzzle.core, key=state.new_tiles)
    if state.solved or state.hint == word:
        raise IllegalMoveError("no-hint", "There is no letter left to reveal.")
    return replace(
        state, hinted_word=word, hinted_letters=state.hinted_letters + 1, hints=state.hints + 1
    )


def _travel(state: State, move: Move, gaps: list[int]) -> State:
    """`gaps` is how far each column had to slide, at the least."""
    slides = sum(gap > 0 for gap in gaps) if move.slides is None else move.slides
    distance = sum(gaps) if move.distance is None else move.distance
    return replace(state, slides=state.slides + slides, distance=state.distance + distance)
