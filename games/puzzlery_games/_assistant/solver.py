"""The assistant as a player."""

from collections import Counter
from collections.abc import Sequence
from typing import cast, get_args

import numpy as np

from .._caching import MB, cached
from .._words import WordList
from .lists import site_list
from .marks import marks
from .strategies import rank
from .table import Table
from .tools import Strategy


class Solver:
    def __init__(self, answers: Sequence[str], allowed: Sequence[str]) -> None:
        self.table = Table(answers, allowed)
        self.answers = self.table.answers

    def best_guess(self, remaining: Sequence[str], strategy: str = "entropy") -> str:
        """The same for the same words in any order. They need not be among `answers`."""
        if strategy not in get_args(Strategy):
            raise ValueError(f"There is no strategy called {strategy}.")
        words = sorted(set(remaining))
        if not words:
            raise ValueError("No word is left to guess.")
        if len(words) <= 2:
            return words[0]
        table = self.table
        if not set(words).issubset(self.answers):
            table = Table(words, table.guesses)
        places = np.array([table.places[word] for word in words])
        known = set(words[0]).intersection(*words)
        return table.guesses[int(rank(table, places, cast(Strategy, strategy), known).order[0])]


def for_words(words: WordList) -> Solver:
    """Built once, and shared between threads."""
    return _solver(site_list("answers", words), site_list("allowed", words))


def expected_left(guess: str, remaining: Sequence[str]) -> float:
    """Taking each word as the answer in turn. A right guess leaves one: itself."""
    sizes = Counter(marks(guess, answer) for answer in remaining).values()
    return sum(size * size for size in sizes) / max(1, len(remaining))


# By the words themselves, since most decisions leave those of five letters as they were.
@cached(40 * MB)
def _solver(answers: tuple[str, ...], allowed: tuple[str, ...]) -> Solver:
    return Solver(answers, allowed)
