"""Towers that can be cleared, with their blanks, stars, rare letters and numbers."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from .._caching import MB, cached
from .._protocol import BodyError, Order
from .._settings import choices, unless_set
from .._towers.body import write
from .._towers.clearing import UNDEALT, Pool, plan_clearing, themed_words
from .._towers.tower import BLANK, RARE, Cell, Tile
from .._words import WordList
from . import body
from .settings import SpellTowerSettings

WORD_LIST = "en"
MOST_ATTEMPTS = 200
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
# Release 0.1 knew this variant by name, so a site's own copy of it has no settings.
_VARIANTS_OF_0_1: dict[str | None, dict[str, object]] = {
    "mini": {"columns": 6, "rows": 7, "stars": 2, "rare_tiles": (1, 2), "numbered_tiles": 4},
}


class _Pools(NamedTuple):
    plain: Pool
    # Each word has one rare letter.
    rare: Pool
    themed: Sequence[str]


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
    themed = themed_words(settings.theme, shortest, settings.columns * settings.rows)
    return _Pools(_pool(words, shortest, weights, 0), _pool(words, shortest, weights, 1), themed)


@cached(4 * MB)
def _pool(
    words: WordList, shortest: int, weights: tuple[tuple[str, float], ...], rare_letters: int
) -> Pool:
    lengths = [length for length in _LENGTH_WEIGHTS if length >= shortest]
    common = (word.upper() for length in lengths for word in words.common(length))
    fitting = [w for w in common if w.isascii() and sum(map(w.count, RARE)) == rare_letters]
    return Pool(fitting, dict(weights), _LENGTH_WEIGHTS)


def _attempt(settings: SpellTowerSettings, pools: _Pools, random: Random) -> str | None:
    """A body, or None if these draws strand some tiles."""
    width, height = settings.columns, settings.rows
    cells = [(row, column) for row in range(height) for column in range(width)]
    dealt = dict.fromkeys(cells, UNDEALT)
    blanks = round(len(cells) * settings.blank_percent / 100)
    dealt |= dict.fromkeys(random.sample(cells, blanks), Tile(BLANK))
    rare_turn = random.randrange(3)
    # The themed words come first, so that at least one is on show from the start.
    themed = random.sample(pools.themed, min(len(pools.themed), _THEMED_WORDS))
    has_rare_word = pools.rare and min(choices(settings.rare_tiles)) > 0

    def pool_for(turn: int, tiles_left: int) -> Pool:
        if themed and (not turn or tiles_left > len(cells) // 2):
            return Pool([themed.pop()])
        return pools.rare if has_rare_word and turn == rare_turn else pools.plain

    clearing = plan_clearing(dealt, height, settings.shortest_word, pool_for, random)
    if clearing is None:
        return None
    dealt |= clearing.tiles
    if not _deal_the_rest(dealt, clearing.word_lengths, settings, pools, random):
        return None
    return write(dealt, width, height, clearing.proof)


def _deal_the_rest(
    dealt: dict[Cell, Tile],
    word_lengths: Mapping[Cell, int],
    settings: SpellTowerSettings,
    pools: _Pools,
    random: Random,
) -> bool:
    spare = [cell for cell, tile in dealt.items() if tile == UNDEALT]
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
