"""A simulated player, who puts each card where it suits its neighbours and never looks ahead."""

from collections.abc import Sequence
from random import Random

from .._protocol import Json
from .cards import JOKER, value_of
from .rules import State
from .scoring import lines_of_grid

# How far a whim can change the appeal of a place.
_WHIM = 1.0


def next_move(state: State, random: Random) -> Json:
    size, grid, held = state.settings.size, list(state.grid), list(state.held)
    placings = []
    for _ in range(state.to_place):
        appeal = {
            (card, cell): random.uniform(0, _WHIM)
            for card in held
            for cell, taken in enumerate(grid)
            if not taken
        }
        for kind, cells in lines_of_grid(size):
            line = [card for cell in cells if (card := grid[cell])]
            weight, before = 2 if kind == "corners" else 1, _promise(line, size)
            for card in held if len(line) < size else ():
                gain = weight * (_promise([*line, card], size) - before)
                for cell in cells:
                    if not grid[cell]:
                        appeal[card, cell] += gain
        card, cell = max(appeal, key=appeal.__getitem__)
        grid[cell] = card
        held.remove(card)
        placings.append([card, *divmod(cell, size)])
    return {"place": placings}


def _promise(line: Sequence[str], size: int) -> float:
    """A rough feeling for a line: matching ranks are good, and so is a live straight or flush."""
    cards = [card for card in line if card != JOKER]
    if len(cards) < 2:
        return 0
    values = set(map(value_of, cards))
    if matches := len(cards) - len(values):
        return 2 + 2 * matches**2
    is_suited = len({card[-1] for card in cards}) == 1
    is_close = max(values) - min(values) < size
    chances = is_suited + 1.3 * is_close
    return chances * (len(line) - 1) ** 1.3 if chances else -len(line) / 2
