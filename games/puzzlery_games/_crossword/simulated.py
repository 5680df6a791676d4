"""A simulated solver of middling skill."""

from random import Random

from .._protocol import Json
from .letters import folded
from .model import Place
from .rules import State

# Its chances, on each move.
_TAKES_HINT = 0.06
_SLIPS = 0.08
_CHECKS = 0.3


def next_move(state: State, random: Random) -> Json:
    puzzle = state.puzzle
    grid, solution = puzzle.sheet.grid, puzzle.closest(state.letters)

    def is_wrong(place: Place) -> bool:
        return folded(state.letters.get(place, "")) not in puzzle.solutions[solution][place]

    if state.full and puzzle.settings.checks and not state.checks and random.random() < _CHECKS:
        return {"check": "grid"}
    unfinished = [clue for clue in puzzle.sheet.clues if any(map(is_wrong, clue.cells))]
    # A person fills the gaps before looking for slips.
    gaps = [clue for clue in unfinished if any(p not in state.letters for p in clue.cells)]
    clue = random.choice(gaps or unfinished)
    # The time is not known here, so it takes only the hints that it held at the start.
    has_hint = len(state.hinted) < puzzle.settings.hints_held or not puzzle.settings.wait
    if has_hint and clue.id in puzzle.hints.keys() - state.hinted and random.random() < _TAKES_HINT:
        return {"hint": clue.id}
    letters = [[*p, grid.cells[p].answer(solution)] for p in clue.cells if is_wrong(p)]
    if random.random() < _SLIPS:
        random.choice(letters)[2] = random.choice("AEIOU")
    return {"letters": letters}
