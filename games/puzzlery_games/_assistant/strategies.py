"""The four ways to rank guesses."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from .search import WIDTH, OverBudgetError, Search, promise
from .table import Array, Table
from .tools import Strategy

_BUDGET = 60_000_000


@dataclass(frozen=True, slots=True)
class Ranking:
    order: Array
    """Guesses, best first. A possible answer wins a tie."""
    scores: Array
    """By guess. NaN where there is none."""
    possible: Array
    narrowed: bool = False

    def best(self) -> Array:
        """The first, and all that are as good."""
        first = self.order[0]
        tied = (self.scores == self.scores[first]) & (self.possible == self.possible[first])
        tied[first] = True
        best: Array = self.order[tied[self.order]]
        return best


def rank(
    table: Table,
    remaining: Array,
    strategy: Strategy,
    known: Collection[str] = (),
    legal: Array | None = None,
) -> Ranking:
    """`known` letters have been green or yellow. In hard mode, `legal` marks what may be played."""
    count, possible = len(remaining), table.possible(remaining)
    if strategy == "frequency":
        scores = _letter_points(table, remaining, known) + possible
        useful, costs = scores > 0, -scores
    else:
        splits = table.splits(remaining)
        useful = possible | (splits.groups > 1)
        if strategy == "elimination":
            scores, costs = 1 - splits.squares / count**2, splits.squares
        elif strategy == "entropy":
            scores, costs = (np.log2(count) - splits.spread / count).clip(0), splits.spread
        else:
            bound, costs = promise(splits, possible, count)
            # With no group above two the bound is met, so the best such guesses need no search.
            met = splits.squares == 3 * count - 2 * splits.groups
            least = bound.min() if legal is None else bound[legal].min()
            scores = np.where(met & (bound == least), bound / count, np.nan)
    guesses = np.flatnonzero(useful if legal is None else useful & legal)
    order = guesses[np.lexsort((~possible[guesses], costs[guesses]))]
    ranking = Ranking(order, scores, possible)
    if strategy == "lookahead":
        return _look_ahead(table, remaining, ranking, hard=legal is not None)
    return ranking


def occurrences(table: Table, remaining: Array) -> Array:
    """Of each letter of the table's alphabet."""
    return np.bincount(table.letters[remaining].ravel(), minlength=len(table.alphabet))


def _letter_points(table: Table, remaining: Array, known: Collection[str]) -> Array:
    worth = occurrences(table, remaining) * [letter not in known for letter in table.alphabet]
    letters = np.sort(table.letters)
    points: Array = (worth[letters] * (np.diff(letters, prepend=-1) != 0)).sum(1)
    return points


def _look_ahead(table: Table, remaining: Array, estimated: Ranking, hard: bool) -> Ranking:
    """Searches the likeliest guesses, then the likeliest answers, while the budget lasts."""
    order, scores, possible = estimated.order, estimated.scores.copy(), estimated.possible
    search, narrowed = Search(table, _BUDGET, hard), True
    with suppress(OverBudgetError):
        for guess in order[:WIDTH].tolist():
            scores[guess] = search.total(guess, remaining) / len(remaining)
        narrowed = hard
        for guess in order[possible[order]][:WIDTH].tolist():
            scores[guess] = search.total(guess, remaining) / len(remaining)
    searched = ~np.isnan(scores[order])
    ahead = order[searched]
    ahead = ahead[np.lexsort((~possible[ahead], scores[ahead]))]
    return Ranking(np.concatenate([ahead, order[~searched]]), scores, possible, narrowed)
