"""What a piece is worth on each square, in hundredths of a pawn.

Only whole numbers are used, so that every machine chooses the same move.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from .board import EMPTY, SQUARES, VALUES, material

Worths = Mapping[str, Sequence[int]]

# With no more material than this against it, a king is safe in the open.
_ENDGAME_MATERIAL = 12
# By how many ranks a pawn has left its own back rank.
_PAWN_ADVANCE = (0, 0, 4, 10, 20, 40, 80, 0)
# For each step towards the centre, and each step towards the other king.
_PULLS = {"n": (7, 3), "b": (4, 1), "r": (1, 2), "q": (1, 3)}


def worths(board: str) -> Worths:
    """For the positions near this one. The kings are taken to stay about where they are."""
    found: dict[str, Sequence[int]] = {EMPTY: [0] * 64}
    for is_white in (True, False):
        other_king = board.index("k" if is_white else "K")
        is_endgame = material(board, not is_white) <= _ENDGAME_MATERIAL
        is_hunted = material(board, is_white) <= VALUES["r"]
        found |= _side(is_white, other_king, is_endgame, is_hunted)
    return found


@lru_cache(maxsize=128)
def _side(is_white: bool, other_king: int, is_endgame: bool, is_hunted: bool) -> Worths:
    ranks = [7 - square // 8 if is_white else square // 8 for square in SQUARES]
    central = [min(y, 7 - y) + min(x, 7 - x) for y in range(8) for x in range(8)]
    near = [
        7 - abs(y - other_king // 8) - abs(x - other_king % 8) for y in range(8) for x in range(8)
    ]
    tables = {
        piece: [100 * VALUES[piece] + inward * central[at] + onward * near[at] for at in SQUARES]
        for piece, (inward, onward) in _PULLS.items()
    }
    tables["p"] = [100 + _PAWN_ADVANCE[ranks[at]] + central[at] for at in SQUARES]
    if is_hunted:
        # A king is mated at the edge, so this also tells the other side where to drive it.
        tables["k"] = [20 * central[at] for at in SQUARES]
    elif is_endgame:
        tables["k"] = [2 * central[at] + 8 * near[at] for at in SQUARES]
    else:
        tables["k"] = [-20 * ranks[at] - 4 * central[at] for at in SQUARES]
    return {piece.upper() if is_white else piece: table for piece, table in tables.items()}
