"""95% intervals."""

from statistics import NormalDist

from puzzlery._base.wire.difficulty import Estimate

_Z = NormalDist().inv_cdf(0.975)
_DIGITS = 4
# Below these degrees of freedom the series is too far out.
_EXACT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by Fisher's series in 1 / freedom."""
    if freedom in _EXACT:
        return _EXACT[freedom]
    return (
        _Z
        + (_Z**3 + _Z) / (4 * freedom)
        + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
        + (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    )


def rounded(value: float) -> float:
    return float(f"{value:.{_DIGITS}g}")


def estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(rounded(value), rounded(low), rounded(high))
