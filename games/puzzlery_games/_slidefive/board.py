"""The board, and how near a guess is."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

# The usual size.
WIDTH = 5
HEIGHT = 7


@dataclass(frozen=True, slots=True)
class Puzzle:
    columns: tuple[str, ...]
    target: str
    guessable: frozenset[str]
    """The listed words that the columns spell, and the target whether listed or not."""
    par: float


def correct(guess: str, target: str) -> int:
    return sum(map(str.__eq__, guess, target))


def shuffled(column: str, random: Random) -> str:
    """A play's board is drawn again at each replay, so these draws must never change.

    They are the ones that `random.sample` makes today, which Python does not promise to keep.
    """
    left, drawn = list(column), ""
    while count := len(left):
        while (place := random.getrandbits(count.bit_length())) >= count:
            pass
        drawn += left[place]
        left[place] = left[-1]
        left.pop()
    return drawn


def without_row(columns: Sequence[str], row: int, word: str) -> tuple[str, ...]:
    """The same columns, with the first turned if `row` would otherwise read `word`."""
    first, *others = columns
    if "".join(column[row] for column in columns) == word:
        # A hand-made column may repeat a letter, so one step is not always enough.
        turns = (first[step:] + first[:step] for step in range(len(first)))
        first = next((turned for turned in turns if turned[row] != word[0]), first)
    return (first, *others)
