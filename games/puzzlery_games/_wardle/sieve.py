"""Finds the words that fit some clues, without looking at each one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

# A letter anywhere, a letter in a slot, or a whole word.
Feature = str | tuple[int, str]

_BITS = bytes.maketrans(b"01", b"\0\1")


class Sieve:
    """Each feature has a bit for each word."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self._words = words
        self._places = {word: place for place, word in enumerate(words)}
        self._masks: dict[Feature, int] = defaultdict(int)
        for place, word in enumerate(words):
            for feature in (*word, *enumerate(word)):
                self._masks[feature] |= 1 << place

    def words(self, having: Iterable[Feature], lacking: Iterable[Feature]) -> list[str]:
        """In their order."""
        kept = (1 << len(self._words)) - 1
        for feature in having:
            kept &= self._mask(feature)
        for feature in lacking:
            kept &= ~self._mask(feature)
        return list(compress(self._words, f"{kept:b}".encode().translate(_BITS)[::-1]))

    def _mask(self, feature: Feature) -> int:
        if isinstance(feature, str) and feature in self._places:
            return 1 << self._places[feature]
        return self._masks.get(feature, 0)


sieve_of = lru_cache(maxsize=16)(Sieve)
