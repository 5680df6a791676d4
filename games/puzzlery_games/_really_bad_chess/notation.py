"""Moves as text."""

from .board import EMPTY, NAMES, Move, Position
from .moves import after, can_move, candidates, is_castling, is_en_passant, is_in_check, is_safe


def to_uci(move: Move) -> str:
    """As in `e2e4` or `a7a8q`."""
    origin, target, promotion = move
    return NAMES[origin] + NAMES[target] + promotion


def from_uci(text: str) -> Move:
    return NAMES.index(text[:2]), NAMES.index(text[2:4]), text[4:]


def algebraic(position: Position, move: Move) -> str:
    """As on a score sheet, such as `Nbxd7+`."""
    reached = after(position, move)
    if not is_in_check(reached.board, reached.is_white_turn):
        return _unmarked(position, move)
    return _unmarked(position, move) + ("+" if can_move(reached) else "#")


def _unmarked(position: Position, move: Move) -> str:
    origin, target, promotion = move
    if is_castling(position, move):
        return "O-O" if target > origin else "O-O-O"
    piece = position.board[origin].upper()
    takes = "x" if position.board[target] != EMPTY or is_en_passant(position, move) else ""
    if piece != "P":
        return piece + _which_piece(position, move) + takes + NAMES[target]
    file = NAMES[origin][0] if takes else ""
    return file + takes + NAMES[target] + (f"={promotion.upper()}" if promotion else "")


def _which_piece(position: Position, move: Move) -> str:
    """As little of the origin as tells it from like pieces that could make the move."""
    origin, target, _ = move
    rivals = [
        NAMES[other[0]]
        for other in candidates(position)
        if other[1] == target and other[0] != origin
        if position.board[other[0]] == position.board[origin] and is_safe(position, other)
    ]
    if not rivals:
        return ""
    name = NAMES[origin]
    return next(part for part in (*name, name) if not any(part in rival for rival in rivals))
