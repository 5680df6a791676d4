"""Empty a small board of letter cubes in as few words as you can."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated

from msgspec import UNSET

from .._protocol import Deed, Game, IllegalMoveError, Json, Order, Outcome
from .._schemas import LIST, TEXT, TRUE, one_of
from .._towers import simulated
from .._towers.tower import cleared_by, rows
from .._words import WordList
from . import deeds, generator
from .body import read
from .rules import Attempt, Puzzle, State, best_path, finish, is_stuck, play, take_back
from .settings import CubeClearSettings
from .wire import Move, Result, View

_SIMULATED_RETRIES = 3
_PATIENCE = 0.75


class CubeClear(Game[Puzzle, State, Move]):
    move_type = Annotated[
        Move,
        one_of({"path": LIST}, {"word": TEXT}, {"undo": TRUE}, {"restart": TRUE}, {"done": TRUE}),
    ]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    settings: CubeClearSettings = CubeClearSettings()

    def word_list(self, body: str) -> str:
        return generator.WORD_LIST

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read(body, words, self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle, attempt=Attempt(puzzle.tower), best=Attempt(puzzle.tower))

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        if state.ended_at is not None:
            raise IllegalMoveError("finished", "This board is already finished.")
        if move.path is not UNSET:
            after = play(state, move.path, seconds)
        elif move.word is not UNSET:
            after = play(state, best_path(state, move.word), seconds)
        elif move.done is not UNSET:
            return finish(state, seconds), {"done": True}
        else:
            after = take_back(state, everything=move.restart is not UNSET)
            return after, {"undone": state.attempt.words[len(after.attempt.found) :]}
        found = after.attempt.found[-1]
        return after, {"word": found.word, "cleared": [list(cell) for cell in found.cleared]}

    def view(self, state: State) -> View:
        puzzle, attempt, best = state.puzzle, state.attempt, state.best
        return {
            "rows": rows(attempt.tower, puzzle.width, puzzle.height),
            "shortestWord": puzzle.shortest_word,
            "words": [{"word": each.word, "cubes": len(each.cleared)} for each in attempt.found],
            "left": len(attempt.tower),
            "best": {"left": len(best.tower), "words": len(best.found), "score": best.score},
            "par": puzzle.par,
            "stuck": is_stuck(state),
            "done": state.ended_at is not None,
        }

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return None if state.ended_at is None else deeds.outcome(state, state.ended_at)

    def deeds_so_far(self, state: State, seconds: float) -> Sequence[Deed]:
        return deeds.outcome(state, seconds).deeds

    def review(self, state: State) -> Json:
        """The known clear, word by word. It is empty for a puzzle with no proof."""
        puzzle = state.puzzle
        steps = [
            {
                "word": step.word,
                "rows": rows(step.tower, puzzle.width, puzzle.height),
                "path": step.path,
                "cleared": sorted(cleared_by(step.tower, step.path)),
            }
            for step in puzzle.proof
        ]
        return {"steps": steps}

    def simulate(self, state: State, random: Random) -> Json:
        puzzle, attempt = state.puzzle, state.attempt
        proof = [step.path for step in puzzle.proof]
        # A person seldom sees the known clear at the first attempt.
        seen = proof if state.undos == _SIMULATED_RETRIES else []
        move = simulated.next_move(
            attempt.tower, seen, puzzle.words, puzzle.shortest_word, attempt.words, random
        )
        tries_again = (
            attempt.found and state.undos < _SIMULATED_RETRIES and random.random() < _PATIENCE
        )
        return {"restart": True} if "done" in move and tries_again else move

    def generate(self, order: Order) -> str:
        return generator.generate(order, self.settings)

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        """A heap of cubes. Letters would let a player plan before the clock starts."""
        return ("#   ", "..# ", "#..#", "CUBE")
