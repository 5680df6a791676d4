"""Boards that a few common words are proved to clear."""

from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from .._caching import MB, cached
from .._protocol import BodyError, Order
from .._settings import choices
from .._targets import plain_words
from .._towers.body import write
from .._towers.clearing import UNDEALT, Pool, plan_clearing, themed_words
from .._towers.tower import LONG_WORD, Tile
from .._words import WordList
from . import body
from .settings import CubeClearSettings

WORD_LIST = "en"
_MOST_ATTEMPTS = 300
_THEMED_WORDS = 2
_LENGTH_WEIGHTS = {3: 1, 4: 2, 5: 6, 6: 6, 7: 4, 8: 1}
# With fewer cubes than this for each word to come, a long word would clear too many.
_CUBES_FOR_A_LONG_WORD = 6
# The tiles in a Scrabble bag, from A to Z.
_BAG = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)


class _Pools(NamedTuple):
    every: Pool
    short: Pool


def generate(order: Order, settings: CubeClearSettings) -> str:
    words = order.words(WORD_LIST)
    pools = _pools(words, settings.shortest_word)
    themed = themed_words(settings.theme, settings.shortest_word, settings.size**2)
    for _ in range(_MOST_ATTEMPTS if pools.every else 0):
        text = _attempt(settings, pools, themed, order.random)
        # Reading replays the proof through the rules that players meet.
        if text and body.read(text, words, settings).proof:
            return text
    raise BodyError(
        "No board of this size was found that common words clear. "
        "Try other parWords, or a filter that leaves more words."
    )


@cached(4 * MB)
def _pools(words: WordList, shortest: int) -> _Pools:
    lengths = [length for length in _LENGTH_WEIGHTS if length >= shortest]
    plain = [w.upper() for length in lengths for w in plain_words(words, length) if w.isascii()]
    short = Pool([word for word in plain if len(word) < LONG_WORD])
    return _Pools(Pool(plain, length_weights=_LENGTH_WEIGHTS), short)


def _attempt(
    settings: CubeClearSettings, pools: _Pools, theme: list[str], random: Random
) -> str | None:
    size, par = settings.size, random.choice(choices(settings.par_words))
    board = {(row, column): UNDEALT for row in range(size) for column in range(size)}
    themed = random.sample(theme, min(len(theme), _THEMED_WORDS))

    def pool_for(turn: int, cubes_left: int) -> Pool:
        if turn < len(themed) and 2 * cubes_left > len(board):
            return Pool([themed[turn]])
        is_ahead = turn < par - 1 and cubes_left < _CUBES_FOR_A_LONG_WORD * (par - turn)
        return pools.short if is_ahead and pools.short else pools.every

    clearing = plan_clearing(board, size, settings.shortest_word, pool_for, random)
    if clearing is None or len(clearing.proof) not in choices(settings.par_words):
        return None
    spare = [cell for cell in board if cell not in clearing.tiles]
    used = {tile.letter for tile in clearing.tiles.values()}
    if settings.every_letter:
        letters = [letter for letter in ascii_uppercase if letter not in used]
        if len(letters) > len(spare):
            return None
        letters += random.choices(ascii_uppercase, k=len(spare) - len(letters))
        random.shuffle(letters)
    else:
        # A letter that the filter has taken out of every word would be a dead cube.
        bag = {
            letter: count
            for letter, count in zip(ascii_uppercase, _BAG, strict=True)
            if letter in pools.every.letters
        }
        letters = random.choices(list(bag), list(bag.values()), k=len(spare))
    tower = clearing.tiles | dict(zip(spare, map(Tile, letters), strict=True))
    return write(tower, size, size, clearing.proof)
