SETTINGS = [{"columns": 7, "rows": 9, "largestPiece": 3, "colours": 1, "invisible": True}]


def next_move(game, puzzle, state, random):
    """One piece spun all the way round, then up to four pieces a move turned into place."""
    if not any(state.turns):
        return {"turns": [random.randrange(len(puzzle.pieces))] * 4, "after": 0}
    wrong = [(piece, left) for piece, left in enumerate(state.turns_left()) if left]
    return {"turns": [piece for piece, left in wrong[:4] for _ in range(left)]}
