"""Figures with 95% intervals, rounded for a reply."""

from puzzlery._base.wire.difficulty import Estimate

_DIGITS = 4


def rounded(value: float) -> float:
    return float(f"{value:.{_DIGITS}g}")


def estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(rounded(value), rounded(low), rounded(high))
