MISSES = 3


def next_move(game, puzzle, state, random):
    """A hint, a few misses, then the target."""
    view = game.view(state)
    if not view["hints"]:
        return {"hint": True}
    guessed = {row["word"] for row in view["player"]}
    misses = sorted(set(puzzle.words.common(5)) - guessed - {puzzle.target})
    return {"word": random.choice(misses) if len(guessed) < MISSES else puzzle.target}
