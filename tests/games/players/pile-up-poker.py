SETTINGS = [
    {"size": 5, "lowestCard": 7, "joker": True, "fantasyland": True},
    {"payouts": {"pair": 200, "flush": 1}},
]


def next_move(game, puzzle, state, random):
    """Any cards, in any empty cells."""
    view = game.view(state)
    empty = [(y, x) for y, row in enumerate(view["grid"]) for x, card in enumerate(row) if not card]
    cards, cells = (random.sample(each, view["toPlace"]) for each in (view["held"], empty))
    return {"place": [[card, *cell] for card, cell in zip(cards, cells, strict=True)]}
