"""Intervals for a ratio of two sums over players, and for the difference between two such ratios.

A player's plays resemble each other, so the evidence is in players, however often each played.
docs/analysts/comparisons.md gives the method, and how often it is right.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlery._features.analytics.student import student

MISS = 0.05
FEWEST_PLAYERS = 5
# Fewer than this may all have the same value by chance.
_FEWEST_ALIKE = 30
_ROUNDING = 1e-12

Numbers = NDArray[np.float64]
Ends = tuple[float, float]


class Totals(NamedTuple):
    """Each player's part of the two sums. For a mean, `bottoms` counts their plays."""

    players: NDArray[np.int64]
    tops: Numbers
    bottoms: Numbers


class Estimate(NamedTuple):
    value: float
    players: NDArray[np.int64]
    # How far the value would fall if each player were left out. The squares add up to its variance.
    pulls: Numbers
    error: float
    freedom: float
    # For a share: how many independent plays would tell as much.
    trials: float | None

    @property
    def has_interval(self) -> bool:
        """If every player has the same mean, nothing shows how far another's might lie."""
        return self.trials is not None or self.error > 0

    def ends(self, miss: float = MISS) -> Ends:
        reach = _reach(self.freedom, miss)
        if self.trials is not None:
            return _wilson(self.value, self.trials, reach)
        skew = float(np.sum((self.pulls / self.error) ** 3))
        # A sample from a long tail, as of slow players, usually has too little of that tail.
        extra = skew * min((2 * reach**2 + 1) / 6, reach / 2)
        below, above = reach + max(-extra, 0), reach + max(extra, 0)
        return self.value - self.error * below, self.value + self.error * above


class Difference(NamedTuple):
    value: float
    low: float
    high: float
    shared_players: int


def estimate(totals: Totals, *, is_share: bool) -> Estimate | None:
    """None if the players are too few, or too alike, to show how much the ratio could vary."""
    counted = (totals.tops != 0) | (totals.bottoms != 0)
    players, tops, bottoms = (each[counted] for each in totals)
    count, whole = np.count_nonzero(bottoms), float(bottoms.sum())
    if count < FEWEST_PLAYERS or whole == 0:
        return None
    with np.errstate(all="ignore"):
        value = float(tops.sum()) / whole
        pulls = (tops - value * bottoms) / (whole - bottoms)
        error = float(np.sqrt(pulls @ pulls))
        # Where a few players made most of the plays, the rest count for little.
        worth = float(1 / np.sum((bottoms / whole) ** 2))
    if not math.isfinite(error):
        return None
    freedom = max(worth - 1, 1)
    # Rounding alone leaves a trace of error in values that are all the same.
    error = error if error > abs(value) * _ROUNDING else 0
    if not is_share:
        is_known = error or count >= _FEWEST_ALIKE
        return Estimate(value, players, pulls, error, freedom, None) if is_known else None
    # Only the players who had the rarer outcome show how much it is a habit. With few of them,
    # lean towards the worst case, in which each player always does the same.
    witnesses = min(np.count_nonzero(tops), np.count_nonzero(bottoms - tops))
    seen = min(value * (1 - value) / error**2, whole) if error else whole
    trials = float((witnesses + 1) / (witnesses / seen + 1 / worth))
    return Estimate(value, players, pulls, error, freedom, trials)


def difference(first: Estimate, second: Estimate, miss: float = MISS) -> Difference:
    """A player who is in both moves both the same way, which leaves the difference steadier."""
    _, in_first, in_second = np.intersect1d(
        first.players, second.players, assume_unique=True, return_indices=True
    )
    together = float(first.pulls[in_first] @ second.pulls[in_second])
    likeness = together / first.error / second.error if first.error and second.error else 0
    are_equal = math.isclose(first.value, second.value, rel_tol=_ROUNDING)
    value = 0 if are_equal else first.value - second.value
    if first.trials is None or second.trials is None:
        error = _combined(first.error, second.error, likeness)
        below = above = error * _reach(min(first.freedom, second.freedom), miss)
    else:
        (low, high), (other_low, other_high) = first.ends(miss), second.ends(miss)
        below = _combined(first.value - low, other_high - second.value, likeness)
        above = _combined(high - first.value, second.value - other_low, likeness)
    return Difference(value, value - below, value + above, len(in_first))


def _reach(freedom: float, miss: float) -> float:
    # Rounded, so that the answer is usually in the cache.
    return student(float(f"{freedom:.2g}"), miss)


def _combined(one: float, other: float, likeness: float) -> float:
    """√(one² + other² - 2 × likeness × one × other), in a form that cannot overflow."""
    return math.hypot(one - likeness * other, other * math.sqrt(max(1 - likeness**2, 0)))


def _wilson(share: float, trials: float, reach: float) -> Ends:
    added = reach**2 / trials
    middle = (share + added / 2) / (1 + added)
    half = math.sqrt(added * share * (1 - share) + added**2 / 4) / (1 + added)
    return (middle - half if share > 0 else 0), (middle + half if share < 1 else 1)
