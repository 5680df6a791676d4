"""Finding things on the crossword's page, and simulated puzzles of any size to show on it."""

from itertools import cycle

from puzzlery_games._crossword.model import Cell, Grid


def simulated(side, letters, clue):
    """A body whose cells run through `letters` over and over. Every clue has a hint."""
    supply = cycle(letters)
    rows = [
        ["#" if (column + 2 * row) % 7 == 6 else next(supply) for column in range(side)]
        for row in range(side)
    ]
    cells = {
        (r, c): Cell((s,)) for r, row in enumerate(rows) for c, s in enumerate(row) if s != "#"
    }
    ids = [f"{way}{number}" for way, number, _ in Grid(side, side, cells).numbered_runs()]
    clues = [f"{id}. {clue}\n{id} ^Hint: {clue}" for id in ids]
    return "\n".join(["## Grid", *map("".join, rows), "## Clues", *clues])


RUSSIAN = simulated(15, "КОТЁЖЩЫ", "Условное определение обычной длины")


def cell(page, row, column):
    return page.locator(f"#game [role=row]:nth-child({row + 1}) > :nth-child({column + 1})")


def tool(page, name):
    return page.locator(f"[data-tool={name}]")
