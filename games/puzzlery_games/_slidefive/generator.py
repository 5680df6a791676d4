"""Boards on which every decoy can be ruled out by a common word that scores zero.

The original's red test asks only that such a word is listed. Here the board must also spell it.
That holds by construction: decoys arrive only as the letters of zero-scoring words.
"""

from collections.abc import Sequence
from random import Random

from .._columns import spelled
from .._protocol import BodyError, Order
from .._targets import plain_words
from .._words import WordList
from . import body
from .board import HEIGHT, WIDTH, correct, without_row

WORD_LIST = "en"
FEWEST_WORDS = 150
MOST_ATTEMPTS = 100
_MOST_TARGETS = 10
_ROUNDS = 12
_MOST_DRAWS = 100
_FEWEST_NEW_LETTERS = 3
_REDRAW_FINAL_S = 0.8
_RAREST_FIRST = "zqxjkvbpygfwmculdrhsnioate"


def generate(order: Order) -> str:
    words = order.words(WORD_LIST)
    fresh = order.fresh(plain_words(words, WIDTH))
    for target in order.random.sample(fresh, min(len(fresh), _MOST_TARGETS)):
        zeros = zero_words(target, words)
        for _ in range(MOST_ATTEMPTS if zeros else 0):
            if columns := attempt(target, zeros, words, order.random):
                shuffled = ["".join(order.random.sample(column, HEIGHT)) for column in columns]
                return body.write(without_row(shuffled, 0, target), target)
    raise BodyError(f"The word list is too small for a board that spells {FEWEST_WORDS} words.")


def zero_words(target: str, words: WordList) -> list[str]:
    return [word for word in words.common(WIDTH) if not correct(word, target)]


def attempt(target: str, zeros: Sequence[str], words: WordList, random: Random) -> list[str] | None:
    """Full columns, or None if these draws lead to a poor board."""
    columns = _insert(list(target), random.choice(zeros))
    for _ in range(_ROUNDS):
        if word := _draw(columns, zeros, random):
            columns = _insert(columns, word)
    for place in range(WIDTH):
        columns[place] += _fillers(columns, place, zeros)
    full = all(len(column) == HEIGHT for column in columns)
    return columns if full and len(spelled(columns, words.polite(WIDTH))) >= FEWEST_WORDS else None


def _insert(columns: Sequence[str], word: str) -> list[str]:
    return [
        column if letter in column else column + letter
        for column, letter in zip(columns, word, strict=True)
    ]


def _draw(columns: Sequence[str], zeros: Sequence[str], random: Random) -> str | None:
    for _ in range(_MOST_DRAWS):
        word = random.choice(zeros)
        growing = [
            column for column, letter in zip(columns, word, strict=True) if letter not in column
        ]
        if len(growing) < _FEWEST_NEW_LETTERS or HEIGHT in map(len, growing):
            continue
        if not word.endswith("s") or random.random() >= _REDRAW_FINAL_S:
            return word
    return None


def _fillers(columns: Sequence[str], place: int, zeros: Sequence[str]) -> str:
    """The rarest new letters for one column's gaps that each complete a zero-scoring word."""
    gaps = HEIGHT - len(columns[place])
    if not gaps:
        return ""
    opened = [*columns[:place], _RAREST_FIRST, *columns[place + 1 :]]
    letters = {word[place] for word in spelled(opened, zeros)} - set(columns[place])
    return "".join(sorted(letters, key=_RAREST_FIRST.index)[:gaps])
