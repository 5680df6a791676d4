from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated

from msgspec import to_builtins

from .._protocol import Converted, Decode, Deed, Game, Json, Order, Outcome
from .._schemas import LIST, TEXT, one_of
from .._words import WordList
from . import deeds, rules, simulated
from .formats import converting
from .generator import making
from .moves import Move, Result
from .puzzle import Puzzle
from .rules import State
from .settings import CrosswordSettings
from .view import View, view_of
from .xd.reading import read_xd
from .xd.writing import write_xd

# The cells in the corner of a larger grid that its card shows.
_THUMBNAIL_SIDE = 7
_CELLS: Json = {"type": ["array", "string"]}


class Crossword(Game[Puzzle, State, Move]):
    move_type = Annotated[
        Move, one_of({"letters": LIST}, {"hint": TEXT}, {"check": _CELLS}, {"reveal": _CELLS})
    ]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    file_suffixes = (".puz", ".ipuz", ".jpz", ".xd")
    has_teams = True
    settings: CrosswordSettings = CrosswordSettings()

    def convert(self, data: bytes, decode: Decode) -> Converted:
        return converting.convert(data, decode)

    def parse(self, body: str, words: WordList) -> Puzzle:
        return Puzzle.of(read_xd(body), self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return rules.start(puzzle)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Json]:
        after, result = rules.apply(state, move, seconds)
        return after, to_builtins(result)

    def view(self, state: State) -> Json:
        view: Json = to_builtins(view_of(state))
        return view

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, seconds) if state.solved else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return deeds.so_far(state)

    def simulate(self, state: State, random: Random) -> Json:
        return simulated.next_move(state, random)

    def generate(self, order: Order) -> str:
        return write_xd(making.generate(order, self.settings))

    def targets(self, puzzle: Puzzle) -> Sequence[str]:
        return list(dict.fromkeys(puzzle.words[0].values()))

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        grid = puzzle.sheet.grid
        tiles = dict.fromkeys(grid.cells, ".") | dict.fromkeys(grid.voids, " ")
        return [
            "".join(tiles.get((row, at), "#") for at in range(min(grid.width, _THUMBNAIL_SIDE)))
            for row in range(min(grid.height, _THUMBNAIL_SIDE))
        ]
