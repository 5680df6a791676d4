"""Tells a typo from another name. A near miss can refuse a save, so this is strict."""

import re
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_SHORTEST_WITH_A_TYPO = 4
_SHORTEST_WITH_TWO_TYPOS = 10
_SHORTEST_ABBREVIATION = 3


def near_miss(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` is almost certainly meant to be."""
    scored = [
        (distance, other)
        for other in candidates
        if other != name and (distance := _distance(name, other)) is not None
    ]
    return min(scored)[1] if scored else None


def _distance(name: str, other: str) -> int | None:
    (letters, words, numbers), (other_letters, other_words, other_numbers) = map(
        _parts, (name, other)
    )
    if letters == other_letters or sorted(words) == sorted(other_words):
        return 0
    # `level-1` and `level-2` are two deeds, and so are `words-found` and `all-words-found`.
    if numbers != other_numbers or set(words) < set(other_words) or set(other_words) < set(words):
        return None
    longest = max(len(letters), len(other_letters))
    for typos, shortest in ((1, _SHORTEST_WITH_A_TYPO), (2, _SHORTEST_WITH_TWO_TYPOS)):
        if longest >= shortest and _within(letters, other_letters, typos):
            return typos
    return 3 if _abbreviates(words, other_words) else None


def _abbreviates(words: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return len(words) == len(others) > 1 and all(
        word == other or (len(word) >= _SHORTEST_ABBREVIATION and other.startswith(word))
        for word, other in zip(words, others, strict=True)
    )


def _within(a: str, b: str, typos: int) -> bool:
    """A typo is one letter added, dropped or changed, or two swapped."""
    if a == b or not typos or abs(len(a) - len(b)) > typos:
        return a == b
    while a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    corrected = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), (a[1::-1] + a[2:], b)]
    return any(_within(x, y, typos - 1) for x, y in corrected)


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    words = tuple(word.lower() for word in _WORD.findall(name)) or (name,)
    return "".join(words), words, tuple(filter(str.isdigit, words))
