"""Higher or Lower. A body is one line: the secret number."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Literal, TypedDict

from msgspec import Meta, Struct

from puzzlery_games import BodyError, Deed, Game, IllegalMoveError, Order, Outcome, WordList

HIGHEST = 100
MOST_GUESSES = 7
NUMBERS = tuple(str(number) for number in range(1, HIGHEST + 1))


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    guess: Annotated[int, Meta(ge=1, le=HIGHEST)]


Answer = Literal["higher", "lower", "correct"]


class Result(TypedDict):
    answer: Annotated[Answer, Meta(description="Where the secret lies, beside the guess.")]


class Guess(Result):
    guess: int


class View(TypedDict):
    highest: int
    guesses: list[Guess]
    left: Annotated[int, Meta(description="How many guesses remain.")]
    secret: Annotated[int | None, Meta(description="Null until the end.")]


@dataclass(frozen=True)
class State:
    secret: int
    guesses: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.secret in self.guesses or len(self.guesses) == MOST_GUESSES

    def answer(self, guess: int) -> Answer:
        if guess == self.secret:
            return "correct"
        return "higher" if self.secret > guess else "lower"


class HigherLower(Game[int, State, Move]):
    move_type = Move
    result_type = Result
    view_type = View
    browser = Path(__file__).parent / "browser"
    augmentations: ClassVar[Mapping[str, Any]] = {
        "deeds": [
            {"id": "time", "min": 0, "description": "Seconds to the last guess."},
            {"id": "hints", "min": 0, "max": 0, "description": "This game gives none."},
            {"id": "points", "min": 0, "max": 700, "description": "More for fewer guesses."},
            {"id": "moves", "min": 1, "max": MOST_GUESSES, "description": "Guesses made."},
        ]
    }

    def parse(self, body: str, words: WordList) -> int:
        if body.strip() not in NUMBERS:
            raise BodyError(f"The body must be one number, from 1 to {HIGHEST}.")
        return int(body.strip())

    def start(self, puzzle: int, random: Random) -> State:
        return State(puzzle)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        if move.guess in state.guesses:
            raise IllegalMoveError("repeat", f"{move.guess} has been tried already.")
        after = replace(state, guesses=(*state.guesses, move.guess))
        return after, {"answer": state.answer(move.guess)}

    def view(self, state: State) -> View:
        return {
            "highest": HIGHEST,
            "guesses": [{"guess": guess, "answer": state.answer(guess)} for guess in state.guesses],
            "left": MOST_GUESSES - len(state.guesses),
            "secret": state.secret if state.is_over else None,
        }

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        if not state.is_over:
            return None
        solved, moves = state.secret in state.guesses, len(state.guesses)
        deeds = [
            Deed("time", seconds),
            Deed("hints", 0),
            Deed("points", 100 * (MOST_GUESSES + 1 - moves) if solved else 0),
            Deed("moves", moves, persist=True),
        ]
        # Arrows would let a reader retrace a search by halves, so only the count is shared.
        share = "⬜" * (moves - 1) + ("🎯" if solved else "❌")
        return Outcome(solved=solved, deeds=deeds, share=share)

    def generate(self, order: Order) -> str:
        return f"{order.random.choice(order.fresh(NUMBERS))}\n"

    def targets(self, puzzle: int) -> list[str]:
        return [str(puzzle)]
