from support.crosswords import PETS

SETTINGS = [
    {"hints": False, "checks": False, "reveals": False},
    {"downsOnly": True, "hintsHeld": 1, "hintSeconds": 60},
    {"hintsOnly": True},
]
BODIES = [
    PETS,
    "Rebus: 1=OG\n\n\nCAT\nO#O\nD1S\n\n\nA1. Feline\nA3. They bark\nD1. Fish\nD2. Small print",
    "SPa\nH#R\nY#M\n\n\nA1. Resort ~ SPA\nA1 ^Hint: Bath, once\nD1. Timid\nD2. Limb ~ ARM",
]


def next_move(game, puzzle, state, random):
    empty = sorted(puzzle.clues_at.keys() - state.letters.keys())
    if puzzle.settings.reveals and len(empty) == 1 and random.random() < 0.5:
        return {"reveal": empty}
    if puzzle.settings.checks and state.letters and not state.checks:
        return {"check": "grid"}
    return game.simulate(state, random)
