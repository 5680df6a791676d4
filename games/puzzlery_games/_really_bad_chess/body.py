"""A puzzle's body, which is one position in Forsyth-Edwards Notation (FEN)."""

import re
from typing import NamedTuple

from .._lines import lines_of
from .._protocol import BodyError
from .board import EMPTY, NAMES, Position, possible_castling, rows
from .moves import can_move, is_in_check, normalised

_SHAPE = "A body is one line of FEN, such as 4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1."
# The fields after the board: the name, the pattern, what is wanted, and the default.
_FIELDS = (
    ("The side to move", "w", "w, because the player is White", "w"),
    ("The castling rights", "-|K?Q?k?q?", "- or some of KQkq", "-"),
    ("The en passant square", "-|[a-h]6", "- or a square on the sixth rank", "-"),
    ("The count of idle half-moves", "[0-9]{1,2}", "from 0 to 99", "0"),
    ("The move number", "[0-9]{1,4}", "from 0 to 9999", "1"),
)


class Puzzle(NamedTuple):
    position: Position
    idle: int = 0
    """Half-moves since the last capture or pawn move."""


def read(body: str) -> Puzzle:
    lines = lines_of(body)
    if not lines:
        raise BodyError(f"The position is missing. {_SHAPE}")
    if len(lines) > 1:
        raise BodyError(f"There is more than one line. {_SHAPE}", lines[1].number)
    try:
        return _puzzle(*lines[0].text.split())
    except ValueError as error:
        raise BodyError(str(error), lines[0].number) from None


def write(position: Position, idle: int = 0, move_number: int = 1) -> str:
    board = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows(position.board)))
    side = "w" if position.is_white_turn else "b"
    passed = "-" if position.en_passant is None else NAMES[position.en_passant]
    return f"{board} {side} {position.castling or '-'} {passed} {idle} {move_number}"


def _puzzle(placement: str, *given: str) -> Puzzle:
    board = _board(placement)
    if len(given) > len(_FIELDS):
        raise ValueError(f"There are more than six fields. {_SHAPE}")
    for text, (name, pattern, wanted, _) in zip(given, _FIELDS, strict=False):
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{name} must be {wanted}, not {text[:24]!r}.")
    _, rights, passed, idle, _ = *given, *(default for *_, default in _FIELDS[len(given) :])
    position = Position(board, True, _castling(board, rights), _en_passant(board, passed))
    if is_in_check(board, is_white=False):
        raise ValueError("Black is in check, but it is White's move.")
    if not can_move(position):
        raise ValueError("White has no legal move.")
    return Puzzle(normalised(position), int(idle))


def _board(placement: str) -> str:
    ranks = placement.split("/")
    if len(ranks) != 8:
        raise ValueError(f"The board must have 8 ranks, not {len(ranks)}. {_SHAPE}")
    board = ""
    for number, rank in zip("87654321", ranks, strict=True):
        if stray := re.search("[^pnbrqkPNBRQK1-8]", rank):
            raise ValueError(f"Rank {number} has {stray[0]!r}, which is not a piece or a gap.")
        squares = re.sub("[1-8]", lambda gap: EMPTY * int(gap[0]), rank)
        if len(squares) != 8:
            raise ValueError(f"Rank {number} must have 8 squares, not {len(squares)}.")
        if number in "18" and "p" in squares.lower():
            raise ValueError(f"A pawn cannot stand on rank {number}.")
        board += squares
    for side, king in (("White", "K"), ("Black", "k")):
        if board.count(king) != 1:
            raise ValueError(f"{side} must have one king, not {board.count(king)}.")
    return board


def _castling(board: str, text: str) -> str:
    rights = text.strip("-")
    for right in rights:
        if right not in possible_castling(board):
            raise ValueError(
                f"The castling right {right} needs a king on the e-file and a rook in that corner."
            )
    return rights


def _en_passant(board: str, text: str) -> int | None:
    if text == "-":
        return None
    square = NAMES.index(text)
    if board[square - 8 : square + 9 : 8] != EMPTY * 2 + "p":
        raise ValueError(f"No black pawn can just have passed over {text}.")
    return square
