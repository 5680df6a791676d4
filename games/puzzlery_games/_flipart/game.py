"""Turn pieces about their pivots until they cover the frame exactly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import ClassVar

from .._protocol import Deed, Game, IllegalMoveError, Json, Order, Outcome
from .._words import WordList
from . import body as bodies
from . import deeds, generator
from .colouring import colours_for
from .pieces import QUARTERS, Frame, Piece, Puzzle
from .settings import FlipartSettings
from .wire import Move, Result, View

_SIZES = ("4x5", "5x6", "5x7", "6x7", "6x8", "7x8", "7x9")
_USUAL_SIZE = "5x7"
_MOST_CELLS_FOR_A_NEWCOMER = 42
# How often the simulated player turns a piece that it should have left alone.
_SLIP_CHANCE = 0.06


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    turns: tuple[int, ...]
    """How often each piece has been turned."""
    solved_at: float | None = None

    def pieces(self) -> list[Piece]:
        return list(map(Piece.turned, self.puzzle.pieces, self.turns))

    def turns_left(self) -> list[int]:
        pairs = zip(self.puzzle.needed, self.turns, strict=True)
        return [(needed - made) % QUARTERS for needed, made in pairs]


class Flipart(Game[Puzzle, State, Move]):
    move_type = Move
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    options: ClassVar[Mapping[str, Sequence[str]]] = {"size": _SIZES}
    settings: FlipartSettings = FlipartSettings()

    def parse(self, body: str, words: WordList) -> Puzzle:
        frame, pieces, needed = bodies.read(body)
        return Puzzle(frame, pieces, needed, colours_for(frame, pieces, self.settings.colours))

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle, (0,) * len(puzzle.pieces))

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        _require_legal(state, move)
        turns, left = list(state.turns), state.turns_left()
        for turned, index in enumerate(move.turns, 1):
            turns[index] += 1
            left[index] = (left[index] - 1) % QUARTERS
            # `parse` proved that no other position covers the frame.
            if not any(left):
                return State(state.puzzle, tuple(turns), seconds), {"turned": turned}
        return State(state.puzzle, tuple(turns)), {"turned": len(move.turns)}

    def is_quick(self, puzzle: Puzzle) -> bool:
        return True

    def view(self, state: State) -> View:
        puzzle = state.puzzle
        return {
            "rows": puzzle.frame.rows,
            "columns": puzzle.frame.columns,
            "pieces": [
                {
                    "pivot": list(piece.pivot),
                    "cells": [list(cell) for cell in sorted(piece.cells)],
                    "turns": turns,
                    "colour": colour,
                }
                for piece, turns, colour in zip(
                    state.pieces(), state.turns, puzzle.colours, strict=True
                )
            ],
            "turns": sum(state.turns),
            "par": puzzle.par,
            "invisible": self.settings.invisible,
            "solved": state.solved_at is not None,
        }

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        if state.solved_at is None:
            return None
        return deeds.outcome(state.puzzle, state.turns, state.solved_at)

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return [Deed("moves", sum(state.turns))]

    def simulate(self, state: State, random: Random) -> Json:
        left = state.turns_left()
        if random.random() < _SLIP_CHANCE:
            return {"turns": [random.randrange(len(left))]}
        index = random.choice([index for index, quarters in enumerate(left) if quarters])
        return {"turns": [index] * left[index]}

    def generate(self, order: Order) -> str:
        columns, rows = map(int, order.options.get("size", _USUAL_SIZE).split("x"))
        frame = Frame(self.settings.rows or rows, self.settings.columns or columns)
        return generator.generate(frame, self.settings.largest_piece, order.random)

    def ignored_options(self) -> list[str]:
        return ["size"] if self.settings.rows and self.settings.columns else []

    def warm_up(self, puzzle: Puzzle) -> dict[str, str] | None:
        is_small = len(puzzle.frame.cells()) <= _MOST_CELLS_FOR_A_NEWCOMER
        # A size that a setting forces may be forced on practice too.
        return None if is_small or self.ignored_options() else {"size": _SIZES[0]}

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        # The same for every puzzle, because a look at the real one would be time off the clock.
        return ("## ..", "#   .", "  ↻  ", ".   #", ".. ##")


def _require_legal(state: State, move: Move) -> None:
    if state.solved_at is not None:
        raise IllegalMoveError("finished", "The frame is already covered.")
    if move.after not in (None, made := sum(state.turns)):
        raise IllegalMoveError("stale", f"The play has had {made} turns, not {move.after}.")
    if (highest := max(move.turns)) >= len(state.turns):
        message = f"There is no piece {highest}. They run from 0 to {len(state.turns) - 1}."
        raise IllegalMoveError("no-such-piece", message)
