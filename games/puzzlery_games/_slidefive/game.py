"""Slide the columns to spell guesses, and learn only how many letters of each are in place."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec

from .._columns import spelled
from .._deeds import words_deed
from .._protocol import Deed, Game, IllegalMoveError, Json, Order, Outcome
from .._words import WordList
from . import deeds, generator, scoring
from .board import Puzzle, correct, shuffled, without_row
from .body import read
from .settings import SlidefiveSettings
from .wire import Result, View

_RECALL = 0.7


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A guess, with one letter from each column, as `{"word": "crane"}`."""

    word: str


class State(msgspec.Struct, frozen=True):
    puzzle: Puzzle
    columns: tuple[str, ...]
    guesses: tuple[str, ...] = ()
    solved_at: float | None = None


class Slidefive(Game[Puzzle, State, Move]):
    move_type = Move
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    settings: SlidefiveSettings = SlidefiveSettings()

    def word_list(self, body: str) -> str:
        return generator.WORD_LIST

    def parse(self, body: str, words: WordList) -> Puzzle:
        width = self.settings.word_length
        columns, target = read(body, width, self.settings.column_height)
        listed = (*words.accepted(width), *self.settings.theme)
        guessable = frozenset([target, *spelled(columns, listed)])
        par = scoring.par(target, spelled(columns, words.common(width)))
        return Puzzle(columns, target, guessable, par)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        columns = [shuffled(column, random) for column in puzzle.columns]
        return State(puzzle, without_row(columns, len(columns[0]) // 2, puzzle.target))

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        word = _legal(state, move.word)
        count = correct(word, state.puzzle.target)
        solved_at = seconds if count == len(word) else None
        after = State(state.puzzle, state.columns, (*state.guesses, word), solved_at)
        return after, {"correct": count}

    def is_quick(self, puzzle: Puzzle) -> bool:
        return True

    def view(self, state: State) -> View:
        target = state.puzzle.target
        view: View = {
            "columns": [list(column) for column in state.columns],
            "guesses": [{"word": word, "correct": correct(word, target)} for word in state.guesses],
            "solved": state.solved_at is not None,
        }
        if state.solved_at is None:
            return view
        points = scoring.score(state.solved_at)
        return {**view, "score": points, "medal": scoring.medal(points)}

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        if state.solved_at is None:
            return None
        return deeds.outcome(state.puzzle, state.guesses, state.solved_at)

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return [Deed("moves", len(state.guesses)), words_deed(state.guesses)]

    def simulate(self, state: State, random: Random) -> Json:
        target = state.puzzle.target
        # A person keeps most of the counts in mind, but not all.
        heeded = [guess for guess in state.guesses if random.random() < _RECALL]
        fitting = [
            word
            for word in sorted(state.puzzle.guessable.difference(state.guesses))
            if all(correct(guess, word) == correct(guess, target) for guess in heeded)
        ]
        return {"word": random.choice(fitting)}

    def generate(self, order: Order) -> str:
        return generator.generate(order, self.settings)

    def targets(self, puzzle: Puzzle) -> Sequence[str]:
        return (puzzle.target,)

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        rows = (" .  . .", ".. ....", "#######", ". .. ..", "  .  . ")
        return [row[: len(puzzle.target)] for row in rows]


def _legal(state: State, typed: str) -> str:
    if state.solved_at is not None:
        raise IllegalMoveError("finished", "The target has already been found.")
    if len(typed) != (width := len(state.columns)):
        raise IllegalMoveError("length", f"A guess has {width} letters, not {len(typed)}.")
    for place, (letter, column) in enumerate(zip(typed, state.columns, strict=True), 1):
        if letter not in column + column.upper():
            raise IllegalMoveError("not-on-board", f"Column {place} has no {letter!r}.")
    word = typed.lower()
    if word not in state.puzzle.guessable:
        message = f"{word.upper()} is not in the word list."
        raise IllegalMoveError("not-a-word", message, unknown_word=word)
    if word in state.guesses:
        raise IllegalMoveError("repeat", f"{word.upper()} has already been guessed.")
    return word
