"""Good guesses under any settings.

The assistant weighs every guess exactly, from a table that is too large to build for each word
length and filter. This weighs a sample of them.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from . import colours
from .race import State
from .settings import WardleSettings
from .wire import Advice, Suggestion

_MOST_GUESSES = 60
_MOST_ANSWERS = 300
_SUGGESTIONS = 4


class Weighed(NamedTuple):
    left: float
    """How many words it leaves, on average, if its colours are true."""
    word: str


def ranked(guesses: Sequence[str], left: Sequence[str], settings: WardleSettings) -> list[Weighed]:
    """The most promising guesses, best first."""
    holders = Counter(letter for word in left for letter in set(word))
    # A letter tells most when half of the words hold it.
    worth = {letter: min(count, len(left) - count) for letter, count in holders.items()}
    promising = sorted(guesses, key=lambda word: -sum(worth.get(each, 0) for each in set(word)))
    sample = left[:: len(left) // _MOST_ANSWERS + 1]

    def weighed(guess: str) -> Weighed:
        sizes = Counter(colours.truthful(guess, answer, settings) for answer in sample).values()
        pairs = sum(size * (size - 1) for size in sizes) / max(1, len(sample) * (len(sample) - 1))
        return Weighed(round(1 + pairs * (len(left) - 1), 3), guess)

    return sorted(map(weighed, promising[:_MOST_GUESSES]))


def advice(state: State) -> Advice:
    """The parts of the assistant's reply that a hint shows."""
    words, settings = state.puzzle.words, state.puzzle.settings
    left = colours.likeliest((*state.player, *state.computer), words, settings)
    played = {row.word for row in state.player}
    others = [word for word in words.common(settings.word_length) if word not in played]
    if settings.hard_mode or len(left) <= 2:
        others = []
    possible, informative = (
        [
            Suggestion(left=each.left, word=each.word)
            for each in ranked(guesses, left, settings)[:_SUGGESTIONS]
        ]
        for guesses in (left, others)
    )
    return {"left": len(left), "possible": possible, "informative": informative}
