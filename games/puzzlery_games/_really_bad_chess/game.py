"""Chess with random armies, against a computer that answers everyone alike."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated, ClassVar

from .._protocol import Deed, Game, Json, Order, Outcome
from .._words import WordList
from . import body as fen
from . import deeds, generator, rules, simulated
from .board import is_dark, material, rows
from .body import Puzzle
from .engine import choose
from .moves import is_in_check, legal_moves
from .notation import from_uci, to_uci
from .rules import Action, State
from .settings import ChessSettings
from .wire import Result, View

# A hint looks at this many positions, so it usually sees further than the computer does.
HINT_NODES = 8_000
_FIGURINES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
# A newcomer is offered an easier game if White has less than this many times Black's material.
_GENTLE_ADVANTAGE = 1.45


class ReallyBadChess(Game[Puzzle, State, Action]):
    move_type = Annotated[Action, rules.KINDS_OF_ACTION]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    options: ClassVar = {"level": tuple(generator.ADVANTAGES)}
    settings: ChessSettings = ChessSettings()

    def parse(self, body: str, words: WordList) -> Puzzle:
        return fen.read(body)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle, self.settings)

    def apply(self, state: State, move: Action, seconds: float) -> tuple[State, Result]:
        state = rules.apply(state, move)
        return state, {"notation": state.plies[-1].notation} if move.move else {}

    def think(self, state: State) -> Json | None:
        """A hint is a reply too, so that it is stored and a replay never searches."""
        if state.wants_hint:
            return {"hint": to_uci(choose(state.position, HINT_NODES, state.positions).move)}
        if state.ending or state.position.is_white_turn:
            return None
        choice = choose(state.position, state.settings.computer_nodes, state.positions)
        return {"move": to_uci(choice.move)}

    def thinks_hard(self, puzzle: Puzzle) -> bool:
        return True

    def apply_reply(self, state: State, reply: Json) -> State:
        if "hint" in reply:
            return replace(state, wants_hint=False, hint=from_uci(reply["hint"]))
        return rules.advance(state, from_uci(reply["move"]))

    def view(self, state: State) -> View:
        position = state.position
        return {
            "fen": fen.write(position, state.latest.idle, len(state.plies) // 2 + 1),
            "rows": rows(position.board),
            "legal": [] if state.ending else [to_uci(move) for move in legal_moves(position)],
            "check": is_in_check(position.board, position.is_white_turn),
            "history": [
                {
                    "move": to_uci(ply.move),
                    "notation": ply.notation,
                    "piece": ply.piece,
                    "captured": ply.captured,
                }
                for ply in state.plies
            ],
            "moves": state.moves,
            "material": [material(position.board, is_white) for is_white in (True, False)],
            "canUndo": state.can_undo,
            "hint": to_uci(state.hint) if state.hint else None,
            "hintsLeft": state.hints_left,
            "hintsTaken": state.hints,
            "ending": state.ending,
            "over": state.is_over,
            "rules": {"undo": state.settings.undo, "hints": state.settings.hints},
        }

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, seconds) if state.is_over else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return deeds.counts(state)

    def simulate(self, state: State, random: Random) -> Json:
        return simulated.next_action(state, random)

    def generate(self, order: Order) -> str:
        level = order.options.get("level", generator.USUAL_LEVEL)
        advantage = self.settings.advantage or generator.ADVANTAGES[level]
        return fen.write(generator.opening(order.random, self.settings.layout, advantage)) + "\n"

    def ignored_options(self) -> list[str]:
        return ["level"] if self.settings.advantage else []

    def warm_up(self, puzzle: Puzzle) -> dict[str, str] | None:
        white, black = (material(puzzle.position.board, is_white) for is_white in (True, False))
        # An advantage that a setting forces may be forced on practice too.
        if self.settings.advantage or white >= _GENTLE_ADVANTAGE * black:
            return None
        return {"level": "1"}

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        """The middle of each side's back rank. A whole board would be too small to read."""
        board = puzzle.position.board
        tiles = rows(
            "".join(
                _FIGURINES.get(piece, "#" if is_dark(square) else ".")
                for square, piece in enumerate(board)
            )
        )
        return [tiles[row][2:6] for row in (0, 3, 4, 7)]
