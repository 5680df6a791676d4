"""A simulated player of middling skill, for the demo and the benchmark."""

from random import Random

from .._protocol import Json
from .board import material
from .engine import choose
from .moves import legal_moves
from .notation import to_uci
from .rules import State

_NODES = 250
# The share of the legal moves that it thinks about.
_NOTICED = 0.7
# It resigns after this many moves, or when it is behind by this much material.
_PATIENCE = 45
_HOPELESS = 5


def next_action(state: State, random: Random) -> Json:
    board = state.position.board
    if state.ending:
        return {"resign": True} if state.undos else {"undo": True}
    is_behind = material(board, is_white=False) - material(board, is_white=True) >= _HOPELESS
    if state.moves >= _PATIENCE or (is_behind and state.moves):
        return {"resign": True}
    noticed = [move for move in legal_moves(state.position) if random.random() < _NOTICED]
    return {"move": to_uci(choose(state.position, _NODES, state.positions, noticed).move)}
