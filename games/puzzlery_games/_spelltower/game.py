"""Trace words through a tower of tiles, which clear and let the rest fall."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated

import msgspec
from msgspec import UNSET, UnsetType

from .._protocol import Deed, Game, IllegalMoveError, Json, Order, Outcome
from .._schemas import LIST, TEXT, TRUE, one_of
from .._towers import simulated
from .._towers.moves import Flag, TracedPath, TypedWord
from .._towers.tower import BLANK, EMPTY, minimums, rows
from .._words import WordList
from . import deeds, generator
from .body import read
from .rules import Puzzle, State, best_path, play
from .settings import SpellTowerSettings
from .wire import Result, View


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `path` of [row, column], a `word` to trace by its best path, or `done` to give up."""

    path: TracedPath | UnsetType = UNSET
    word: TypedWord | UnsetType = UNSET
    done: Flag | UnsetType = UNSET

    def __post_init__(self) -> None:
        given = [field for field in (self.path, self.word, self.done) if field is not UNSET]
        if len(given) != 1 or self.done is False:
            raise ValueError('A move has just one of "path", "word" and "done": true')


class SpellTower(Game[Puzzle, State, Move]):
    move_type = Annotated[Move, one_of({"path": LIST}, {"word": TEXT}, {"done": TRUE})]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    settings: SpellTowerSettings = SpellTowerSettings()

    def word_list(self, body: str) -> str:
        return generator.WORD_LIST

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read(body, words, self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle, puzzle.tower)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        if state.ended_at is not None:
            raise IllegalMoveError("finished", "This tower is already finished.")
        if move.path is not UNSET:
            after = play(state, move.path, seconds)
        elif move.word is not UNSET:
            after = play(state, best_path(state, move.word), seconds)
        else:
            return replace(state, ended_at=seconds), {"done": True}
        found = after.found[-1]
        cleared = [list(cell) for cell in found.cleared]
        return after, {"word": found.word, "points": found.points, "cleared": cleared}

    def view(self, state: State) -> View:
        return {
            "rows": rows(state.tower, state.puzzle.width, state.puzzle.height),
            "minimums": minimums(state.tower),
            "values": dict(state.puzzle.values),
            "shortestWord": state.puzzle.shortest_word,
            "words": [{"word": each.word, "points": each.points} for each in state.found],
            "points": state.points,
            "par": state.puzzle.par,
            "done": state.ended_at is not None,
            "cleared": not state.tower,
        }

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return None if state.ended_at is None else deeds.outcome(state, state.ended_at)

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return list(deeds.outcome(state, seconds).deeds)

    def simulate(self, state: State, random: Random) -> Json:
        puzzle, played = state.puzzle, [each.word for each in state.found]
        return simulated.next_move(
            state.tower, puzzle.proof, puzzle.words, puzzle.shortest_word, played, random
        )

    def generate(self, order: Order) -> str:
        return generator.generate(order, self.settings)

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        return [
            "".join(
                " " if mark in BLANK + EMPTY else "#" if mark.islower() else "." for mark in row
            )
            for row in rows(puzzle.tower, puzzle.width, puzzle.height)
        ]
