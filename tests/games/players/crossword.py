SETTINGS = [
    {"hints": False, "checks": False, "reveals": False},
    {"downsOnly": True, "hintsHeld": 1, "hintSeconds": 60},
    {"hintsOnly": True},
    {"size": 6, "wordFilterExp": "!includes(word, 'e')"},
    {"targets": ["snow", "sled", "frost", "elf"]},
]


def next_move(game, puzzle, state, random):
    empty = sorted(puzzle.clues_at.keys() - state.letters.keys())
    if puzzle.settings.reveals and len(empty) == 1 and random.random() < 0.5:
        return {"reveal": empty}
    if puzzle.settings.checks and state.letters and not state.checks:
        return {"check": "grid"}
    return game.simulate(state, random)
