"""Picks two words that make a good list."""

from .._protocol import BodyError, Order
from .._settings import choices
from .._targets import plain_words
from .._words import WordList
from .puzzle import Puzzle, puzzle_of
from .settings import ROW_LENGTHS, WordbindSettings

# About one pair in eight has no flaw under the usual settings.
_TRIES = 150
# Every puzzle should have a word this long to be proud of.
_STAR_LENGTH = 7


def generate(order: Order, settings: WordbindSettings) -> str:
    return f"1\n{(settings.phrase or ' '.join(_best_pair(order, settings))).upper()}\n"


def _best_pair(order: Order, settings: WordbindSettings) -> tuple[str, str]:
    words, used, random = order.words("en"), set(order.used), order.random
    ordinary = _ordinary_words(words, settings)
    themed = _themed_words(settings)
    tried = []
    for _ in range(_TRIES):
        pair = [random.choice(themed or ordinary), random.choice(ordinary)]
        random.shuffle(pair)
        puzzle = puzzle_of(pair[0], pair[1], words, settings)
        if not puzzle.listed or pair[0] == pair[1]:
            continue
        flaws = _flaws(puzzle, used)
        if not any(flaws):
            return puzzle.rows
        tried.append((flaws, puzzle.rows))
    if not tried:
        raise BodyError("No two words were found that make another under these settings.")
    return min(tried)[1]


def _ordinary_words(words: WordList, settings: WordbindSettings) -> list[str]:
    # These endings would fill the list with forms of the same few words.
    found = [
        word
        for length in choices(settings.word_length)
        for word in plain_words(words, length)
        if not word.endswith(("ing", "er", "est"))
    ]
    if not found:
        raise BodyError("No common word of that length is left to make a puzzle from.")
    return found


def _themed_words(settings: WordbindSettings) -> list[str]:
    found = [word for word in settings.theme if word.isascii() and len(word) in ROW_LENGTHS]
    if settings.theme and not found:
        raise BodyError(f"None of the targets is {ROW_LENGTHS[-1]} letters or fewer, from A to Z.")
    return found


def _flaws(puzzle: Puzzle, used: set[str]) -> tuple[int, ...]:
    """From the most serious. Each is 0 in a good puzzle."""
    size, settings, star = len(puzzle.listed), puzzle.settings, puzzle.star
    return (
        star in used,
        max(0, settings.shortest_list - size, size - settings.longest_list),
        len(star) < _STAR_LENGTH or any(star.startswith(row[:-1]) for row in puzzle.rows),
    )
