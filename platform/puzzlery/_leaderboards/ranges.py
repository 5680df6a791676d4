"""Rank ranges: counts of entries in order, which make an exact rank cheap on any board."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlery._leaderboards.board import Result

# A rank sums the earlier ranges and counts inside one, so this balances the two.
MAX_RANGE_SIZE = 300


class Range(NamedTuple):
    starts: Result
    size: int
    one_result: bool = False


def split(starts: Result, ends: Result | None, ties: Sequence[tuple[Result, int]]) -> list[Range]:
    """Cut a grown range into half-full ones. `ties` is each result in it, in order, with its count.

    A much-shared result gets a range that nothing else can join, so no rank counts through it.
    """
    target = MAX_RANGE_SIZE // 2
    ranges = {starts: Range(starts, 0)}
    last = starts
    for result, count in ties:
        if count > target:
            ranges[result] = Range(result, count, one_result=True)
            after = result.just_after()
            if after is not None and after != ends:
                ranges[after] = Range(after, 0)
                last = after
        elif ranges[last].size >= target:
            ranges[result] = Range(result, count)
            last = result
        else:
            ranges[last] = Range(last, ranges[last].size + count)
    return list(ranges.values())
