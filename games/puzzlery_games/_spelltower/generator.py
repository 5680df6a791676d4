"""Towers that can be cleared.

No tile serves two words, so the clearing comes first: paths are traced through a tower with no
letters until it is empty. Each path then gets a common word, and the other tiles are dealt.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import prod
from random import Random
from typing import NamedTuple

from .._protocol import BodyError, Order
from .._settings import choices, unless_set
from .._words import WordList
from . import body
from .settings import SpellTowerSettings
from .tower import BLANK, RARE, Cell, Tile, Tower, cleared_by, fallen, touching

WORD_LIST = "en"
MOST_ATTEMPTS = 200
_CANDIDATES = 12
_MOST_DRAWS = 60
_THEMED_WORDS = 3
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
# Release 0.1 knew this variant by name, so a site's own copy of it has no settings.
_VARIANTS_OF_0_1: dict[str | None, dict[str, object]] = {
    "mini": {"columns": 6, "rows": 7, "stars": 2, "rare_tiles": (1, 2), "numbered_tiles": 4},
}


class _Pool:
    """Words in capitals to draw from. `weights` make some letters more or less likely."""

    def __init__(self, words: Sequence[str], weights: Mapping[str, float]) -> None:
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
        weights = [_LENGTH_WEIGHTS.get(length, 1) for length in self._lengths]
        return random.choices(self._lengths, weights)[0]

    def word(self, length: int, random: Random) -> str:
        if not self._totals:
            return random.choice(self._by_length[length])
        return random.choices(self._by_length[length], cum_weights=self._totals[length])[0]


class _Pools(NamedTuple):
    plain: _Pool
    # Each word has one rare letter.
    rare: _Pool
    themed: Sequence[str]


class _Step(NamedTuple):
    word: str
    path: list[Cell]
    cleared: set[Cell]


def generate(order: Order, settings: SpellTowerSettings) -> str:
    settings = unless_set(settings, **_VARIANTS_OF_0_1.get(order.variant, {}))
    words = order.words(WORD_LIST)
    pools = _pools(words, settings)
    for _ in range(MOST_ATTEMPTS if pools.plain else 0):
        text = _attempt(settings, pools, order.random)
        # Reading replays the proof through the rules that players meet.
        if text and body.read(text, words, settings).proof:
            return text
    raise BodyError("Too few common words fit a tower of this size that can be cleared.")


def _pools(words: WordList, settings: SpellTowerSettings) -> _Pools:
    shortest, weights = settings.shortest_word, tuple(sorted(settings.weights.items()))
    longest = settings.columns * settings.rows // 2
    themed = [w.upper() for w in settings.theme if shortest <= len(w) <= longest and w.isascii()]
    if settings.theme and not themed:
        raise BodyError(f"None of the targets is {shortest} to {longest} letters from A to Z.")
    return _Pools(_pool(words, shortest, weights, 0), _pool(words, shortest, weights, 1), themed)


@lru_cache(maxsize=8)
def _pool(
    words: WordList, shortest: int, weights: tuple[tuple[str, float], ...], rare_letters: int
) -> _Pool:
    lengths = [length for length in _LENGTH_WEIGHTS if length >= shortest]
    common = (word.upper() for length in lengths for word in words.common(length))
    fitting = [w for w in common if w.isascii() and sum(map(w.count, RARE)) == rare_letters]
    return _Pool(fitting, dict(weights))


def _attempt(settings: SpellTowerSettings, pools: _Pools, random: Random) -> str | None:
    """A body, or None if these draws strand some tiles."""
    width, height = settings.columns, settings.rows
    cells = [(row, column) for row in range(height) for column in range(width)]
    dealt = dict.fromkeys(cells, _UNDEALT)
    blanks = round(len(cells) * settings.blank_percent / 100)
    dealt |= dict.fromkeys(random.sample(cells, blanks), Tile(BLANK))
    origins = {cell: cell for cell in cells}
    word_lengths: dict[Cell, int] = {}
    proof: dict[str, list[Cell]] = {}
    rare_turn = random.randrange(3)
    # The themed words come first, so that at least one is on show from the start.
    themed = random.sample(pools.themed, min(len(pools.themed), _THEMED_WORDS))
    has_rare_word = pools.rare and min(choices(settings.rare_tiles)) > 0
    while origins:
        tower = {cell: dealt[origin] for cell, origin in origins.items()}
        pool = pools.rare if has_rare_word and len(proof) == rare_turn else pools.plain
        if themed and (not proof or len(tower) > len(cells) // 2):
            pool = _Pool([themed.pop()], {})
        step = _next_step(tower, pool, settings.shortest_word, random)
        if step is None or step.word in proof:
            return None
        for cell, letter in zip(step.path, step.word, strict=True):
            dealt[origins[cell]] = Tile(letter)
            word_lengths[origins[cell]] = len(step.word)
        proof[step.word] = step.path
        origins = fallen(origins, step.cleared, height)
    if not _deal_the_rest(dealt, word_lengths, settings, pools, random):
        return None
    return body.write(dealt, width, height, list(proof.items()))


def _next_step(tower: Tower, pool: _Pool, shortest: int, random: Random) -> _Step | None:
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
            cell for cell in touching(path[-1]) if tower.get(cell) == _UNDEALT and cell not in path
        ]
        if not onward:
            return None
        path.append(random.choice(onward))
    return path


def _deal_the_rest(
    dealt: dict[Cell, Tile],
    word_lengths: Mapping[Cell, int],
    settings: SpellTowerSettings,
    pools: _Pools,
    random: Random,
) -> bool:
    spare = [cell for cell, tile in dealt.items() if tile == _UNDEALT]
    shortest, weights = settings.shortest_word, settings.weights
    rare_letters = [letter for letter in sorted(RARE) if weights.get(letter, 1)]
    rare = random.choice(choices(settings.rare_tiles))
    rare -= sum(tile.letter in RARE for tile in dealt.values())
    rare = max(0, min(rare, len(rare_letters)))
    # Only a tile of a longer word can take a minimum that matters and still fit the proof.
    numbered = [cell for cell, length in word_lengths.items() if length > shortest]
    if len(spare) < rare or len(numbered) < settings.numbered_tiles:
        return False
    # A letter that the filter has taken out of every word would be a dead tile.
    frequencies = {
        letter: frequency * weights.get(letter, 1)
        for letter, frequency in _FREQUENCIES.items()
        if letter in pools.plain.letters
    }
    frequencies |= {
        letter: weights[letter] for letter in rare_letters if weights.get(letter, 1) > 1
    }
    letters = random.sample(rare_letters, rare)
    letters += random.choices(list(frequencies), list(frequencies.values()), k=len(spare) - rare)
    random.shuffle(letters)
    dealt.update(zip(spare, map(Tile, letters), strict=True))
    plain = [cell for cell, tile in dealt.items() if tile.letter in _FREQUENCIES]
    for cell in random.sample(plain, min(settings.stars, len(plain))):
        dealt[cell] = dealt[cell]._replace(star=True)
    for cell in random.sample(numbered, settings.numbered_tiles):
        minimum = random.randint(shortest + 1, min(word_lengths[cell], shortest + 2))
        dealt[cell] = dealt[cell]._replace(minimum=minimum)
    return True
