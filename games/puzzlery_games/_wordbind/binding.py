"""Which words a line of letters can make, read from left to right."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence


def strand_of(letters: str, *, doubles: bool) -> str:
    """Each letter as many times as it may be used. A word then only has to skip some."""
    return "".join(letter * 2 for letter in letters) if doubles else letters


def can_make(strand: str, word: str) -> bool:
    rest = iter(strand)
    return all(letter in rest for letter in word)


def words_in(strand: str, words: Sequence[str], start: str = "") -> Iterator[str]:
    """Those of the sorted `words` that the strand can make, in order.

    It follows only beginnings that some word has, so it reads a few hundred words and not all.
    """
    for letter in sorted(set(strand)):
        longer = start + letter
        place = bisect_left(words, longer)
        if place < len(words) and words[place].startswith(longer):
            if words[place] == longer:
                yield longer
            yield from words_in(strand[strand.index(letter) + 1 :], words, longer)
