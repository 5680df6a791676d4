"""Random armies, with White ahead by as much as the level asks."""

from random import Random

from .._protocol import BodyError
from .board import EMPTY, NAMES, SQUARES, VALUES, Position, is_dark, possible_castling
from .engine import choose
from .moves import after, can_move, candidates, is_in_check, is_mate, is_safe, legal_moves
from .settings import Layout

# White's material over Black's, by level. The built-in schedule has one level for each weekday.
ADVANTAGES = {"1": 2.0, "2": 1.85, "3": 1.7, "4": 1.55, "5": 1.4, "6": 1.3, "7": 1.2}
USUAL_LEVEL = "3"

# White's squares, with its king's first. Black's are the same with the board turned round.
_CAMPS: dict[Layout, list[int]] = {
    "two-ranks": [60, *(square for square in SQUARES[48:] if square != 60)],
    "dark-squares": [60, *(square for square in SQUARES[40:] if square != 60 and is_dark(square))],
}
_BLACK_KINGS: dict[Layout, int] = {
    "two-ranks": NAMES.index("e8"),
    "dark-squares": NAMES.index("d8"),
}
# The weaker army's material for each piece beside its king. An ordinary army has 2.6.
_WEAKER_WORTH = (2.5, 3.0)
# A piece is drawn from one of these. Pawns are common in front, so that kings have some shelter.
_BACK_RANK, _FRONT_RANKS = "nnbbrrq", "ppppppnnbbrq"
_ATTEMPTS = 200
_GLANCE_NODES = 400
# In hundredths of a pawn.
_LARGEST_SWING = 150


def opening(random: Random, layout: Layout, advantage: float) -> Position:
    for _ in range(_ATTEMPTS):
        position = _deal(random, layout, advantage)
        if _is_calm(position) and not has_mate_in_two(position):
            return position
    raise BodyError("No calm opening was found with these settings.")


def has_mate_in_two(position: Position) -> bool:
    """Whether the mover can force mate in one move or two."""
    for move in legal_moves(position):
        reached = after(position, move)
        # The first reply nearly always escapes, so the others are checked only if needed.
        replies = (reply for reply in candidates(reached) if is_safe(reached, reply))
        if all(_has_mate_in_one(after(reached, reply)) for reply in replies) and (
            can_move(reached) or is_mate(reached)
        ):
            return True
    return False


def _has_mate_in_one(position: Position) -> bool:
    return any(
        is_mate(after(position, move)) and is_safe(position, move) for move in candidates(position)
    )


def _deal(random: Random, layout: Layout, advantage: float) -> Position:
    king, *camp = _CAMPS[layout]
    black_king = _BLACK_KINGS[layout]
    black_camp = sorted({63 - square for square in (king, *camp)} - {black_king})
    weaker = round(len(camp) * random.uniform(*_WEAKER_WORTH))
    white = _army(random, camp, round(weaker * max(advantage, 1)))
    black = _army(random, black_camp, round(weaker / min(advantage, 1)))
    pieces = {king: "K", black_king: "k", **black, **{at: white[at].upper() for at in white}}
    board = "".join(pieces.get(square, EMPTY) for square in SQUARES)
    return Position(board, castling=possible_castling(board))


def _army(random: Random, camp: list[int], worth: int) -> dict[int, str]:
    """Random pieces, which are then redrawn one at a time until they are within 1 of `worth`."""

    def draw(square: int) -> str:
        return random.choice(_FRONT_RANKS if 8 <= square < 56 else _BACK_RANK)

    army = {square: draw(square) for square in camp}
    excess = sum(VALUES[piece] for piece in army.values()) - worth
    while abs(excess) > 1:
        square = random.choice(camp)
        piece = draw(square)
        changed = excess + VALUES[piece] - VALUES[army[square]]
        # A small step the wrong way is allowed, or some armies could never reach their worth.
        if abs(changed) < abs(excess) or abs(changed) <= 4:
            army[square], excess = piece, changed
    return army


def _is_calm(position: Position) -> bool:
    """Neither king is in check, and neither side could win material by moving first."""
    if any(is_in_check(position.board, is_white) for is_white in (True, False)):
        return False
    turns = (position, position._replace(is_white_turn=False))
    if not all(map(legal_moves, turns)):
        return False
    # Each score is the mover's lead, so they would cancel out if moving first gained nothing.
    return abs(sum(choose(turn, _GLANCE_NODES).score for turn in turns)) <= _LARGEST_SWING
