from puzzlery_games._spelltower import solution

GIVE_UP = 0.05
SETTINGS = [
    {"columns": 4, "rows": 4, "stars": 20, "blankPercent": 0, "rareTiles": 0},
    {"columns": 12, "rows": 6, "shortestWord": 5, "numberedTiles": 6, "targets": ["rudolph"]},
    {
        "rows": 6,
        "letterValues": {"a": 50},
        "letterWeights": {"A": 4, "s": 0},
        "wordFilterExp": "!includes(word, 'e')",
    },
]


def next_move(game, puzzle, state, random):
    """The proof, with now and then an early finish."""
    played = len(state.found)
    if played and random.random() < GIVE_UP:
        return {"done": True}
    return {"path": solution(puzzle)[played]}
