SETTINGS = [
    {"wordLength": 4, "shortestWord": 3, "shortestList": 5, "longestList": 15, "hints": False},
    {"wordLength": [8, 9], "doubles": False, "wordFilterExp": "!includes(word, 'e')"},
    {"targets": ["holly", "santa", "carol", "mistletoe"]},
    {"phrase": "Sample Text"},
]


def next_move(game, puzzle, state, random):
    """A hint, then words until the first rank."""
    if state.rank:
        return {"done": True}
    if puzzle.settings.hints and not state.hinted:
        return {"hint": True}
    return {"word": random.choice(state.missing)}
