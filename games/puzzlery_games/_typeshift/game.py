from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated

from .._deeds import words_deed
from .._protocol import Deed, Game, Json, Order, Outcome
from .._schemas import TEXT, TRUE, one_of
from .._words import WordList
from . import deeds, generator, rules
from .body import Puzzle, read_body
from .rules import Move, State
from .settings import TypeshiftSettings
from .wire import Result, View

# A simulated player's chances, on each move.
_STUCK = 0.06
_SEES_CORE = 0.4


class Typeshift(Game[Puzzle, State, Move]):
    move_type = Annotated[Move, one_of({"word": TEXT}, {"hint": TRUE})]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    settings: TypeshiftSettings = TypeshiftSettings()

    def word_list(self, body: str) -> str:
        return "en"

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read_body(body, words, self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        return rules.apply(state, move)

    def is_quick(self, puzzle: Puzzle) -> bool:
        return True

    def view(self, state: State) -> View:
        puzzle = state.puzzle
        view: View = {
            "columns": [list(column) for column in puzzle.board.columns],
            "start": list(puzzle.start),
            "used": puzzle.board.marked(state.used),
            "found": [{"word": word, "core": word in puzzle.core} for word in state.found],
            "hint": state.hint,
            "hints": state.hints,
            "par": puzzle.par,
            "solved": state.solved,
        }
        if not puzzle.settings.hints:
            view["noHints"] = True
        return {**view, "core": list(puzzle.core)} if state.solved else view

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, seconds) if state.solved else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return [
            Deed("words-found", len(state.found)),
            Deed("hints", state.hints),
            words_deed(state.found),
        ]

    def simulate(self, state: State, random: Random) -> Json:
        if state.puzzle.settings.hints and not state.hint and random.random() < _STUCK:
            return {"hint": True}
        puzzle = state.puzzle
        words = puzzle.core if state.hint or random.random() < _SEES_CORE else puzzle.words
        return {"word": random.choice(sorted(filter(state.new_tiles, words)))}

    def generate(self, order: Order) -> str:
        return generator.generate(order, self.settings)

    def targets(self, puzzle: Puzzle) -> Sequence[str]:
        return puzzle.core

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        return [
            "".join(" " if letter == " " else "." if below else "#" for letter in line)
            for below, line in puzzle.board.lines(puzzle.start).items()
        ]
