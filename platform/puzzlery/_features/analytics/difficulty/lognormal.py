"""The log-normal fit of solve times, and what shows how good it is."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from puzzlery._base.wire.difficulty import Estimate
from puzzlery._features.analytics.difficulty.intervals import estimate
from puzzlery._features.analytics.difficulty.sample import Floats, Sample, totals
from puzzlery._features.analytics.student import student

MOST_QUANTILES = 200
_FEWEST_BINS, _MOST_BINS = 8, 40
# It moves the edges off round times, where rounding would put a query's plays in another bin.
_NUDGE = 1e-9


class Bin(NamedTuple):
    low: float
    high: float
    plays: int
    fitted: float


class Quantile(NamedTuple):
    share: float
    fitted: float
    seconds: float


def fit(sample: Sample) -> tuple[Estimate, Estimate]:
    """μ and σ. The times must not all be equal."""
    mu, sigma = float(sample.logs.mean()), float(sample.logs.std(ddof=1))
    deviations = sample.logs - mu
    margin = _margin(sample, deviations)
    # On a log scale, so that σ's interval stays above 0.
    squares = (deviations / sigma) ** 2
    factor = math.exp(_margin(sample, (squares - squares.mean()) / 2))
    return estimate(mu, mu - margin, mu + margin), estimate(sigma, sigma / factor, sigma * factor)


def _margin(sample: Sample, deviations: Floats) -> float:
    """For a mean. Plays by one player are alike, as are plays of one puzzle, and each widens it."""
    plays = len(deviations)
    alone = float(deviations @ deviations) / (plays * (plays - 1))
    square = student(plays - 1) ** 2 * alone
    for groups in (sample.players, sample.puzzles):
        squares = totals(groups, deviations) ** 2
        if freedom := len(squares) - 1:
            clustered = float(squares.sum()) / plays**2 * len(squares) / freedom
            # Satterthwaite: where a few groups give most of the variance, it is less certain.
            if unevenness := float(squares.var()):
                freedom = min(freedom, math.ceil(2 * freedom * squares.mean() ** 2 / unevenness))
            square += student(freedom) ** 2 * max(clustered - alone, 0)
    return math.sqrt(square)


def histogram(logs: Floats, curve: NormalDist) -> list[Bin]:
    """Bins of equal width in log time, with their edges in seconds."""
    bins = min(max(math.isqrt(len(logs)), _FEWEST_BINS), _MOST_BINS)
    counts, edges = np.histogram(logs, bins, (logs.min() - _NUDGE, logs.max()))
    return [
        Bin(math.exp(low), math.exp(high), int(n), len(logs) * (curve.cdf(high) - curve.cdf(low)))
        for low, high, n in zip(edges[:-1], edges[1:], counts, strict=True)
    ]


def quantiles(logs: Floats, curve: NormalDist) -> list[Quantile]:
    points = min(len(logs), MOST_QUANTILES)
    shares = (np.arange(points) + 0.5) / points
    times = np.quantile(np.exp(logs), shares, method="hazen")
    return [
        Quantile(float(share), math.exp(curve.inv_cdf(share)), float(seconds))
        for share, seconds in zip(shares, times, strict=True)
    ]
