"""A limit on the work that one run of test cases may do."""

import math
from time import thread_time


class OutOfTimeError(Exception):
    pass


class Budget:
    """Counting moves would not do, since a computer's reply can cost a thousand plain ones.

    It counts the processor time of its own thread, so a busy machine gets as far as an idle one.
    """

    def __init__(self, seconds: float = math.inf) -> None:
        self._end = thread_time() + seconds

    def check(self) -> None:
        if thread_time() > self._end:
            raise OutOfTimeError
