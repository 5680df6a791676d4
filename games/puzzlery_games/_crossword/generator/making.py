"""Chooses a pattern, its words and their clues."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ..._caching import MB, cached
from ..._protocol import BodyError, Order
from ..markup import unstyled
from ..model import About, Cell, Clue, Grid, Place, Sheet
from ..settings import CrosswordSettings
from . import patterns
from .bank import Entry, bank
from .filling import Fill, Shelf

_CREDIT = "Includes definitions from WordNet 3.0, © 2006 Princeton University."
# A longer word comes up seldom, so most of those have only WordNet's clues.
_LONGEST_WRITTEN = 5
_MOST_THEME_WORDS = 3
# The latest answers, about four months of them, that make a word less likely to come again.
_REMEMBERED = 1_500


class _Round(NamedTuple):
    """Some tries at a grid. Each round asks for less than the one before."""

    tries: int
    pattern: Callable[[int, Random], Grid]
    # How many of the latest answers may not come again. A week has about 100.
    resting: int
    is_written_only: bool


_ROUNDS = (
    _Round(36, patterns.checked, 300, is_written_only=True),
    _Round(12, patterns.checked, 100, is_written_only=True),
    _Round(12, patterns.checked, 50, is_written_only=False),
    _Round(12, patterns.checked, 0, is_written_only=False),
    _Round(40, patterns.lattice, 0, is_written_only=False),
)


def generate(order: Order, settings: CrosswordSettings) -> Sheet:
    """Raises BodyError."""
    random, size, listed = order.random, settings.size, order.words("en")
    theme = _theme(settings)
    entries = {word: entry for word, entry in bank().items() if len(word) <= size}
    entries |= {word: entries.get(word) or _jumbled(word, random) for word in theme}
    shelves = _shelves(size, tuple(word for word in theme if word not in bank()))
    usable = [word for word in entries if word in theme or word in listed]
    uses = Counter(order.used[-_REMEMBERED:])
    weights = {word: _weight(word, entries[word], uses[word], word in theme) for word in usable}
    roots = {word: entries[word].root for word in usable}

    for each in _ROUNDS:
        resting = set(order.used[::-1][: each.resting])
        allowed = dict.fromkeys(shelves, 0)
        for word in usable:
            is_dry = len(word) <= _LONGEST_WRITTEN and not entries[word].is_written
            if word in theme or not (word in resting or (is_dry and each.is_written_only)):
                allowed[len(word)] |= shelves[len(word)].sieve.mask(word)
        # Most ways to place several of a theme's words leave no fill.
        tries = each.tries * (5 if len(theme) > 1 else 1)
        for attempt in range(tries):
            grid = each.pattern(size, random)
            runs = [run for _, _, run in grid.numbered_runs()]
            fresh = order.fresh(theme) if each is _ROUNDS[0] else theme
            # Later tries ask for fewer of the theme's words.
            wanted = min(len(fresh), _MOST_THEME_WORDS - _MOST_THEME_WORDS * attempt // tries)
            fill = Fill(runs, shelves, weights, roots, random)
            words = fill.search([allowed[len(run)] for run in runs], random.sample(fresh, wanted))
            if words:
                clues = {word: _clue(word, entries[word], words, order) for word in words}
                if each is _ROUNDS[-1] or not _is_spoiled(clues, entries):
                    return _sheet(grid, clues, entries)
    with_theme = " with one of the targets" if theme else ""
    raise BodyError(f"The words that are left cannot fill a {size}×{size} grid{with_theme}.")


def _theme(settings: CrosswordSettings) -> list[str]:
    fitting = [word for word in settings.theme if len(word) <= settings.size and word.isascii()]
    if settings.theme and not fitting:
        raise BodyError(f"None of the targets is at most {settings.size} letters from A to Z.")
    return fitting


def _jumbled(word: str, random: Random) -> Entry:
    """For a theme's word that has no clue."""
    jumbles = ("".join(random.sample(word, len(word))) for _ in range(20))
    jumble = next((each for each in jumbles if each != word), word)
    hint = f"It starts with {word[0].upper()} and ends with {word[-1].upper()}"
    return Entry(word, True, hint, (f"Theme word, jumbled: {jumble.upper()}",))


def _shelves(size: int, extra: tuple[str, ...]) -> dict[int, Shelf]:
    return {
        length: _shelf(length, tuple(word for word in extra if len(word) == length))
        for length in range(3, size + 1)
    }


@cached(8 * MB)
def _shelf(length: int, extra: tuple[str, ...]) -> Shelf:
    return Shelf([*(word for word in bank() if len(word) == length), *extra], length)


def _weight(word: str, entry: Entry, uses: int, is_theme: bool) -> float:
    """Left alone, a fill is mostly plurals and the same few words full of vowels."""
    weight = (20 if entry.is_written else 1) * (4 if entry.root == word else 1)
    return weight * (100 if is_theme else 1) / (1 + uses) ** 2


def _clue(word: str, entry: Entry, answers: Collection[str], order: Order) -> str:
    """A word's clues take turns, but one that names another answer is passed over."""
    # A practice puzzle has no earlier ones to take turns with.
    turn = order.used.count(word) if order.used else order.random.randrange(len(entry.clues))
    start = turn % len(entry.clues)
    return min(entry.clues[start:] + entry.clues[:start], key=lambda clue: _names(clue, answers))


def _names(text: str, answers: Collection[str]) -> bool:
    return any(word in answers for word in re.findall("[a-z]+", text.lower()))


def _is_spoiled(clues: Mapping[str, str], entries: Mapping[str, Entry]) -> bool:
    """Whether two answers share a clue, or one answer is in another's clue or hint."""
    texts = [*clues.values(), *(entries[word].hint for word in clues)]
    return len(set(texts)) < len(texts) or any(_names(text, clues) for text in texts)


def _sheet(pattern: Grid, texts: Mapping[str, str], entries: Mapping[str, Entry]) -> Sheet:
    """`texts` has each run's word, in order, with its clue."""
    labels = pattern.usual_labels()
    cells: dict[Place, Cell] = {}
    clues = []
    for (direction, number, run), word in zip(pattern.numbered_runs(), texts, strict=True):
        for place, letter in zip(run, word.upper(), strict=True):
            cells[place] = Cell((letter,), labels.get(place, ""))
        hint = unstyled(entries[word].hint)
        clues.append(Clue(direction, number, unstyled(texts[word]), run, hint=hint))
    clues.sort(key=lambda clue: clue.direction)
    credit = "" if all(entries[word].is_written for word in texts) else _CREDIT
    return Sheet(replace(pattern, cells=cells), tuple(clues), About(copyright=credit))
