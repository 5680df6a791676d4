"""The board, and how near a guess is."""

from collections.abc import Sequence
from dataclasses import dataclass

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


def without_row(columns: Sequence[str], row: int, word: str) -> tuple[str, ...]:
    """The same columns, with the first turned if `row` would otherwise read `word`."""
    first, *others = columns
    if "".join(column[row] for column in columns) == word:
        # A hand-made column may repeat a letter, so one step is not always enough.
        turns = (first[step:] + first[:step] for step in range(len(first)))
        first = next((turned for turned in turns if turned[row] != word[0]), first)
    return (first, *others)
