"""Gives neighbours different colours, without hinting at which pieces end up side by side."""

from collections import Counter
from collections.abc import Sequence

from .pieces import Frame, Piece, beside, positions


def colours_for(frame: Frame, pieces: Sequence[Piece], count: int) -> tuple[int, ...]:
    """It weighs every position that fits, so it uses nothing that a player cannot see."""
    reaches = [
        {cell for there in fitting.values() for cell in there.cells}
        for fitting in positions(frame, pieces)
    ]
    halos = [{near for cell in reach for near in beside(cell)} for reach in reaches]
    colours: list[int] = []
    for halo in halos:
        clashes: Counter[int] = Counter()
        for reach, colour in zip(reaches, colours, strict=False):
            clashes[colour] += len(halo & reach)
        colours.append(min(range(count), key=lambda each: (clashes[each], colours.count(each))))
    return tuple(colours)
