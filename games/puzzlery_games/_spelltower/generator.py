"""Towers that can be cleared.

No tile serves two words, so the clearing comes first: paths are traced through a tower with no
letters until it is empty. Each path then gets a common word, and the other tiles are dealt.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from .._protocol import BodyError, Order
from .._words import WordList
from . import body
from .tower import BLANK, RARE, SHORTEST_WORD, Cell, Tile, Tower, cleared_by, fallen, touching

WORD_LIST = "en"
MOST_ATTEMPTS = 200
_CANDIDATES = 12
_MOST_DRAWS = 60
_BLANK_SHARE = 0.1
_LENGTH_WEIGHTS = {3: 2, 4: 3, 5: 4, 6: 3, 7: 2}
# Letters in a thousand of English text, without the rare four.
_FREQUENCIES = dict(
    zip(
        "ETAOINSHRDLCUMWFGYPBVK",
        (127, 91, 82, 75, 70, 67, 63, 61, 60, 43, 40, 28, 28, 24, 24, 22, 20, 20, 19, 15, 10, 8),
        strict=True,
    )
)
_UNDEALT = Tile("?")


class Shape(NamedTuple):
    width: int
    height: int
    stars: int
    rare: range
    minimums: int = 0


DAILY = Shape(9, 13, stars=3, rare=range(2, 5))
_VARIANTS: Mapping[str | None, Shape] = {
    "mini": Shape(6, 7, stars=2, rare=range(1, 3), minimums=4),
}


class _Step(NamedTuple):
    word: str
    path: list[Cell]
    cleared: set[Cell]


def generate(order: Order) -> str:
    words, shape = order.words(WORD_LIST), _VARIANTS.get(order.variant, DAILY)
    for _ in range(MOST_ATTEMPTS):
        text = attempt(shape, words, order.random)
        # Reading replays the proof through the rules that players meet.
        if text and body.read(text, words).proof:
            return text
    raise BodyError("The word list has too few common words for a tower that can be cleared.")


def attempt(shape: Shape, words: WordList, random: Random) -> str | None:
    """A body, or None if these draws strand some tiles."""
    cells = [(row, column) for row in range(shape.height) for column in range(shape.width)]
    dealt = dict.fromkeys(cells, _UNDEALT)
    dealt |= dict.fromkeys(random.sample(cells, round(len(cells) * _BLANK_SHARE)), Tile(BLANK))
    origins = {cell: cell for cell in cells}
    word_lengths: dict[Cell, int] = {}
    proof: dict[str, list[Cell]] = {}
    rare_turn = random.randrange(3)
    while origins:
        tower = {cell: dealt[origin] for cell, origin in origins.items()}
        step = _next_step(tower, _pool(words, rare=len(proof) == rare_turn), random)
        if step is None or step.word in proof:
            return None
        for cell, letter in zip(step.path, step.word, strict=True):
            dealt[origins[cell]] = Tile(letter)
            word_lengths[origins[cell]] = len(step.word)
        proof[step.word] = step.path
        origins = fallen(origins, step.cleared, shape.height)
    if not _deal_the_rest(dealt, word_lengths, shape, random):
        return None
    return body.write(dealt, shape.width, shape.height, list(proof.items()))


@lru_cache(maxsize=8)
def _pool(words: WordList, *, rare: bool) -> Mapping[int, Sequence[str]]:
    """Common words by length, each with one rare letter or with none."""
    pool: dict[int, list[str]] = {length: [] for length in _LENGTH_WEIGHTS}
    for word in map(str.upper, words.common()):
        if len(word) in pool and word.isascii() and sum(map(word.count, RARE)) == rare:
            pool[len(word)].append(word)
    return pool


def _next_step(tower: Tower, pool: Mapping[int, Sequence[str]], random: Random) -> _Step | None:
    """Of a few random paths, the one that leaves the tower most level."""
    letters = [cell for cell, tile in tower.items() if tile.letter != BLANK]
    heights = Counter(column for _, column in tower)
    candidates: list[tuple[int, _Step]] = []
    for _ in range(_MOST_DRAWS if letters else 0):
        (length,) = random.choices(list(_LENGTH_WEIGHTS), list(_LENGTH_WEIGHTS.values()))
        if not pool[length] or not (path := _walk(tower, random.choice(letters), length, random)):
            continue
        word = random.choice(pool[length])
        cleared = cleared_by({**tower, **dict(zip(path, map(Tile, word), strict=True))}, path)
        left = heights - Counter(column for _, column in cleared)
        if not left:
            return _Step(word, path, cleared)
        if left.total() >= SHORTEST_WORD and max(left) - min(left) < len(left):
            columns = sorted(left)
            roughness = sum((left[a] - left[b]) ** 2 for a, b in pairwise(columns))
            candidates.append((roughness, _Step(word, path, cleared)))
        if len(candidates) == _CANDIDATES:
            break
    return min(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _walk(tower: Tower, start: Cell, length: int, random: Random) -> list[Cell] | None:
    path = [start]
    while len(path) < length:
        onward = [
            cell for cell in touching(path[-1]) if tower.get(cell) == _UNDEALT and cell not in path
        ]
        if not onward:
            return None
        path.append(random.choice(onward))
    return path


def _deal_the_rest(
    dealt: dict[Cell, Tile], word_lengths: Mapping[Cell, int], shape: Shape, random: Random
) -> bool:
    spare = [cell for cell, tile in dealt.items() if tile == _UNDEALT]
    rare = random.choice(shape.rare) - sum(tile.letter in RARE for tile in dealt.values())
    # Only a tile of a longer word can take a minimum that matters and still fit the proof.
    numbered = [cell for cell, length in word_lengths.items() if length > SHORTEST_WORD]
    if len(spare) < rare or len(numbered) < shape.minimums:
        return False
    letters = random.sample(sorted(RARE), rare)
    letters += random.choices(list(_FREQUENCIES), list(_FREQUENCIES.values()), k=len(spare) - rare)
    random.shuffle(letters)
    dealt.update(zip(spare, map(Tile, letters), strict=True))
    plain = [cell for cell, tile in dealt.items() if tile.letter in _FREQUENCIES]
    for cell in random.sample(plain, shape.stars):
        dealt[cell] = dealt[cell]._replace(star=True)
    for cell in random.sample(numbered, shape.minimums):
        dealt[cell] = dealt[cell]._replace(minimum=random.randint(4, min(word_lengths[cell], 5)))
    return True
