"""The score, its medals, and the allowance for a hard board."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from math import log
from random import Random
from statistics import NormalDist

from .._sieve import Sieve, Sifted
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
    sieve = Sieve(words)

    @cache
    def fitting(guess: str) -> int:
        # The words that match none of its letters so far, then one, and so on.
        by_count = [sieve.everything]
        for hits in map(sieve.mask, enumerate(guess)):
            pairs = zip([*by_count, 0], [0, *by_count], strict=True)
            by_count = [same & ~hits | one_fewer & hits for same, one_fewer in pairs]
        return by_count[correct(guess, target)]

    random = Random(0)
    guesses = _PAR_PLAYS
    for _ in range(_PAR_PLAYS):
        left = sieve.everything
        # Only random() is promised to give the same values in every version of Python.
        while (guess := Sifted(words, left)[int(random.random() * left.bit_count())]) != target:
            left &= fitting(guess)
            guesses += 1
    return round(guesses / _PAR_PLAYS, 1)
