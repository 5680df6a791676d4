from puzzlery_games._really_bad_chess.moves import legal_moves
from puzzlery_games._really_bad_chess.notation import to_uci

MOVES = 2
SETTINGS = [
    {
        "layout": "dark-squares",
        "advantage": 0.5,
        "computerNodes": 100,
        "undo": False,
        "hints": False,
    }
]


def next_move(game, puzzle, state, random):
    """A few moves with an undo, and then it resigns. Hints are slow, so it seldom takes one."""
    if state.moves == 1 and state.can_undo:
        return {"undo": True}
    if state.ending or state.moves >= MOVES:
        return {"resign": True}
    if state.hints_left and not state.hints and random.random() < 0.1:
        return {"hint": True}
    return {"move": to_uci(random.choice(legal_moves(state.position)))}
