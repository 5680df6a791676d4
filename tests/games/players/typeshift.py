SETTINGS = [
    {"columns": 9, "coreWords": [2, 3], "lockedEnds": True, "hints": False},
    {"columns": 4, "coreWords": 7, "shortestColumn": 4, "wordFilterExp": "!includes(word, 'e')"},
    {"coreOnly": True, "targets": ["holly", "santa", "carol", "rudolph", "snowman"]},
]


def next_move(game, puzzle, state, random):
    view = game.view(state)
    if puzzle.settings.hints and not view["hint"] and random.random() < 0.3:
        return {"hint": True}
    words = puzzle.core if random.random() < 0.6 else puzzle.words
    word = random.choice(sorted(set(words) - set(state.found)))
    if random.random() < 0.5:
        return {"word": word}
    return {"word": word.upper(), "slides": random.randint(3, 9), "distance": random.randint(9, 20)}
