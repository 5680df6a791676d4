def next_move(game, puzzle, state, random):
    view = game.view(state)
    if not view["hint"] and random.random() < 0.3:
        return {"hint": True}
    words = puzzle.core if random.random() < 0.6 else puzzle.words
    word = random.choice(sorted(set(words) - set(state.found)))
    if random.random() < 0.5:
        return {"word": word}
    return {"word": word.upper(), "slides": random.randint(3, 9), "distance": random.randint(9, 20)}
