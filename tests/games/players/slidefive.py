MISSES = 3
SETTINGS = [
    {"wordLength": 3, "columnHeight": 9, "wordFilterExp": "!includes(word, 'e')"},
    {"wordLength": 7, "columnHeight": 3, "targets": ["rudolph", "snowman", "chimney", "present"]},
]


def next_move(game, puzzle, state, random):
    """A few misses, then the target."""
    guessed = {guess["word"] for guess in game.view(state)["guesses"]}
    misses = sorted(puzzle.guessable - guessed - {puzzle.target})
    return {"word": random.choice(misses) if misses and len(guessed) < MISSES else puzzle.target}
