"""Rank ranges: counts of entries in order, which make an exact rank cheap on any board."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import isqrt
from operator import sub

from puzzlery._results.leaderboards.keys import LAST, just_after

# Finding a rank searches the list of ranges, then counts inside one. Counting is far the slower,
# since PostgreSQL must visit the row of each entry that is too new to have been vacuumed.
MAX_RANGE_SIZE = 64
# A recount goes through every range, so new entries are only noted until there are this many.
MAX_UNCOUNTED = 150


class Ranges:
    """One board's ranges, held in memory while their counts are changed."""

    def __init__(self, starts: list[bytes], ahead: Sequence[int], lately: Iterable[bytes]) -> None:
        self.starts = starts
        self._sizes: list[int] = list(map(sub, ahead[1:], ahead))
        self._changed: set[int] = set()
        self.size = ahead[-1]
        self.count(lately, 1)

    @property
    def ahead(self) -> list[int]:
        return list(accumulate(self._sizes, initial=0))

    def count(self, keys: Iterable[bytes], amount: int) -> None:
        for key in keys:
            place = bisect_right(self.starts, key) - 1
            self._sizes[place] += amount
            self._changed.add(place)
            self.size += amount

    def grown(self) -> list[tuple[bytes, bytes]]:
        """Where each range that should be split starts and ends."""
        most, bounds = self._most(), [*self.starts, LAST]
        spans = [(bounds[at], bounds[at + 1]) for at in self._changed if self._sizes[at] > most]
        return [(starts, ends) for starts, ends in spans if ends != just_after(starts)]

    def split(self, starts: bytes, ties: Iterable[tuple[bytes, int]]) -> None:
        """Cut a range into half-full ones. `ties` is each key in it, in order, with its count.

        When many entries tie, they get a range of their own. They all have one rank, so finding
        it needs no counting inside that range.
        """
        place, target = bisect_left(self.starts, starts), self._most() // 2
        sizes = {(last := starts): 0}
        for key, count in ties:
            if count > target:
                sizes[key] = count
                sizes[last := just_after(key)] = 0
            elif sizes[last] >= target:
                sizes[last := key] = count
            else:
                sizes[last] += count
        if self.starts[place + 1 : place + 2] == [last]:
            del sizes[last]
        self.starts[place : place + 1] = sizes
        self._sizes[place : place + 1] = sizes.values()

    def join_thin(self) -> bool:
        """Returns whether it joined any.

        Rising totals leave ranges behind, which would otherwise pile up on an all-time board.
        """
        target, starts, sizes = self._most() // 2, self.starts[:1], self._sizes[:1]
        for start, size in zip(self.starts[1:], self._sizes[1:], strict=True):
            if sizes[-1] + size <= target:
                sizes[-1] += size
            else:
                starts.append(start)
                sizes.append(size)
        has_joined = len(starts) < len(self.starts)
        self.starts, self._sizes = starts, sizes
        return has_joined

    def _most(self) -> int:
        """A large board's ranges grow with it."""
        return max(MAX_RANGE_SIZE, isqrt(self.size) // 2)
