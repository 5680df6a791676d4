"""Race the computer to a five-letter word, each seeing the other's guesses."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated, ClassVar

import msgspec

from .._assistant.tools import TOOLS
from .._protocol import Deed, Game, IllegalMoveError, Json, Order, Outcome
from .._targets import plain_words
from .._words import WordList
from . import computer, deeds
from .body import read, write
from .clues import Clues
from .race import WIDTH, Level, Puzzle, Row, State
from .review import review

_WORD_LIST = "en"
_RNG_BITS = 31
# The chance that a simulated player takes a hint.
_STUCK = 0.05


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    word: Annotated[str, msgspec.Meta(max_length=100)] | None = None
    hint: bool = False

    def __post_init__(self) -> None:
        if self.hint == (self.word is not None):
            raise ValueError("Give either a word or a hint")


class Wardle(Game[Puzzle, State, Move]):
    move_type = Move
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    options: ClassVar = {"level": tuple(str(level.value) for level in Level)}
    tools = TOOLS

    def word_list(self, body: str) -> str:
        return _WORD_LIST

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read(body, words)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Json]:
        if state.winner:
            raise IllegalMoveError("finished", "The race is over.")
        if move.word is not None:
            row = Row.marked(_legal(state, move.word), state.puzzle.target)
            return replace(state, player=(*state.player, row)), {"marks": list(row.marks)}
        if state.hinted:
            raise IllegalMoveError("hinted", "This turn's hint has already been counted.")
        return replace(state, hinted_turns=(*state.hinted_turns, len(state.player))), {}

    def think(self, state: State) -> Json | None:
        if state.winner or len(state.computer) == len(state.player):
            return None
        puzzle = state.puzzle
        clues = Clues.allowed(puzzle.level, state.computer, state.player)
        return {"word": computer.choose(clues, puzzle.words, puzzle.rng)}

    def is_quick(self, puzzle: Puzzle) -> bool:
        computer.prepare(puzzle.words)
        return puzzle.level is not Level.EXPERT

    def apply_reply(self, state: State, reply: Json) -> State:
        row = Row.marked(reply["word"], state.puzzle.target)
        return replace(state, computer=(*state.computer, row))

    def view(self, state: State) -> Json:
        view = {
            "level": state.puzzle.level.value,
            "player": _grid(state.player),
            "computer": _grid(state.computer),
            "hints": len(state.hinted_turns),
            "hinted": state.hinted,
            "winner": state.winner,
        }
        return {**view, "target": state.puzzle.target} if state.winner else view

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, state.winner, seconds) if state.winner else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return deeds.of_guesses(state)

    def review(self, state: State) -> Json | None:
        return review(state) if state.winner else None

    def simulate(self, state: State, random: Random) -> Json:
        if not state.hinted and random.random() < _STUCK:
            return {"hint": True}
        # The computer's view, with the grids changed over.
        clues = Clues.allowed(Level.HARD, state.player, state.computer)
        left = computer.likeliest(clues, state.puzzle.words)
        return {"word": random.choice(left or [state.puzzle.target])}

    def generate(self, order: Order) -> str:
        # Drawn before the target, so that it cannot depend on it.
        rng = order.random.getrandbits(_RNG_BITS)
        target = order.random.choice(order.fresh(plain_words(order.words(_WORD_LIST), WIDTH)))
        return write(target, Level(int(order.options.get("level", Level.EASY))), rng)

    def targets(self, puzzle: Puzzle) -> Sequence[str]:
        return (puzzle.target,)

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        return (".#...", ".#.#.", " vs  ", "##.#.", "#####")


def _grid(rows: Sequence[Row]) -> list[Json]:
    return [{"word": row.word, "marks": list(row.marks)} for row in rows]


def _legal(state: State, typed: str) -> str:
    if len(typed) != WIDTH:
        raise IllegalMoveError("length", f"A guess has {WIDTH} letters, not {len(typed)}.")
    word = typed.lower()
    if not typed.isascii() or (word not in state.puzzle.words and word != state.puzzle.target):
        message = f"{typed.upper()} is not in the word list."
        raise IllegalMoveError("not-a-word", message, unknown_word=typed)
    if any(row.word == word for row in state.player):
        raise IllegalMoveError("repeat", f"You have already guessed {word.upper()}.")
    return word
