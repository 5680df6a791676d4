"""Moves, and what each does to a game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal

import msgspec

from .._protocol import IllegalMoveError
from .._schemas import LIST, TEXT, TRUE, one_of
from .board import (
    EMPTY,
    LONGEST,
    PLAYER,
    SHORTEST,
    Placement,
    State,
    Turn,
    is_open,
    neighbours,
    with_letter,
)
from .languages import folded
from .wire import Result

_MOST_UNKNOWN_WORDS = 100

_Coordinate = Annotated[int, msgspec.Meta(ge=-100, le=100)]
_Text = Annotated[str, msgspec.Meta(max_length=100)]
Cell = tuple[_Coordinate, _Coordinate]


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `letter` for a `cell`, with its word's `path` or with a `bonus`. Or else `pass`."""

    cell: Cell | None = None
    letter: _Text | None = None
    path: Annotated[tuple[Cell, ...], msgspec.Meta(max_length=100)] | None = None
    bonus: Literal["add", "change"] | None = None
    passes: bool = msgspec.field(default=False, name="pass")
    # A refused move is not stored, so the words that were refused come with a later one.
    tried: Annotated[tuple[_Text, ...], msgspec.Meta(max_length=100)] = ()

    def __post_init__(self) -> None:
        kinds = (self.path is not None) + (self.bonus is not None) + self.passes
        if kinds != 1 or {self.cell is None, self.letter is None} != {self.passes}:
            raise ValueError("Give a cell and a letter with a path or a bonus, or else pass")


_PLACED = {"cell": LIST, "letter": TEXT}
KINDS_OF_MOVE = one_of(_PLACED | {"path": LIST}, _PLACED | {"bonus": TEXT}, {"pass": TRUE})


def apply(state: State, move: Move) -> tuple[State, Result]:
    if state.over:
        raise IllegalMoveError("finished", "The game is over.")
    state = _with_unknown_words(state, move.tried)
    if move.cell is None or move.letter is None:
        return after(state, None), {}
    cell, letter = _index(state, move.cell, "bad-cell"), _letter(state, move.letter)
    if move.bonus:
        return _after_bonus(state, move.bonus, cell, letter), {}
    placement = _placement(state, cell, letter, move.path or ())
    state = after(state, placement)
    return state, {"word": placement.word, "points": state.turns[-1].points}


def after(state: State, placement: Placement | None) -> State:
    """The state after a turn that is known to be legal. None is a pass."""
    if placement is None:
        return replace(state, turns=(*state.turns, Turn(state.seat)))
    turn = Turn(state.seat, placement, state.puzzle.language.points(placement.word))
    board = with_letter(state.board, placement.cell, placement.letter)
    return replace(state, board=board, turns=(*state.turns, turn))


def _index(state: State, cell: Cell, code: str) -> int:
    (row, column), size = cell, state.puzzle.size
    if not (0 <= row < size and 0 <= column < size):
        raise IllegalMoveError(code, f"Rows and columns run from 0 to {size - 1}: {list(cell)}.")
    return row * size + column


def _letter(state: State, typed: str) -> str:
    letter, language = folded(typed), state.puzzle.language
    if letter not in language.values:
        raise IllegalMoveError("bad-letter", f"Give one letter of {language.alphabet.upper()}.")
    return letter


def _require_open(state: State, cell: int) -> None:
    if not is_open(state.board, state.puzzle.size, cell):
        raise IllegalMoveError("bad-cell", "A new letter goes in an empty cell beside a letter.")


def _placement(state: State, cell: int, letter: str, traced: Sequence[Cell]) -> Placement:
    _require_open(state, cell)
    path = tuple(_index(state, step, "bad-path") for step in traced)
    board, beside = with_letter(state.board, cell, letter), neighbours(state.puzzle.size)
    word = "".join(board[step] for step in path)
    if EMPTY in word or any(step not in beside[last] for last, step in pairwise(path)):
        raise IllegalMoveError("bad-path", "A word steps from letter to letter, never diagonally.")
    if len(set(path)) < len(path):
        raise IllegalMoveError("bad-path", "A word uses each cell once.")
    if cell not in path:
        raise IllegalMoveError("bad-path", "The word must use the new letter.")
    if len(word) > LONGEST:
        raise IllegalMoveError("bad-path", f"A word has at most {LONGEST} letters.")
    if len(word) < (shortest := state.puzzle.settings.shortest_word):
        raise IllegalMoveError("too-short", f"A word has at least {shortest} letters.")
    if word in state.played:
        raise IllegalMoveError("repeat", f"{word.upper()} has already been played.")
    if word not in state.puzzle.words:
        message = f"{word.upper()} is not in the list of nouns."
        raise IllegalMoveError("not-a-word", message, unknown_word=word)
    return Placement(word, cell, path)


def _after_bonus(state: State, bonus: str, cell: int, letter: str) -> State:
    if not state.puzzle.settings.hints:
        raise IllegalMoveError("no-hints", "This puzzle has no bonuses.")
    if bonus not in state.bonuses(state.seat):
        raise IllegalMoveError("bonus-used", f"You have already used the bonus {bonus!r}.")
    if bonus == "add":
        _require_open(state, cell)
        if state.board.count(EMPTY) == 1:
            raise IllegalMoveError("bad-cell", "A bonus cannot fill the last empty cell.")
    elif state.board[cell] == EMPTY:
        raise IllegalMoveError("bad-cell", "That cell has no letter to change.")
    elif state.board[cell] == letter:
        raise IllegalMoveError("bad-letter", f"That cell already holds {letter.upper()}.")
    board = with_letter(state.board, cell, letter)
    return replace(state, board=board, spent=(*state.spent, (state.seat, bonus)))


def _with_unknown_words(state: State, tried: Sequence[str]) -> State:
    if state.seat != PLAYER:
        return state
    puzzle = state.puzzle
    unknown = (
        word
        for word in map(folded, tried)
        if SHORTEST <= len(word) <= LONGEST
        and puzzle.language.spells(word)
        and word not in puzzle.words
    )
    merged = tuple(dict.fromkeys((*state.unknown_words, *unknown)))
    return replace(state, unknown_words=merged[:_MOST_UNKNOWN_WORDS])
