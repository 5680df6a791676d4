"""Student's t distribution."""

import math
from functools import lru_cache

import numpy as np

_STEPS = 4000
# With many degrees of freedom, nothing that matters lies further out than this.
_REACH = 12


@lru_cache(maxsize=4096)
def student(freedom: float, miss: float = 0.05) -> float:
    """How many standard errors an interval must reach each way, to miss only so often."""
    # With t = √freedom × tan(angle), the angle's density is cos(angle) ^ (freedom - 1).
    angles = np.linspace(min(math.pi / 2, _REACH / math.sqrt(freedom)), 0, _STEPS + 1)
    density = np.cos((angles[1:] + angles[:-1]) / 2) ** (freedom - 1)
    beyond = np.concatenate(([0], np.cumsum(density)))
    return math.sqrt(freedom) * math.tan(np.interp(miss * beyond[-1], beyond, angles))
