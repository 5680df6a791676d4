"""A way to clear a tower, planned before the tower has letters.

No tile serves two words, so the clearing comes first: paths are traced through a tower with no
letters until it is empty. Each path gets a word, and the game then deals the other tiles.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import prod
from random import Random
from typing import Any, NamedTuple

from .._protocol import BodyError
from .tower import BLANK, Cell, Tile, Tower, cleared_by, fallen, touching

UNDEALT = Tile("?")
_CANDIDATES = 12
_MOST_DRAWS = 60
_EVEN: Mapping[Any, int] = {}


class Pool:
    """Words in capitals to draw from. `weights` make some letters more or less likely."""

    def __init__(
        self,
        words: Sequence[str],
        weights: Mapping[str, float] = _EVEN,
        length_weights: Mapping[int, int] = _EVEN,
    ) -> None:
        self._length_weights = length_weights
        self._by_length: dict[int, list[str]] = {}
        for word in words:
            if not weights or all(weights.get(letter, 1) for letter in word):
                self._by_length.setdefault(len(word), []).append(word)
        self._lengths = sorted(self._by_length)
        self.letters = set("".join(map("".join, self._by_length.values())))
        self._totals = {
            length: list(accumulate(prod(weights.get(c, 1) for c in set(word)) for word in group))
            for length, group in self._by_length.items()
            if weights
        }

    def __bool__(self) -> bool:
        return bool(self._lengths)

    def length(self, random: Random) -> int:
        weights = [self._length_weights.get(length, 1) for length in self._lengths]
        return random.choices(self._lengths, weights)[0]

    def word(self, length: int, random: Random) -> str:
        if not self._totals:
            return random.choice(self._by_length[length])
        return random.choices(self._by_length[length], cum_weights=self._totals[length])[0]


class Clearing(NamedTuple):
    proof: list[tuple[str, list[Cell]]]
    tiles: dict[Cell, Tile]
    """The letters of the proof's words, where they stand at the start."""
    word_lengths: dict[Cell, int]
    """The length of the word that each of those tiles is in."""


class _Step(NamedTuple):
    word: str
    path: list[Cell]
    cleared: set[Cell]


def themed_words(theme: Sequence[str], shortest: int, tiles: int) -> list[str]:
    """Those that fit a tower of so many tiles, in capitals. Raises BodyError if none does."""
    longest = tiles // 2
    themed = [word.upper() for word in theme if shortest <= len(word) <= longest and word.isascii()]
    if theme and not themed:
        raise BodyError(f"None of the targets is {shortest} to {longest} letters from A to Z.")
    return themed


def plan_clearing(
    start: Tower, height: int, shortest: int, pool_for: Callable[[int, int], Pool], random: Random
) -> Clearing | None:
    """None if these draws strand some tiles.

    `start` has only blanks and UNDEALT. `pool_for` is told the words so far and the tiles left.
    """
    origins = {cell: cell for cell in start}
    clearing = Clearing([], {}, {})
    while origins:
        tower = {cell: start[origin] for cell, origin in origins.items()}
        step = _next_step(tower, pool_for(len(clearing.proof), len(tower)), shortest, random)
        if step is None or any(step.word == word for word, _ in clearing.proof):
            return None
        for cell, letter in zip(step.path, step.word, strict=True):
            clearing.tiles[origins[cell]] = Tile(letter)
            clearing.word_lengths[origins[cell]] = len(step.word)
        clearing.proof.append((step.word, step.path))
        origins = fallen(origins, step.cleared, height)
    return clearing


def _next_step(tower: Tower, pool: Pool, shortest: int, random: Random) -> _Step | None:
    """Of a few random paths, the one that leaves the tower most level."""
    letters = [cell for cell, tile in tower.items() if tile.letter != BLANK]
    heights = Counter(column for _, column in tower)
    candidates: list[tuple[int, _Step]] = []
    for _ in range(_MOST_DRAWS if letters else 0):
        length = pool.length(random)
        if not (path := _walk(tower, random.choice(letters), length, random)):
            continue
        word = pool.word(length, random)
        cleared = cleared_by({**tower, **dict(zip(path, map(Tile, word), strict=True))}, path)
        left = heights - Counter(column for _, column in cleared)
        if not left:
            return _Step(word, path, cleared)
        if left.total() >= shortest and max(left) - min(left) < len(left):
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
            cell for cell in touching(path[-1]) if tower.get(cell) == UNDEALT and cell not in path
        ]
        if not onward:
            return None
        path.append(random.choice(onward))
    return path
