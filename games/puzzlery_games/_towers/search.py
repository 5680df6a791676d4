"""The paths that spell a typed word."""

from collections.abc import Iterator

from .tower import Cell, Tower, touching

# A tower of few different letters can spell one word in millions of ways.
MOST_STEPS = 5_000


def paths(tower: Tower, letters: str) -> Iterator[tuple[Cell, ...]]:
    """In reading order, and no more than MOST_STEPS of search can find."""
    # From the last letter back, keep only the tiles from which the word could be finished.
    viable: list[set[Cell]] = []
    for letter in reversed(letters):
        cells = {cell for cell, tile in tower.items() if tile.letter == letter}
        if viable:
            cells = {cell for cell in cells if not viable[0].isdisjoint(touching(cell))}
        viable.insert(0, cells)

    pending: list[tuple[Cell, ...]] = [(cell,) for cell in sorted(viable[0], reverse=True)]
    for _ in range(MOST_STEPS):
        if not pending:
            return
        path = pending.pop()
        if len(path) == len(letters):
            yield path
        else:
            pending += [
                (*path, cell)
                for cell in reversed(touching(path[-1]))
                if cell in viable[len(path)] and cell not in path
            ]
