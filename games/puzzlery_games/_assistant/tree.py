"""A strategy's whole decision tree."""

from collections.abc import Callable

from .search import Search
from .strategies import rank
from .table import Array, Table
from .tools import Strategy


def grow(
    table: Table, strategy: Strategy, progress: Callable[[float], None] = lambda done: None
) -> list[list[str]]:
    """For each answer in order, the guesses that reach it. `progress` is told the share done."""
    search = Search(table)
    if strategy == "lookahead":
        search.best_guess(table.everything, progress)

    def choose(remaining: Array, path: list[str]) -> int:
        if strategy == "lookahead" or len(remaining) <= 2:
            return search.best_guess(remaining)
        known = set("".join(path)).intersection(table.answers[remaining[0]])
        return int(rank(table, remaining, strategy, known).order[0])

    paths: dict[int, list[str]] = {}
    branches: list[tuple[Array, list[str]]] = [(table.everything, [])]
    while branches:
        remaining, path = branches.pop()
        guess = choose(remaining, path)
        path = [*path, table.guesses[guess]]
        if guess in remaining:
            paths[guess] = path
        branches += [(group, path) for group in table.groups(guess, remaining)]
        if strategy != "lookahead":
            progress(len(paths) / len(table.answers))
    progress(1)
    return [paths[answer] for answer in sorted(paths)]
