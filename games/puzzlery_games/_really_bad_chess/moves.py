"""How the pieces move. It works for any armies, provided that each has one king."""

from collections.abc import Iterable, Iterator

from .board import BLACK_PIECES, CASTLINGS, EMPTY, SQUARES, WHITE_PIECES, Move, Position

_Steps = Iterable[tuple[int, int]]

_STRAIGHT = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_JUMPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
_PROMOTIONS = "qrbn"


def _rays(steps: _Steps, reach: int) -> list[list[list[int]]]:
    """For each square, the squares in each direction, nearest first."""

    def ray(row: int, column: int, down: int, right: int) -> list[int]:
        places = ((row + down * far, column + right * far) for far in range(1, reach + 1))
        return [8 * y + x for y, x in places if 0 <= y < 8 and 0 <= x < 8]

    return [
        [line for step in steps if (line := ray(*divmod(square, 8), *step))] for square in SQUARES
    ]


def _neighbours(steps: _Steps) -> list[list[int]]:
    return [[ray[0] for ray in rays] for rays in _rays(steps, 1)]


_RAYS = {
    "r": _rays(_STRAIGHT, 7),
    "b": _rays(_DIAGONAL, 7),
    "q": _rays(_STRAIGHT + _DIAGONAL, 7),
    "n": _rays(_JUMPS, 1),
    "k": _rays(_STRAIGHT + _DIAGONAL, 1),
}
_RAYS |= {piece.upper(): rays for piece, rays in _RAYS.items()}
_KNIGHT_JUMPS = _neighbours(_JUMPS)
_KING_STEPS = _neighbours(_STRAIGHT + _DIAGONAL)
# These two are by whether the piece is White's.
_SIDES = {True: tuple(WHITE_PIECES), False: tuple(BLACK_PIECES)}
_PAWN_CAPTURES = {True: _neighbours(_DIAGONAL[:2]), False: _neighbours(_DIAGONAL[2:])}
# By where the castling king lands.
_ROOK_MOVES = {each.king_to: (each.rook, each.rook_to) for each in CASTLINGS.values()}
# A move from or to one of these squares ends these rights.
_RIGHTS_LOST = {60: "KQ", 63: "K", 56: "Q", 4: "kq", 7: "k", 0: "q"}


def is_attacked(board: str, square: int, by_white: bool) -> bool:
    pawn, knight, bishop, rook, queen, king = _SIDES[by_white]
    for slider in (bishop, rook):
        for ray in _RAYS[slider][square]:
            for other in ray:
                if (piece := board[other]) != EMPTY:
                    if piece in (slider, queen):
                        return True
                    break
    for piece, others in (
        (knight, _KNIGHT_JUMPS[square]),
        (pawn, _PAWN_CAPTURES[not by_white][square]),
        (king, _KING_STEPS[square]),
    ):
        for other in others:
            if board[other] == piece:
                return True
    return False


def is_in_check(board: str, is_white: bool) -> bool:
    return is_attacked(board, board.index("K" if is_white else "k"), not is_white)


def candidates(position: Position, *, quiet: bool = True) -> list[Move]:
    """The legal moves, and also those that would leave the mover's king in check.

    Without `quiet`, only captures and promotions.
    """
    board = position.board
    own = WHITE_PIECES if position.is_white_turn else BLACK_PIECES
    found: list[Move] = []
    for origin, piece in enumerate(board):
        if piece == own[0]:
            found += _pawn_moves(position, origin, quiet)
        elif piece in own:
            for ray in _RAYS[piece][origin]:
                for target in ray:
                    if (met := board[target]) != EMPTY:
                        if met not in own:
                            found.append((origin, target, ""))
                        break
                    if quiet:
                        found.append((origin, target, ""))
    if quiet and position.castling:
        found += _castlings(position)
    return found


def _pawn_moves(position: Position, origin: int, quiet: bool) -> list[Move]:
    board, is_white, _, en_passant = position
    step, first_row, enemies = (-8, 6, BLACK_PIECES) if is_white else (8, 1, WHITE_PIECES)
    found: list[Move] = []
    for target in _PAWN_CAPTURES[is_white][origin]:
        if board[target] in enemies or target == en_passant:
            found.append((origin, target, ""))
    ahead = origin + step
    promotes = not 8 <= ahead < 56
    if (quiet or promotes) and board[ahead] == EMPTY:
        found.append((origin, ahead, ""))
        if origin // 8 == first_row and board[ahead + step] == EMPTY:
            found.append((origin, ahead + step, ""))
    if promotes:
        return [(origin, target, piece) for _, target, _ in found for piece in _PROMOTIONS]
    return found


def _castlings(position: Position) -> Iterator[Move]:
    board, is_white = position.board, position.is_white_turn
    for right in position.castling:
        king, king_to, rook, passed = CASTLINGS[right]
        if (
            right.isupper() == is_white
            and not board[min(king, rook) + 1 : max(king, rook)].strip(EMPTY)
            and not is_attacked(board, king, not is_white)
            and not is_attacked(board, passed, not is_white)
        ):
            yield king, king_to, ""


def is_castling(position: Position, move: Move) -> bool:
    return position.board[move[0]] in "Kk" and abs(move[1] - move[0]) == 2


def is_en_passant(position: Position, move: Move) -> bool:
    return move[1] == position.en_passant and position.board[move[0]] in "Pp"


def after(position: Position, move: Move) -> Position:
    board, is_white, castling, en_passant = position
    origin, target, promotion = move
    piece, passed = board[origin], None
    if promotion:
        piece = promotion.upper() if is_white else promotion
    elif piece in "Pp":
        if target == en_passant:
            taken = target + (8 if is_white else -8)
            board = board[:taken] + EMPTY + board[taken + 1 :]
        elif abs(target - origin) == 16:
            passed = (origin + target) // 2
    elif piece in "Kk" and abs(target - origin) == 2:
        board = _moved(board, *_ROOK_MOVES[target], "R" if is_white else "r")
    if castling and (origin in _RIGHTS_LOST or target in _RIGHTS_LOST):
        lost = _RIGHTS_LOST.get(origin, "") + _RIGHTS_LOST.get(target, "")
        castling = "".join(right for right in castling if right not in lost)
    return Position(_moved(board, origin, target, piece), not is_white, castling, passed)


def _moved(board: str, origin: int, target: int, piece: str) -> str:
    if origin < target:
        return f"{board[:origin]}{EMPTY}{board[origin + 1 : target]}{piece}{board[target + 1 :]}"
    return f"{board[:target]}{piece}{board[target + 1 : origin]}{EMPTY}{board[origin + 1 :]}"


def is_safe(position: Position, move: Move) -> bool:
    """Whether a candidate leaves the mover's king out of check."""
    return not is_in_check(after(position, move).board, position.is_white_turn)


def legal_moves(position: Position) -> list[Move]:
    return [move for move in candidates(position) if is_safe(position, move)]


def can_move(position: Position) -> bool:
    return any(is_safe(position, move) for move in candidates(position))


def is_mate(position: Position) -> bool:
    return is_in_check(position.board, position.is_white_turn) and not can_move(position)


def normalised(position: Position) -> Position:
    """With an en passant square only if a pawn can take there, so that repeats compare equal."""
    if position.en_passant is None or any(
        is_en_passant(position, move) and is_safe(position, move)
        for move in candidates(position, quiet=False)
    ):
        return position
    return position._replace(en_passant=None)
