"""The score, its medals, and the allowance for a hard board."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import log
from random import Random
from statistics import NormalDist

from .._sifted import Sifted
from .board import correct

MEDALS = ("No medal", "Bronze", "Silver", "Gold", "Purple")
_MEDAL_SCORES = (70, 80, 90, 100)
_LOG_SECONDS = NormalDist(5.5, 1.1)
# The median over generated boards, from benchmarks/generators.py.
TYPICAL_PAR = 4.3
_PAR_PLAYS = 200
# Par comes from a model, not from people, so it may halve or double a time and no more.
_MOST_ALLOWANCE = 2


def score(seconds: float) -> float:
    if seconds <= 0:
        return 100.0
    return min(100.0, 1 + 100 * (1 - _LOG_SECONDS.cdf(log(seconds))))


def medal(points: float) -> int:
    return bisect_right(_MEDAL_SCORES, points)


def adjusted_score(seconds: float, par: float) -> float:
    """The score for the same pace on a board of typical par."""
    allowance = min(max(par / TYPICAL_PAR, 1 / _MOST_ALLOWANCE), _MOST_ALLOWANCE)
    return score(seconds / allowance)


def par(target: str, known: Iterable[str]) -> float:
    """Mean guesses of a simulated player, who plays any known word that fits every count so far."""
    words = sorted({*known, target})

    # Sets of words, with a bit for each.
    everything = (1 << len(words)) - 1
    having: dict[tuple[int, str], int] = defaultdict(int)
    for place, word in enumerate(words):
        for tile in enumerate(word):
            having[tile] |= 1 << place

    @cache
    def fitting(guess: str) -> int:
        by_count = [everything]
        for tile in enumerate(guess):
            hits = having[tile]
            by_count = [
                a & ~hits | b & hits for a, b in zip([*by_count, 0], [0, *by_count], strict=True)
            ]
        return by_count[correct(guess, target)]

    random = Random(0)
    guesses = _PAR_PLAYS
    for _ in range(_PAR_PLAYS):
        left = Sifted(words, kept := everything)
        # Only random() is promised to give the same values in every version of Python.
        while (guess := left[int(random.random() * len(left))]) != target:
            left = Sifted(words, kept := kept & fitting(guess))
            guesses += 1
    return round(guesses / _PAR_PLAYS, 1)
