"""Round, equal bins for a histogram, which a few absurd values cannot stretch."""

import math
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from puzzlery._features.analytics.charts import shown

MOST_BINS = 24
# How many typical distances from the median a value may lie, and still get a bin.
_REACH = 10
_ABSURD = 1e12
_FINEST = 0.01


class Bins(NamedTuple):
    edges: list[float]
    # One more than the edges: the first and last are for what lies outside them.
    labels: list[str]


def bins_for(percentiles: Sequence[float]) -> Bins:
    ordinary = [value for value in percentiles if abs(value) < _ABSURD] or [0.0]
    middle = median_low(ordinary)
    typical = median_low([abs(value - middle) for value in ordinary if value != middle] or [0.0])
    near = [value for value in ordinary if abs(value - middle) <= _REACH * typical]
    low, high = min(near), max(near)
    whole = all(value.is_integer() for value in ordinary)
    step = _round_up(max((high - low) / MOST_BINS, 1 if whole else _FINEST))
    # Rounded first, because 0.3 / 0.1 is just under 3.
    start, end = (math.floor(round(value / step, 6)) for value in (low, high))
    edges = [round(place * step, 2) for place in range(start, end + 2)]
    inner = [
        shown(edge) if whole and step == 1 else f"{shown(edge)} to {shown(edge + step)}"
        for edge in edges[:-1]
    ]
    return Bins(edges, [f"Under {shown(edges[0])}", *inner, f"{shown(edges[-1])} or more"])


def _round_up(width: float) -> float:
    power = 10.0 ** math.floor(math.log10(width))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= width)
