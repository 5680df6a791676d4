"""A simulated player, who follows the proof for a while and then finds what words it can."""

from collections.abc import Container, Sequence
from contextlib import suppress
from random import Random

from .._protocol import IllegalMoveError, Json
from .tower import BLANK, Cell, Tower, touching
from .tracing import traced

_STRAYS = 0.15
_GLANCES = 60
_LONGEST_SEEN = 6


def next_move(
    tower: Tower,
    proof: Sequence[Sequence[Cell]],
    words: Container[str],
    shortest: int,
    played: Sequence[str],
    random: Random,
) -> Json:
    def is_legal(path: Sequence[Cell]) -> bool:
        with suppress(IllegalMoveError):
            traced(tower, path, words, shortest, played)
            return True
        return False

    turn = len(played)
    if turn < len(proof) and random.random() > _STRAYS and is_legal(proof[turn]):
        return {"path": proof[turn]}
    letters = {cell: tile.letter for cell, tile in tower.items() if tile.letter != BLANK}
    for start in random.choices(list(letters), k=_GLANCES) if letters else ():
        path: tuple[Cell, ...] = (start,)
        while len(path) < _LONGEST_SEEN and (
            steps := [cell for cell in touching(path[-1]) if cell in letters and cell not in path]
        ):
            path = (*path, random.choice(steps))
            word = "".join(letters[cell] for cell in path).lower()
            if word in words and is_legal(path):
                return {"path": path}
    return {"done": True}
