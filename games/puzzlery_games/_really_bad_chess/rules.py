"""A play: the player's moves as White, the computer's replies, undoing, hints and the endings."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from .._protocol import IllegalMoveError
from .._schemas import TEXT, TRUE, one_of
from .board import EMPTY, Move, Position
from .body import Puzzle
from .moves import (
    after,
    can_move,
    candidates,
    is_castling,
    is_en_passant,
    is_in_check,
    is_safe,
    normalised,
)
from .notation import algebraic, from_uci
from .settings import ChessSettings

MAX_HINTS = 3
# Undoing could otherwise go on until the play met the site's own limit, and could not end.
MAX_MOVES = 500
_IDLE_HALF_MOVES = 100

Ending = Literal[
    "win", "loss", "stalemate", "repetition", "fifty-moves", "material", "move-limit", "resigned"
]
Uci = Annotated[
    str,
    Meta(
        pattern="^([a-h][1-8]){2}[qrbn]?$",
        max_length=5,
        description="From and to, as in `e2e4`. A promotion adds its piece, as in `a7a8q`. "
        "Castling is the king's move, as in `e1g1`.",
    ),
]


class Action(Struct, frozen=True, forbid_unknown_fields=True):
    """Exactly one of these. `resign` also accepts an ending that could still be undone."""

    move: Uci | None = None
    undo: bool = False
    hint: bool = False
    resign: bool = False

    def __post_init__(self) -> None:
        if (self.move is not None) + self.undo + self.hint + self.resign != 1:
            raise ValueError("Give exactly one of move, undo, hint and resign")
        # The pattern's `$` lets a line end through.
        if self.move and self.move.endswith("\n"):
            raise ValueError("A move cannot end with a line break")


KINDS_OF_ACTION = one_of({"move": TEXT}, {"undo": TRUE}, {"hint": TRUE}, {"resign": TRUE})


class Ply(NamedTuple):
    """One side's move, and what it led to."""

    move: Move
    notation: str
    piece: str
    captured: str | None
    is_castling: bool
    is_en_passant: bool
    position: Position
    idle: int


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    settings: ChessSettings
    plies: tuple[Ply, ...] = ()
    """Those that stand. White's are the even ones."""
    moves: int = 0
    """The player's, including those that were undone."""
    undos: int = 0
    has_just_undone: bool = False
    hints: int = 0
    wants_hint: bool = False
    hint: Move | None = None
    ending: Ending | None = None
    has_resigned: bool = False

    @property
    def latest(self) -> Ply | Puzzle:
        return self.plies[-1] if self.plies else self.puzzle

    @property
    def position(self) -> Position:
        return self.latest.position

    @property
    def positions(self) -> list[Position]:
        return [self.puzzle.position, *(ply.position for ply in self.plies)]

    @property
    def can_undo(self) -> bool:
        is_final = self.ending == "win" or self.has_resigned or self.moves >= MAX_MOVES
        return self.settings.undo and bool(self.plies) and not (self.has_just_undone or is_final)

    @property
    def is_over(self) -> bool:
        """A loss or a draw waits for the player to accept it, for as long as it can be undone."""
        return self.ending is not None and not self.can_undo

    @property
    def hints_left(self) -> int:
        return MAX_HINTS - self.hints if self.settings.hints else 0


def apply(state: State, action: Action) -> State:
    if state.is_over:
        raise IllegalMoveError("over", "The game is over.")
    if action.resign:
        return replace(state, ending=state.ending or "resigned", has_resigned=True, hint=None)
    if action.undo:
        return _undo(state)
    if state.ending:
        raise IllegalMoveError("ended", "The game has ended. Undo your move, or resign.")
    if action.move is None:
        return _ask_for_hint(state)
    move = from_uci(action.move)
    _check_legal(state.position, move, action.move)
    return advance(replace(state, moves=state.moves + 1, has_just_undone=False, hint=None), move)


def advance(state: State, move: Move) -> State:
    """After a legal move by either side."""
    position = state.position
    piece, met = position.board[move[0]], position.board[move[1]]
    takes_in_passing = is_en_passant(position, move)
    captured = piece.swapcase() if takes_in_passing else None if met == EMPTY else met
    ply = Ply(
        move=move,
        notation=algebraic(position, move),
        piece=piece,
        captured=captured,
        is_castling=is_castling(position, move),
        is_en_passant=takes_in_passing,
        position=normalised(after(position, move)),
        idle=0 if captured or piece in "Pp" else state.latest.idle + 1,
    )
    state = replace(state, plies=(*state.plies, ply))
    ending = _ending(state)
    return replace(state, ending=ending) if ending else state


def _check_legal(position: Position, move: Move, text: str) -> None:
    possible = candidates(position)
    if not move[2] and (*move[:2], "q") in possible:
        raise IllegalMoveError("promotion", f"Add the piece that the pawn becomes, as in {text}q.")
    if move not in possible:
        raise IllegalMoveError("illegal", f"White cannot play {text}.")
    if not is_safe(position, move):
        raise IllegalMoveError("check", f"After {text}, your king would be in check.")


def _undo(state: State) -> State:
    if not state.settings.undo:
        raise IllegalMoveError("no-undo", "This puzzle has no undo.")
    if state.has_just_undone:
        raise IllegalMoveError("undo-twice", "You cannot undo twice running.")
    if not state.plies:
        raise IllegalMoveError("nothing-to-undo", "There is no move to undo.")
    # A move that ended the game has no reply to take back with it.
    plies = state.plies[: -2 if state.position.is_white_turn else -1]
    return replace(
        state, plies=plies, undos=state.undos + 1, has_just_undone=True, ending=None, hint=None
    )


def _ask_for_hint(state: State) -> State:
    if not state.settings.hints:
        raise IllegalMoveError("no-hints", "This puzzle has no hints.")
    if state.hint:
        raise IllegalMoveError("hint-shown", "The hint for this move is already shown.")
    if not state.hints_left:
        raise IllegalMoveError("hints-spent", f"You have had all {MAX_HINTS} hints.")
    return replace(state, hints=state.hints + 1, wants_hint=True)


def _ending(state: State) -> Ending | None:
    position = state.position
    if not can_move(position):
        if not is_in_check(position.board, position.is_white_turn):
            return "stalemate"
        return "loss" if position.is_white_turn else "win"
    if position.board.lower().replace(EMPTY, "").replace("k", "") in ("", "b", "n"):
        return "material"
    if state.latest.idle >= _IDLE_HALF_MOVES:
        return "fifty-moves"
    if state.positions.count(position) >= 3:
        return "repetition"
    return "move-limit" if state.moves >= MAX_MOVES else None
