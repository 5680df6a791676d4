"""A limit on the work that one run of test cases may do."""

import math
from collections.abc import Callable


class OutOfTimeError(Exception):
    pass


class Budget:
    """Counting moves would not do, since a computer's reply costs far more than a plain move."""

    def __init__(self, seconds: float, clock: Callable[[], float]) -> None:
        self.seconds = seconds
        self._clock = clock
        self._end = clock() + seconds

    def check(self) -> None:
        if self._clock() > self._end:
            raise OutOfTimeError


UNLIMITED = Budget(math.inf, lambda: 0)
