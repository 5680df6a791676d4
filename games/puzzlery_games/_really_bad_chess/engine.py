"""The computer: an alpha-beta search that is bounded by the positions it visits, not by time.

It keeps nothing between searches and breaks ties in a fixed order, so everyone who makes the same
moves gets the same replies.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from .board import EMPTY, Move, Position
from .evaluation import worths
from .moves import after, candidates, is_attacked, is_en_passant, is_in_check, legal_moves

_MATE = 1_000_000
_DEEPEST = 12
# Past its depth, a search follows captures for this many half-moves.
_CAPTURE_DEPTH = 6
# A search one half-move deeper visits at least about this many times the positions.
_GROWTH = 4
# The piece's worth may differ by this much in a trade that is still even.
_EVEN_TRADE = 80


class Choice(NamedTuple):
    move: Move
    score: int
    """The mover's lead after the best play found, in hundredths of a pawn."""
    nodes: int
    """How many positions were visited."""


class _OutOfNodesError(Exception):
    pass


def choose(
    position: Position, nodes: int, seen: Collection[Position] = (), among: Sequence[Move] = ()
) -> Choice:
    """The best move found within `nodes` positions. The mover must have a legal move.

    Going back to a position in `seen` counts as a draw. `among` limits the choice to those moves.
    """
    search = _Search(position, nodes, seen)
    lead = search.lead(position)
    moves = sorted(among or legal_moves(position), key=lambda move: -search.gain(position, move))
    best, best_score = moves[0], lead
    with suppress(_OutOfNodesError):
        for depth in range(_DEEPEST):
            # The last best move goes first, so a pass that is cut short can only improve on it.
            moves.sort(key=lambda move: move != best)
            alpha = -_MATE
            for move in moves:
                reached, gained = after(position, move), lead + search.gain(position, move)
                score = -search.score(reached, -gained, depth, 1, -_MATE, -alpha)
                if score > alpha:
                    best, best_score, alpha = move, score, score
            if abs(alpha) > _MATE // 2 or (depth and search.visited * _GROWTH > nodes):
                break
    return Choice(best, best_score, search.visited)


class _Search:
    def __init__(self, root: Position, nodes: int, seen: Collection[Position]) -> None:
        self.worths = worths(root.board)
        self.nodes = nodes
        self.seen = frozenset(seen)
        self.visited = 0
        # By half-move: the last move that was too good to allow. It often is again.
        self.killers: dict[int, Move] = {}

    def lead(self, position: Position) -> int:
        return sum(
            self.worths[piece][square] * (1 if piece.isupper() == position.is_white_turn else -1)
            for square, piece in enumerate(position.board)
        )

    def gain(self, position: Position, move: Move) -> int:
        """What a move adds to the mover's lead. A castling rook's step is not counted."""
        origin, target, promotion = move
        board, worth = position.board, self.worths
        piece = board[origin]
        gain = worth[board[target]][target] - worth[piece][origin]
        if promotion:
            piece = promotion.upper() if position.is_white_turn else promotion
        elif target == position.en_passant and is_en_passant(position, move):
            gain += worth[piece.swapcase()][target + (8 if position.is_white_turn else -8)]
        return gain + worth[piece][target]

    def score(
        self, position: Position, lead: int, depth: int, ply: int, alpha: int, beta: int
    ) -> int:
        """For the side to move, whose `lead` it is. It is exact only between alpha and beta."""
        if self.visited == self.nodes:
            raise _OutOfNodesError
        self.visited += 1
        if position in self.seen:
            return 0
        if depth <= -_CAPTURE_DEPTH:
            return lead
        is_white = position.is_white_turn
        is_check = is_in_check(position.board, is_white)
        if depth > 0 or is_check:
            # This stands if no move turns out to be legal. A quicker mate scores more.
            best = ply - _MATE
            moves = self._all_moves(position, ply)
        elif lead >= beta:
            return lead
        else:
            best, alpha = lead, max(alpha, lead)
            moves = self._captures(position, alpha - lead)
        for gain, move in moves:
            reached = after(position, move)
            if is_in_check(reached.board, is_white):
                continue
            score = -self.score(reached, -lead - gain, depth - 1, ply + 1, -beta, -alpha)
            if score >= beta:
                self.killers[ply] = move
                return score
            best, alpha = max(best, score), max(alpha, score)
        is_stalemate = best == ply - _MATE and not is_check
        return 0 if is_stalemate else best

    def _all_moves(self, position: Position, ply: int) -> list[tuple[int, Move]]:
        moves = candidates(position)
        ordered = sorted([(self.gain(position, move), move) for move in moves], reverse=True)
        if (killer := self.killers.get(ply)) and killer in moves:
            first = (self.gain(position, killer), killer)
            ordered.remove(first)
            ordered.insert(0, first)
        return ordered

    def _captures(self, position: Position, needed: int) -> list[tuple[int, Move]]:
        """Those that gain what is needed, and do not give a piece for a lesser, guarded one."""
        board, found = position.board, []
        for move in candidates(position, quiet=False):
            origin, target, _ = move
            if (gain := self.gain(position, move)) <= needed:
                continue
            risk = self.worths[board[origin]][origin]
            if risk > gain + _EVEN_TRADE:
                lifted = board[:origin] + EMPTY + board[origin + 1 :]
                if is_attacked(lifted, target, not position.is_white_turn):
                    continue
            found.append((risk // 8 - gain, gain, move))
        return [(gain, move) for _, gain, move in sorted(found)]
