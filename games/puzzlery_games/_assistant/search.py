"""Looking ahead: a beam search for the fewest guesses in total, over every answer that is left."""

import math
from collections.abc import Callable

import numpy as np

from .table import Array, Splits, Table, measure

WIDTH = 10
# Work is counted in pairs of a guess and an answer, so that a budget gives the same result on
# every machine. These are the costs of one call to numpy and of following one guess, in pairs.
_CALL, _FOLLOW = 1_500, 4_000


class OverBudgetError(Exception):
    pass


def promise(splits: Splits, possible: Array, count: int) -> tuple[Array, Array]:
    """Each guess's least conceivable total, and the estimate that orders the search.

    At best, one answer of each group falls to the next guess and the others to the one after.
    """
    bound = 3 * count - splits.groups - possible
    return bound, bound + 0.1 * splits.spread


class Search:
    def __init__(self, table: Table, budget: float = math.inf, hard: bool = False) -> None:
        """In hard mode it follows up with possible answers alone, which are always legal."""
        self._table = table
        self._budget = budget
        self._hard = hard
        self._solved: dict[bytes, tuple[int, int]] = {}
        self._floors: dict[bytes, float] = {}

    def best_guess(self, remaining: Array, progress: Callable[[float], None] | None = None) -> int:
        if len(remaining) <= 2:
            return int(remaining[0])
        self._least(remaining, math.inf, progress)
        return self._solved[remaining.tobytes()][1]

    def total(
        self,
        guess: int,
        remaining: Array,
        limit: float = math.inf,
        progress: Callable[[float], None] | None = None,
    ) -> float:
        """Starting with `guess`. A result of `limit` or more is only a lower bound."""
        self._spend(_FOLLOW + 100 * len(remaining))
        groups = self._table.groups(guess, remaining)
        total: float = len(remaining) + sum(2 * len(group) - 1 for group in groups)
        for group in groups:
            if total >= limit or len(group) <= 2:
                break
            total -= 2 * len(group) - 1
            total += self._least(group, limit - total)
            if progress:
                progress(len(group) / len(remaining))
        return total

    def _least(
        self, remaining: Array, limit: float, progress: Callable[[float], None] | None = None
    ) -> float:
        key = remaining.tobytes()
        if key in self._solved:
            return self._solved[key][0]
        if self._floors.get(key, 0) >= limit:
            return self._floors[key]
        best = None
        for place, (guess, bound) in enumerate(self._candidates(remaining)):
            if bound < limit:
                total = self.total(guess, remaining, limit, progress and _share(progress, place))
                if total < limit:
                    best, limit = guess, total
        if best is None:
            self._floors[key] = limit
        else:
            self._solved[key] = int(limit), best
        return limit

    def _candidates(self, remaining: Array) -> list[tuple[int, int]]:
        count = len(remaining)
        if self._hard or count <= 20:
            self._spend(count * (count + 2 * _CALL) + 10 * _CALL)
            splits = measure(self._table.codes[np.ix_(remaining, remaining)])
            bound, estimate = promise(splits, np.ones(count, bool), count)
            # A word that cannot be the answer needs 2 × count guesses at least.
            if self._hard or bound.min() <= 2 * count:
                return [(int(remaining[at]), int(bound[at])) for at in _lowest(estimate)]
        self._spend((count + 10) * (len(self._table.guesses) + 2 * _CALL))
        splits, possible = self._table.splits(remaining), self._table.possible(remaining)
        bound, estimate = promise(splits, possible, count)
        # Without this, rhymes that can only be tried one by one would be tried in every order.
        floor = _fullest_tree(count, int((splits.groups - possible).max()))
        useful = (at for at in _lowest(estimate) if splits.groups[at] > 1)
        return [(at, max(floor, int(bound[at]))) for at in useful]

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise OverBudgetError


def _fullest_tree(count: int, branches: int) -> int:
    """The total if every guess were an answer and had this many branches."""
    total, level = 0, 1
    while count > 0:
        total, count, level = total + count, count - level, level * branches
    return total


def _lowest(values: Array) -> list[int]:
    """The places of the `WIDTH` lowest. Earlier ones win ties."""
    last = min(WIDTH, len(values)) - 1
    places = np.flatnonzero(values <= np.partition(values, last)[last])
    return [int(at) for at in places[values[places].argsort(kind="stable")[:WIDTH]]]


def _share(progress: Callable[[float], None], place: int) -> Callable[[float], None]:
    """Turns steps through one candidate into the share of the whole search that is done."""
    done = float(place)

    def step(size: float) -> None:
        nonlocal done
        done += size
        progress(done / WIDTH)

    return step
