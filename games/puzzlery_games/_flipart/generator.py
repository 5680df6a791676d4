"""Cuts the frame into pieces, chooses their pivots, and turns them out of place."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from .._protocol import BodyError
from .body import MOST_PIECES, write
from .pieces import QUARTERS, Cell, Frame, Piece, TooTangledError, beside, rival_solution

_ATTEMPTS = 2_000
# How often each size of piece is aimed for. A piece that runs out of room ends up smaller.
_SIZE_WEIGHTS = {2: 1, 3: 4, 4: 5, 5: 2}
# The page shows this many cells beyond the frame, so every piece starts in full view.
_MARGIN = 1
# Frames of up to this many cells keep their random pivots, which makes them gentler.
_GENTLE_AREA = 30
_STARTS_IN_PLACE = 0.15


def generate(frame: Frame, largest_piece: int, random: Random) -> str:
    for _ in range(_ATTEMPTS):
        shapes = _cut(frame, largest_piece, random)
        if shapes is None or len(shapes) > MOST_PIECES:
            continue
        solved = sorted(_pivoted(frame, shapes, random), key=lambda piece: piece.pivot)
        needed = [_turns_needed(frame, piece, random) for piece in solved]
        if sum(map(bool, needed)) * 3 < len(solved) * 2:
            continue
        with suppress(TooTangledError):
            if rival_solution(frame, solved) is None:
                return write(frame, solved, needed)
    raise BodyError("No puzzle with one solution was found for these settings.")


def _cut(frame: Frame, largest_piece: int, random: Random) -> list[list[Cell]] | None:
    """Each piece grows from the most hemmed-in free cell. None if that leaves one cell alone."""
    sizes = [size for size in _SIZE_WEIGHTS if size <= largest_piece]
    weights = [_SIZE_WEIGHTS[size] for size in sizes]
    cells = frame.cells()
    random.shuffle(cells)
    free_sides = {cell: sum(frame.holds([near]) for near in beside(cell)) for cell in cells}

    def take(cell: Cell) -> Cell:
        del free_sides[cell]
        for near in beside(cell):
            if near in free_sides:
                free_sides[near] -= 1
        return cell

    shapes = []
    while free_sides:
        shape = [take(min(free_sides, key=free_sides.__getitem__))]
        [size] = random.choices(sizes, weights)
        while edge := [near for cell in shape for near in beside(cell) if near in free_sides]:
            stranded = [cell for cell in edge if not free_sides[cell]]
            if len(shape) >= (largest_piece if stranded else size):
                break
            shape.append(take(random.choice(stranded or edge)))
        if len(shape) == 1:
            return None
        shapes.append(shape)
    return shapes


def _pivoted(frame: Frame, shapes: Sequence[Sequence[Cell]], random: Random) -> list[Piece]:
    candidates = []
    for shape in shapes:
        pieces = [Piece(pivot, frozenset(shape)) for pivot in random.sample(shape, len(shape))]
        candidates.append([piece for piece in pieces if not piece.is_symmetric])
    if frame.rows * frame.columns <= _GENTLE_AREA:
        return [each[0] for each in candidates]
    return _most_misleading(frame, candidates)


def _most_misleading(frame: Frame, candidates: Sequence[Sequence[Piece]]) -> list[Piece]:
    """Moves each pivot in turn to where the board has the most decoys.

    A decoy is a wrong position that looks right, as it is in the frame and covers no other pivot.
    """
    wrong = {
        piece: [
            frame.mask(there.cells - {piece.pivot})
            for there in map(piece.turned, range(1, QUARTERS))
            if frame.holds(there.cells)
        ]
        for each in candidates
        for piece in each
    }

    def decoys(pieces: Sequence[Piece]) -> int:
        pivots = frame.mask([piece.pivot for piece in pieces])
        return sum(not mask & pivots for piece in pieces for mask in wrong[piece])

    chosen = [each[0] for each in candidates]
    for index, each in enumerate(candidates):
        chosen = max(([*chosen[:index], piece, *chosen[index + 1 :]] for piece in each), key=decoys)
    return chosen


def _turns_needed(frame: Frame, piece: Piece, random: Random) -> int:
    in_view = [
        quarters
        for quarters in range(1, QUARTERS)
        if frame.holds(piece.turned(-quarters).cells, _MARGIN)
    ]
    return random.choice(in_view) if in_view and random.random() >= _STARTS_IN_PLACE else 0
