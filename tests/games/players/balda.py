from puzzlery_games._balda.board import is_open
from puzzlery_games._balda.computer import legal_moves

WORDS = 3
SETTINGS = [
    {"size": 4, "scoring": "length", "hints": False, "level": 4, "language": "en"},
    {"size": 6, "scoring": "values", "letterValues": {"A": 20}, "shortestWord": 4},
    {"targets": ["holly", "carol", "snow", "rudolph"], "wordFilterExp": "!includes(word, 'e')"},
]


def next_move(game, puzzle, state, random):
    """A bonus, a few words, then passes until the computer ends the game."""
    cells = range(len(state.board))
    if puzzle.settings.hints and not state.spent:
        cell = random.choice([cell for cell in cells if is_open(state.board, puzzle.size, cell)])
        letter = puzzle.language.alphabet[0]
        return {"bonus": "add", "cell": divmod(cell, puzzle.size), "letter": letter}
    moves = legal_moves(state) if len(state.turns) < 2 * WORDS else []
    if not moves:
        return {"pass": True}
    move = random.choice(moves)
    return {
        "cell": divmod(move.cell, puzzle.size),
        "letter": move.letter,
        "path": [divmod(cell, puzzle.size) for cell in move.path],
        "tried": [puzzle.language.alphabet[:5]],
    }
