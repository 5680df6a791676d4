"""The expert's endgame. A guess that pins the target down wins the race for the player.

So guesses are weighed by the chance of winning, against a player who picks a possible word at
random. The search is expectimax.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from .race import Row

_Words = tuple[str, ...]

# A larger group is not searched, and counts as an even race.
_LARGEST_SEARCHED = 6
_EVEN = 0.5


def best_for_race(guesses: Sequence[str], left: Sequence[str], turns: int) -> str:
    """The first of the guesses likeliest to win. `turns` are the computer's, with this one."""
    marked = cache(Row.marked)

    def misses(guess: str, words: _Words) -> list[_Words]:
        groups = defaultdict(list)
        for word in words:
            if word != guess:
                groups[marked(guess, word)].append(word)
        return [tuple(group) for group in groups.values()]

    def after_guess(guess: str, words: _Words, turns: int) -> float:
        later = sum(len(group) * player_next(group, turns - 1) for group in misses(guess, words))
        return ((guess in words) + later) / len(words)

    @cache
    def player_next(words: _Words, turns: int) -> float:
        if not turns:
            return 0
        if len(words) > _LARGEST_SEARCHED:
            return _EVEN
        groups = (group for guess in words for group in misses(guess, words))
        return sum(len(group) * computer_next(group, turns) for group in groups) / len(words) ** 2

    @cache
    def computer_next(words: _Words, turns: int) -> float:
        waiting = player_next(words, turns - 1)
        return max(waiting, *(after_guess(guess, words, turns) for guess in words))

    possible = tuple(left)
    # Rounded, so that an error in the last digit does not break a tie.
    return max(guesses, key=lambda guess: round(after_guess(guess, possible, turns), 9))
