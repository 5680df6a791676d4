"""Fills a pattern with words. It counts steps and never time, so that a seed repeats."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from string import ascii_lowercase

from ..._sieve import Sieve, Sifted
from ..model import Place

# A search that takes more has made a bad early choice, and a new start is quicker.
_STEPS = 120
# Trying more words for one entry would spend every step at the bottom of the search.
_WORDS_AN_ENTRY = 6


class Shelf:
    """Words of one length. A set of them is an integer, with a bit for each."""

    def __init__(self, words: Sequence[str], length: int) -> None:
        self.words = words
        self.sieve = Sieve(words)
        self.having = [
            [self.sieve.mask((place, letter)) for letter in ascii_lowercase]
            for place in range(length)
        ]


class Fill:
    def __init__(
        self,
        runs: Sequence[Sequence[Place]],
        shelves: Mapping[int, Shelf],
        weights: Mapping[str, float],
        roots: Mapping[str, str],
        random: Random,
    ) -> None:
        """A word with more weight tends to be tried sooner. No two may have the same root."""
        self._shelves = [shelves[len(run)] for run in runs]
        self._weights = weights
        self._roots = roots
        self._random = random
        self._steps = 0
        through: dict[Place, list[tuple[int, int]]] = defaultdict(list)
        for entry, run in enumerate(runs):
            for index, place in enumerate(run):
                through[place].append((entry, index))
        # For each entry: the other entry at a cell, and each one's words by their letter there.
        self._crossings = [
            [
                (other, self._shelves[entry].having[index], self._shelves[other].having[at])
                for index, place in enumerate(run)
                for other, at in through[place]
                if other != entry
            ]
            for entry, run in enumerate(runs)
        ]

    def search(self, allowed: Sequence[int], theme: Sequence[str] = ()) -> list[str] | None:
        """A word for each run, from those allowed in it. All of `theme` are among them."""
        if not all(allowed):
            return None
        options = self._narrowed(list(allowed), set(range(len(allowed))))
        for word in theme:
            if options is not None:
                options = self._placed_anywhere(options, word)
        return None if options is None else self._completed(options, {})

    def _placed_anywhere(self, options: list[int], word: str) -> list[int] | None:
        for entry in self._random.sample(range(len(options)), len(options)):
            shelf = self._shelves[entry]
            fits = len(shelf.having) == len(word) and options[entry] & shelf.sieve.mask(word)
            if fits and (placed := self._placed(options, entry, word)):
                return placed
        return None

    def _completed(self, options: list[int], chosen: dict[int, str]) -> list[str] | None:
        unfilled = [entry for entry in range(len(options)) if entry not in chosen]
        if not unfilled:
            return [chosen[entry] for entry in range(len(options))]
        entry = min(unfilled, key=lambda each: options[each].bit_count())
        taken = {self._roots[word] for word in chosen.values()}
        words = sorted(
            Sifted(self._shelves[entry].words, options[entry]),
            key=lambda word: self._random.expovariate(self._weights[word]),
        )
        for word in words[:_WORDS_AN_ENTRY]:
            if self._roots[word] in taken:
                continue
            if self._steps >= _STEPS:
                break
            self._steps += options[entry].bit_count() > 1
            placed = self._placed(options, entry, word)
            if placed and (found := self._completed(placed, chosen | {entry: word})):
                return found
        return None

    def _placed(self, options: list[int], entry: int, word: str) -> list[int] | None:
        shelf = self._shelves[entry]
        bit = shelf.sieve.mask(word)
        if options[entry] == bit:
            return options
        # Without this, the search is drawn to squares that read the same across and down.
        after = [
            each & ~bit if other is shelf else each
            for each, other in zip(options, self._shelves, strict=True)
        ]
        after[entry] = bit
        return self._narrowed(after, {entry}) if all(after) else None

    def _narrowed(self, options: list[int], changed: set[int]) -> list[int] | None:
        """Drops each word that no crossing word agrees with, until nothing changes."""
        while changed:
            entry = min(changed, key=lambda each: (options[each].bit_count(), each))
            changed.remove(entry)
            words = options[entry]
            for other, ours, theirs in self._crossings[entry]:
                agreeing = 0
                for with_letter, crossing in zip(ours, theirs, strict=True):
                    if words & with_letter:
                        agreeing |= crossing
                left = options[other] & agreeing
                if not left:
                    return None
                if left != options[other]:
                    options[other] = left
                    changed.add(other)
        return options
