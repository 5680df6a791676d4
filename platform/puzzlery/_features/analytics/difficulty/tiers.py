"""Cut-offs that give wanted shares, and the augmentations that award them."""

import math
import re
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from puzzlery._base.errors import InvalidError
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.difficulty import CutOff, Tier
from puzzlery._features.analytics.difficulty.sample import Floats

MAX_PERCENTS = 10
USUAL_PERCENTS = "10, 25, 50"
_LEAST_PERCENT, _MOST_PERCENT = 0.01, 99.99
# A rounder cut-off is worth missing the wanted share by this much more of itself.
_ROUNDING_SLACK = 0.02


def read_percents(typed: str) -> list[float]:
    """Percentages, such as `10, 25%`. The smallest comes first."""
    words = re.findall(r"[^\s,;%]+", typed)
    if not 1 <= len(words) <= MAX_PERCENTS:
        message = f"percents: give 1 to {MAX_PERCENTS} percentages, such as {USUAL_PERCENTS}."
        raise InvalidError(message, field="percents")
    for word in words:
        if (
            not re.fullmatch(r"\d*\.?\d+", word)
            or not _LEAST_PERCENT <= float(word) <= _MOST_PERCENT
        ):
            message = (
                f"percents: `{word}` is not a percentage from {_LEAST_PERCENT} to {_MOST_PERCENT}."
            )
            raise InvalidError(message, field="percents")
    return sorted(set(map(float, words)))


def propose(
    percents: Sequence[float], seconds: Floats, points: Floats, curve: NormalDist
) -> list[Tier]:
    """`points` is NaN for a play without any, which reaches no cut-off."""
    plays, times = len(seconds), np.sort(seconds)
    # Negated, so that lower is better, as with time.
    debts = np.sort(-points[~np.isnan(points)])
    tiers = []
    for percent in percents:
        by_points = None
        if len(debts) and debts[0] != debts[-1]:
            debt = _cut_off(debts, percent, plays)
            by_points = CutOff(-debt.value, debt.percent)
        on_curve = _reaching(times, math.exp(curve.inv_cdf(percent / 100)), plays)
        by_curve = CutOff(tidy(round(100 - percent, 6)), round(on_curve, 2))
        tiers.append(Tier(tidy(percent), _cut_off(times, percent, plays), by_points, by_curve))
    return tiers


def _reaching(ordered: Floats, limit: float, plays: int) -> float:
    return 100 * int(np.searchsorted(ordered, limit, "right")) / plays


def _cut_off(ordered: Floats, percent: float, plays: int) -> CutOff:
    """The roundest limit whose share is about as near as ties allow."""

    def miss(limit: float) -> float:
        return abs(_reaching(ordered, limit, plays) - percent)

    at = min(int(plays * percent / 100), len(ordered) - 1)
    before = max(int(np.searchsorted(ordered, ordered[at])) - 1, 0)
    best = min(float(ordered[before]), float(ordered[at]), key=miss)
    allowed = miss(best) + _ROUNDING_SLACK * min(percent, 100 - percent)
    rounder = (float(f"{best:.{digits}g}") for digits in range(2, 18))
    limit = next(each for each in rounder if math.isfinite(each) and miss(each) <= allowed)
    return CutOff(tidy(limit), round(_reaching(ordered, limit, plays), 2))


def persisted_deeds(tiers: Sequence[Tier]) -> list[dict[str, str]]:
    """The best tier has the highest number, and a play that reaches none gets 0."""
    by_time = _ladder([f"time <= {tier.time.value}" for tier in tiers])
    entries = [{"stableID": "time-tier", "filterExp": "time > 0", "valueExp": by_time}]
    if tests := [f"points >= {tier.points.value}" for tier in tiers if tier.points]:
        entries.append({"stableID": "points-tier", "valueExp": _ladder(tests)})
    return entries


def _ladder(tests: Sequence[str]) -> str:
    # Ties can give two tiers one cut-off, and then the lower is never awarded.
    steps = {test: len(tests) - tests.index(test) for test in tests}
    return "".join(f"{test} ? {tier} : " for test, tier in steps.items()) + "0"
