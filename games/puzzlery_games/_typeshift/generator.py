"""New puzzles. Each has as many core words as its tallest column has tiles, which proves par."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from .._caching import MB, cached
from .._protocol import BodyError, Order
from .._settings import choices, unless_set
from .._targets import plain_words
from .._words import WordList
from .board import Board
from .body import write_body
from .settings import WIDTHS, TypeshiftSettings

_TRIES = 200
_SHUFFLES = 50

# Release 0.1 knew these variants by name, so a site's own copies of them have no settings.
_VARIANTS_OF_0_1: dict[str | None, dict[str, object]] = {
    "lock": {"columns": (6, 7), "core_words": (5, 6), "locked_ends": True},
    "trioshift": {"columns": 3, "core_words": (10, 11, 12), "shortest_column": 8},
}


def generate(order: Order, settings: TypeshiftSettings) -> str:
    settings = unless_set(settings, **_VARIANTS_OF_0_1.get(order.variant, {}))
    words, random, theme = order.words("en"), order.random, _theme(settings)
    lengths = dict.fromkeys(map(len, theme) if theme else choices(settings.columns))
    candidates = [word for length in lengths for word in plain_words(words, length)]
    if settings.locked_ends:
        # A shared last letter would favour strained comparatives, such as OFTENER and EVENEST.
        candidates = [word for word in candidates if not word.endswith(("er", "est"))]
    themed = _families(theme, settings)
    for pool in _pools(order, [word for word in candidates if word not in theme]):
        families = _families(pool, settings)
        fewest = min(choices(settings.core_words))
        kinds = [
            kind
            for kind in themed or families
            if len(themed.get(kind, ())) + len(families.get(kind, ())) >= fewest
        ]
        for _ in range(_TRIES if kinds else 0):
            kind = random.choice(kinds)
            core = _core_words(themed.get(kind, []), families.get(kind, []), settings, random)
            if core and (body := _lay_out(core, words, random)):
                return body
    raise BodyError("Too few common words fit these columns, coreWords and shortestColumn.")


def _theme(settings: TypeshiftSettings) -> list[str]:
    """The themed words that fit. Unless `columns` is set, they decide the board's width."""
    is_set = settings.columns != TypeshiftSettings().columns
    lengths = choices(settings.columns) if is_set else WIDTHS
    theme = [word for word in settings.theme if len(word) in lengths and word.isascii()]
    if settings.theme and not theme:
        raise BodyError("None of the targets has a letter from A to Z for each column.")
    return theme


def _pools(order: Order, candidates: Sequence[str]) -> Iterator[list[str]]:
    """The fresh words, then ever more of those used longest ago, in case they make no board."""
    pool: list[str] = []
    if not candidates:
        yield pool
    while candidates:
        pool = [*pool, *order.fresh(candidates)]
        yield pool
        taken = set(pool)
        candidates = [word for word in candidates if word not in taken]


def _families(pool: Sequence[str], settings: TypeshiftSettings) -> dict[tuple[int, str], list[str]]:
    """Groups of words that may share a board."""
    families = defaultdict(list)
    for word in pool:
        families[len(word), word[0] + word[-1] if settings.locked_ends else ""].append(word)
    return families


def _core_words(
    themed: Sequence[str], others: Sequence[str], settings: TypeshiftSettings, random: Random
) -> list[str] | None:
    """As many themed words as fit together, and then others."""
    count = random.choice(choices(settings.core_words))
    sliding = range(len((themed or others)[0]))
    if settings.locked_ends:
        sliding = sliding[1:-1]
    tallest = random.choice(sliding)
    tiles: set[tuple[int, str]] = set()
    core: list[str] = []
    for word in (*random.sample(themed, len(themed)), *random.sample(others, len(others))):
        new = [column for column in sliding if (column, word[column]) not in tiles]
        # A word that mostly reuses tiles would be a near copy of another.
        if tallest in new and 2 * len(new) > len(sliding):
            core.append(word)
            tiles.update(enumerate(word))
        if len(core) == count:
            shortest = min(len({word[column] for word in core}) for column in sliding)
            return core if shortest >= settings.shortest_column else None
    return None


def _lay_out(core: Sequence[str], words: WordList, random: Random) -> str | None:
    letters = [sorted(set(column)) for column in zip(*core, strict=True)]
    offensive = _offensive(words.unfiltered, len(letters))
    for _ in range(_SHUFFLES):
        board = Board(tuple("".join(random.sample(column, len(column))) for column in letters))
        start = [len(column) // 2 for column in board.columns]
        lines = board.lines(start)
        shown = " ".join((*lines.values(), *board.columns))
        if lines[0] not in words and not any(word in shown for word in (*core, *offensive)):
            spelled = filter(board.spells, words.polite(board.width))
            return write_body(board, start, core, [word for word in spelled if word not in core])
    return None


@cached(1 * MB)
def _offensive(words: WordList, longest: int) -> frozenset[str]:
    return frozenset(
        word
        for length in range(3, longest + 1)
        for word in set(words.accepted(length)).difference(words.polite(length))
    )
