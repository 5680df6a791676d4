"""Finds the words that fit some clues, without looking at each one."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from threading import Lock
from typing import Any

from ._caching import MB, Bounded

# A letter anywhere, a letter in a slot, a whole word, or REPEAT.
Feature = str | tuple[int, str]
REPEAT: Feature = -1, "a letter twice"

_BITS = bytes.maketrans(b"01", b"\0\1")


class Sifted(Sequence[str]):
    """A list's words whose bits are set, in order. Choosing one does not list the rest."""

    def __init__(self, words: Sequence[str], kept: int) -> None:
        self._words = words
        self._kept = kept

    def __len__(self) -> int:
        return self._kept.bit_count()

    def __iter__(self) -> Iterator[str]:
        return compress(self._words, f"{self._kept:b}".encode().translate(_BITS)[::-1])

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, int) or not 0 <= index < len(self):
            return list(self)[index]
        return self._words[bisect_right(range(len(self._words)), index, key=self._kept_up_to)]

    def _kept_up_to(self, place: int) -> int:
        return (self._kept & (2 << place) - 1).bit_count()


class Sieve:
    """Each feature has a bit for each word."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self.everything = (1 << len(words)) - 1
        self._places = {word: place for place, word in enumerate(words)}
        self._masks: dict[Feature, int] = defaultdict(int)
        for place, word in enumerate(words):
            repeats = [REPEAT] if len(set(word)) < len(word) else []
            for feature in (*word, *enumerate(word), *repeats):
                self._masks[feature] |= 1 << place

    def words(self, having: Iterable[Feature], lacking: Iterable[Feature]) -> Sifted:
        kept = self.everything
        for feature in having:
            kept &= self.mask(feature)
        for feature in lacking:
            kept &= ~self.mask(feature)
        return Sifted(self._words, kept)

    def mask(self, feature: Feature) -> int:
        if isinstance(feature, str) and feature in self._places:
            return 1 << self._places[feature]
        return self._masks.get(feature, 0)


_sieves: dict[int, Sieve] = {}
# It decides which to drop. Every move looks for a sieve, and a plain dict is far quicker for that.
_kept = Bounded[int, Sieve](16 * MB, dropped=_sieves.__delitem__)
_lock = Lock()


def sieve_of(words: Sequence[str]) -> Sieve:
    """By identity, since hashing a list takes longer than sifting it. A sieve keeps its list."""
    if (sieve := _sieves.get(id(words))) is None:
        sieve = Sieve(words)
        with _lock:
            if id(words) not in _sieves:
                _kept[id(words)] = _sieves[id(words)] = sieve
    return sieve
