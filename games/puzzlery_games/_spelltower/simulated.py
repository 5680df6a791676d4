"""A simulated player, who follows the proof for a while and then finds what words it can."""

from contextlib import suppress
from random import Random

from .._protocol import IllegalMoveError, Json
from .rules import State, play
from .tower import BLANK, SHORTEST_WORD, Cell, touching

_STRAYS = 0.15
_GLANCES = 60
_LONGEST_SEEN = 6


def next_move(state: State, random: Random) -> Json:
    proof, played = state.puzzle.proof, len(state.found)
    if played < len(proof) and random.random() > _STRAYS and _is_legal(state, proof[played]):
        return {"path": proof[played]}
    letters = {cell: tile.letter for cell, tile in state.tower.items() if tile.letter != BLANK}
    for start in random.choices(list(letters), k=_GLANCES) if letters else ():
        path: tuple[Cell, ...] = (start,)
        while len(path) < _LONGEST_SEEN and (
            steps := [cell for cell in touching(path[-1]) if cell in letters and cell not in path]
        ):
            path = (*path, random.choice(steps))
            word = "".join(letters[cell] for cell in path).lower()
            if len(path) >= SHORTEST_WORD and word in state.puzzle.words and _is_legal(state, path):
                return {"path": path}
    return {"done": True}


def _is_legal(state: State, path: tuple[Cell, ...]) -> bool:
    with suppress(IllegalMoveError):
        play(state, path, 0)
        return True
    return False
