"""log time = μ + puzzle effect + player effect + noise, with the players' effects random.

The players are eliminated from the normal equations, which leaves one equation for each puzzle.
"""

import math
from typing import NamedTuple

import numpy as np

from puzzlery._base.wire.difficulty import Estimate
from puzzlery._features.analytics.difficulty.intervals import estimate, rounded
from puzzlery._features.analytics.difficulty.sample import Floats, Sample, totals
from puzzlery._features.analytics.student import student

# A variance from fewer degrees of freedom is too rough to weigh plays by.
_LEAST_FREEDOM = 10
# Keeps the equations solvable when the model fits the times exactly.
_LEAST_NOISE = 1e-6
# Up to this many plays each, counting players' pairs of puzzles beats a matrix product.
_FEW_PLAYS = 24
_BLOCK_CELLS = 2_000_000


class Rating(NamedTuple):
    plays: int
    raw: float
    adjusted: Estimate


class Ratings(NamedTuple):
    puzzles: list[Rating]
    # False if too few players came back to tell a quick player from an easy puzzle.
    allows_for_players: bool


class _Variances(NamedTuple):
    noise: float
    players: float | None
    freedom: int


def rate(sample: Sample) -> Ratings:
    """Each puzzle against the usual, which is the mean effect over all the plays."""
    logs = sample.logs - sample.logs.mean()
    plays = np.bincount(sample.puzzles)
    raw = totals(sample.puzzles, logs) / plays
    variances = _variances(sample, logs, raw)
    shrinkage = variances.noise / variances.players if variances.players else math.inf
    matrix, right = _equations(sample, logs, shrinkage)
    inverse = np.linalg.inv(matrix)
    effects, weights = inverse @ right, plays / len(logs)
    effects -= weights @ effects
    shared = inverse @ weights
    spread = np.maximum(inverse.diagonal() - 2 * shared + weights @ shared, 0)
    margins = student(variances.freedom) * np.sqrt(variances.noise * spread)
    bounds = np.exp([effects, effects - margins, effects + margins]).T
    return Ratings(
        [
            Rating(int(count), rounded(math.exp(mean)), estimate(*ratios))
            for count, mean, ratios in zip(plays, raw, bounds, strict=True)
        ],
        variances.players is not None,
    )


def _variances(sample: Sample, logs: Floats, raw: Floats) -> _Variances:
    """Henderson's method 3: noise is what is left once every player has an effect of their own."""
    freedom = len(logs) - len(raw)
    if freedom < _LEAST_FREEDOM:
        return _Variances(float(logs.var(ddof=1)), None, len(logs) - 1)
    least = _LEAST_NOISE * float(logs.var())
    within = max(float(np.sum((logs - raw[sample.puzzles]) ** 2)) / freedom, least)

    # The matrix is singular, once for each group of puzzles that shares no player with the rest.
    matrix, right = _equations(sample, logs, 0)
    values, vectors = np.linalg.eigh(matrix)
    kept = values > 1e-9 * max(values[-1], 1)
    plays = np.bincount(sample.players)
    left = len(logs) - len(plays) - int(kept.sum())
    if left < _LEAST_FREEDOM:
        return _Variances(within, None, freedom)
    by_players = np.sum(totals(sample.players, logs) ** 2 / plays)
    by_puzzles = np.sum((right @ vectors[:, kept]) ** 2 / values[kept])
    noise = max(float(logs @ logs - by_players - by_puzzles) / left, least)
    return _Variances(noise, max(within - noise, 0), left)


def _equations(sample: Sample, logs: Floats, shrinkage: float) -> tuple[Floats, Floats]:
    """`shrinkage` acts as that many more plays by each player, all at the usual pace."""
    plays = np.bincount(sample.players)
    paces = totals(sample.players, logs) / (plays + shrinkage)
    right = totals(sample.puzzles, logs - paces[sample.players])
    size = len(right)
    matrix = np.diag(np.bincount(sample.puzzles).astype(np.float64))
    # Players with equally many plays have equal weight, and their puzzles make a rectangle.
    in_order = sample.puzzles[np.lexsort((sample.players, plays[sample.players]))]
    start = 0
    for count, players in zip(*np.unique(plays, return_counts=True), strict=True):
        rows = in_order[start : start + count * players].reshape(players, count)
        start += rows.size
        few = count <= _FEW_PLAYS
        step = _BLOCK_CELLS // (count**2 if few else size)
        for block in np.split(rows, range(step, players, step)):
            if few:
                pairs = (block[:, :, None] * size + block[:, None, :]).ravel()
                together = np.bincount(pairs, minlength=size**2).reshape(size, size)
                matrix -= together / (count + shrinkage)
            else:
                played = np.zeros((len(block), size))
                np.put_along_axis(played, block, 1, axis=1)
                matrix -= played.T @ played / (count + shrinkage)
    return matrix, right
