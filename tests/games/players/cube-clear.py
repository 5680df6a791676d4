GIVE_UP = 0.1
SETTINGS = [
    {"size": 4, "parWords": 2, "wordFilterExp": "!includes(word, 'e')"},
    {
        "size": 7,
        "parWords": [4, 5, 6],
        "shortestWord": 5,
        "everyLetter": True,
        "targets": ["igloo"],
    },
]


def next_move(game, puzzle, state, random):
    """The proof, with now and then an early finish."""
    played = len(state.attempt.found)
    if played and random.random() < GIVE_UP:
        return {"done": True}
    return {"path": puzzle.proof[played].path}
