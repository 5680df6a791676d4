"""New puzzles. Each has as many core words as its tallest column has tiles, which proves par."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from .._protocol import Order
from .._targets import plain_words
from .._words import WordList
from .board import Board
from .body import write_body

_TRIES = 200
_SHUFFLES = 50


@dataclass(frozen=True, slots=True, kw_only=True)
class _Style:
    lengths: tuple[int, ...]
    core_counts: tuple[int, ...]
    shortest_column: int = 2
    locked_ends: bool = False


_PLAIN = _Style(lengths=(5, 6, 7), core_counts=(4, 5))
_VARIANTS = {
    "lock": _Style(lengths=(6, 7), core_counts=(5, 6), locked_ends=True),
    "trioshift": _Style(lengths=(3,), core_counts=(10, 11, 12), shortest_column=8),
}


def generate(order: Order) -> str:
    """A variant that a designer has added gets the plain game's puzzles."""
    style = _VARIANTS.get(order.variant or "", _PLAIN)
    words, random = order.words("en"), order.random
    candidates = [word for length in style.lengths for word in plain_words(words, length)]
    if style.locked_ends:
        # A shared last letter would favour strained comparatives, such as OFTENER and EVENEST.
        candidates = [word for word in candidates if not word.endswith(("er", "est"))]
    for pool in _pools(order, candidates):
        families = _families(pool, style)
        for _ in range(_TRIES if families else 0):
            core = _core_words(random.choice(families), style, random)
            if core and (body := _lay_out(core, words, random)):
                return body
    raise ValueError("The word list has too few common words for a Typeshift puzzle.")


def _pools(order: Order, candidates: Sequence[str]) -> Iterator[list[str]]:
    """The fresh words, then ever more of those used longest ago, in case they make no board."""
    pool: list[str] = []
    while candidates:
        pool = [*pool, *order.fresh(candidates)]
        yield pool
        taken = set(pool)
        candidates = [word for word in candidates if word not in taken]


def _families(pool: Sequence[str], style: _Style) -> list[list[str]]:
    """Groups of words that may share a board."""
    families = defaultdict(list)
    for word in pool:
        families[len(word), word[0] + word[-1] if style.locked_ends else ""].append(word)
    return [family for family in families.values() if len(family) >= min(style.core_counts)]


def _core_words(family: Sequence[str], style: _Style, random: Random) -> list[str] | None:
    count = random.choice(style.core_counts)
    sliding = range(len(family[0]))
    if style.locked_ends:
        sliding = sliding[1:-1]
    tallest = random.choice(sliding)
    tiles: set[tuple[int, str]] = set()
    core: list[str] = []
    for word in random.sample(family, len(family)):
        new = [column for column in sliding if (column, word[column]) not in tiles]
        # A word that mostly reuses tiles would be a near copy of another.
        if tallest in new and 2 * len(new) > len(sliding):
            core.append(word)
            tiles.update(enumerate(word))
        if len(core) == count:
            shortest = min(len({word[column] for word in core}) for column in sliding)
            return core if shortest >= style.shortest_column else None
    return None


def _lay_out(core: Sequence[str], words: WordList, random: Random) -> str | None:
    letters = [sorted(set(column)) for column in zip(*core, strict=True)]
    offensive = _offensive(words, len(letters))
    for _ in range(_SHUFFLES):
        board = Board(tuple("".join(random.sample(column, len(column))) for column in letters))
        start = [len(column) // 2 for column in board.columns]
        lines = board.lines(start)
        shown = " ".join((*lines.values(), *board.columns))
        if lines[0] not in words and not any(word in shown for word in (*core, *offensive)):
            spelled = filter(board.spells, words.polite(board.width))
            return write_body(board, start, core, [word for word in spelled if word not in core])
    return None


@lru_cache(maxsize=16)
def _offensive(words: WordList, longest: int) -> frozenset[str]:
    return frozenset(
        word
        for length in range(3, longest + 1)
        for word in set(words.accepted(length)).difference(words.polite(length))
    )
