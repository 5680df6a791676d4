"""Squares, pieces and positions.

A board is 64 characters in a FEN's order, so square 0 is a8 and square 63 is h1. White's pieces
are capitals.
"""

from typing import NamedTuple

EMPTY = "."
SQUARES = range(64)
NAMES = tuple(file + rank for rank in "87654321" for file in "abcdefgh")
WHITE_PIECES, BLACK_PIECES = "PNBRQK", "pnbrqk"
VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}

Move = tuple[int, int, str]
"""From, to, and the piece that a pawn becomes (a small letter) or else an empty string."""


class Position(NamedTuple):
    board: str
    is_white_turn: bool = True
    castling: str = ""
    """The rights that remain, as in a FEN."""
    en_passant: int | None = None
    """The square that a pawn has just passed over."""


class Castling(NamedTuple):
    king: int
    king_to: int
    rook: int
    rook_to: int


CASTLINGS = {
    "K": Castling(60, 62, 63, 61),
    "Q": Castling(60, 58, 56, 59),
    "k": Castling(4, 6, 7, 5),
    "q": Castling(4, 2, 0, 3),
}


def possible_castling(board: str) -> str:
    """The rights whose king and rook are on their first squares."""
    return "".join(
        right
        for right, castling in CASTLINGS.items()
        if board[castling.king] + board[castling.rook] == ("KR" if right.isupper() else "kr")
    )


def material(board: str, is_white: bool) -> int:
    pieces = WHITE_PIECES if is_white else BLACK_PIECES
    return sum(VALUES[piece.lower()] * board.count(piece) for piece in pieces)


def is_dark(square: int) -> bool:
    return sum(divmod(square, 8)) % 2 == 1


def rows(board: str) -> list[str]:
    return [board[first : first + 8] for first in SQUARES[::8]]
