MISSES = 3
SETTINGS = [
    {"wordLength": 4, "wordFilterExp": "!includes(word, 'e')", "level": 3},
    {"wordLength": 8, "guesses": 12, "hardMode": True, "level": 2},
    {"wordLength": 3, "guesses": 2, "computer": False, "hints": False},
    {"colours": "one-lie", "targets": ["holly", "santa", "carol", "noels", "myrrh", "yules"]},
    {"colours": "lie-each-row", "level": 2},
    {"colours": "counted", "guesses": 10, "level": 3},
]


def next_move(game, puzzle, state, random):
    """A hint, a few misses, then the target."""
    view = game.view(state)
    if puzzle.settings.hints and not view["hints"]:
        return {"hint": True}
    guessed = {row["word"] for row in view["player"]}
    misses = sorted(set(puzzle.words.common(len(puzzle.target))) - guessed - {puzzle.target})
    if puzzle.settings.hard_mode:
        misses = [word for word in misses if all(row.allows(word) for row in state.player)]
    return {"word": random.choice(misses) if misses and len(guessed) < MISSES else puzzle.target}
