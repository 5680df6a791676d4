"""Boards on which every decoy can be ruled out by a common word that scores zero.

The original's red test asks only that such a word is listed. Here the board must also spell it.
That holds by construction: decoys arrive only as the letters of zero-scoring words.
Under other settings, a column that cannot be filled in that way is topped up.
"""

from collections.abc import Sequence
from random import Random

from .._columns import spelled
from .._protocol import BodyError, Order
from .._targets import candidates
from .._words import WordList
from . import body
from .board import HEIGHT, correct, without_row
from .settings import SlidefiveSettings

WORD_LIST = "en"
FEWEST_WORDS = 150
MOST_ATTEMPTS = 100
_MOST_TARGETS = 10
_ROUNDS = 12
_MOST_DRAWS = 100
_ATTEMPTS_COMPARED = 12
_REDRAW_FINAL_S = 0.8
_RAREST_FIRST = "zqxjkvbpygfwmculdrhsnioate"


def generate(order: Order, settings: SlidefiveSettings) -> str:
    words, height = order.words(WORD_LIST), settings.column_height
    fresh = order.fresh(candidates(words, settings.word_length, settings))
    is_usual = settings == SlidefiveSettings()
    for target in order.random.sample(fresh, min(len(fresh), _MOST_TARGETS)):
        if not (zeros := zero_words(target, words)):
            continue
        if is_usual:
            attempts = (attempt(target, zeros, words, order.random) for _ in range(MOST_ATTEMPTS))
            columns = next(filter(None, attempts), None)
        else:
            columns = _richest(target, zeros, words, order.random, height)
        if columns:
            shuffled = ["".join(order.random.sample(column, height)) for column in columns]
            return body.write(without_row(shuffled, 0, target), target)
    fewest = FEWEST_WORDS if is_usual else height
    raise BodyError(f"The word list is too small for a board that spells {fewest} words.")


def zero_words(target: str, words: WordList) -> list[str]:
    return [word for word in words.common(len(target)) if not correct(word, target)]


def attempt(target: str, zeros: Sequence[str], words: WordList, random: Random) -> list[str] | None:
    """Full columns of the usual size, or None if these draws lead to a poor board."""
    columns = _columns(target, zeros, random, HEIGHT)
    full = all(len(column) == HEIGHT for column in columns)
    return columns if full and _spellable(columns, words) >= FEWEST_WORDS else None


def _richest(
    target: str, zeros: Sequence[str], words: WordList, random: Random, height: int
) -> list[str] | None:
    """The best of a few boards. How many words one can spell depends too much on the settings."""
    boards = [
        [_topped_up(column, height) for column in _columns(target, zeros, random, height)]
        for _ in range(_ATTEMPTS_COMPARED)
    ]
    best = max(boards, key=lambda columns: _spellable(columns, words))
    return best if _spellable(best, words) >= height else None


def _topped_up(column: str, height: int) -> str:
    return "".join(dict.fromkeys(column + _RAREST_FIRST))[:height]


def _spellable(columns: Sequence[str], words: WordList) -> int:
    return len(spelled(columns, words.polite(len(columns))))


def _columns(target: str, zeros: Sequence[str], random: Random, height: int) -> list[str]:
    columns = _insert(list(target), random.choice(zeros))
    for _ in range(_ROUNDS):
        if word := _draw(columns, zeros, random, height):
            columns = _insert(columns, word)
    for place in range(len(target)):
        columns[place] += _fillers(columns, place, zeros, height)
    return columns


def _insert(columns: Sequence[str], word: str) -> list[str]:
    return [
        column if letter in column else column + letter
        for column, letter in zip(columns, word, strict=True)
    ]


def _draw(columns: Sequence[str], zeros: Sequence[str], random: Random, height: int) -> str | None:
    for _ in range(_MOST_DRAWS):
        word = random.choice(zeros)
        growing = [
            column for column, letter in zip(columns, word, strict=True) if letter not in column
        ]
        if 2 * len(growing) < len(columns) or height in map(len, growing):
            continue
        if not word.endswith("s") or random.random() >= _REDRAW_FINAL_S:
            return word
    return None


def _fillers(columns: Sequence[str], place: int, zeros: Sequence[str], height: int) -> str:
    """The rarest new letters for one column's gaps that each complete a zero-scoring word."""
    gaps = height - len(columns[place])
    if not gaps:
        return ""
    opened = [*columns[:place], _RAREST_FIRST, *columns[place + 1 :]]
    letters = {word[place] for word in spelled(opened, zeros)} - set(columns[place])
    return "".join(sorted(letters, key=_RAREST_FIRST.index)[:gaps])
