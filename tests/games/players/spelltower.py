from puzzlery_games._spelltower import solution

GIVE_UP = 0.05


def next_move(game, puzzle, state, random):
    """The proof, with now and then an early finish."""
    played = len(state.found)
    if played and random.random() < GIVE_UP:
        return {"done": True}
    return {"path": solution(puzzle)[played]}
