"""Finds the words that fit some clues, without looking at each one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from .._sifted import Sifted

# A letter anywhere, a letter in a slot, a whole word, or REPEAT.
Feature = str | tuple[int, str]
REPEAT: Feature = -1, "a letter twice"

_KEPT_SIEVES = 16


class Sieve:
    """Each feature has a bit for each word."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._places = {word: place for place, word in enumerate(words)}
        self._masks: dict[Feature, int] = defaultdict(int)
        for place, word in enumerate(words):
            repeats = [REPEAT] if len(set(word)) < len(word) else []
            for feature in (*word, *enumerate(word), *repeats):
                self._masks[feature] |= 1 << place

    def words(self, having: Iterable[Feature], lacking: Iterable[Feature]) -> Sifted:
        kept = (1 << len(self._words)) - 1
        for feature in having:
            kept &= self._mask(feature)
        for feature in lacking:
            kept &= ~self._mask(feature)
        return Sifted(self._words, kept)

    def _mask(self, feature: Feature) -> int:
        if isinstance(feature, str) and feature in self._places:
            return 1 << self._places[feature]
        return self._masks.get(feature, 0)


_sieves: dict[int, Sieve] = {}


def sieve_of(words: Sequence[str]) -> Sieve:
    """By identity, since hashing a list takes longer than sifting it. A sieve keeps its list."""
    if (sieve := _sieves.get(id(words))) is None:
        if len(_sieves) >= _KEPT_SIEVES:
            _sieves.clear()
        sieve = _sieves[id(words)] = Sieve(words)
    return sieve
