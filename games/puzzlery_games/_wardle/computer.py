"""The opponent. It is given clues, and never the target or the state."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from .._sieve import sieve_of
from .._targets import plain_words
from .._words import WordList
from . import colours, weighing
from .clues import Clues
from .race import Level, Row
from .settings import WardleSettings
from .tactics import best_for_race

# With more words left than this, few guesses hand the player the target, so the expert narrows.
_MOST_WORDS_TO_WEIGH = 60
# Words that cannot win, tried in case one keeps the player guessing.
_WAITING_WORDS = 40
_USUAL = WardleSettings()


def prepare(words: WordList, width: int) -> None:
    """Do now what would make a first choice slow."""
    for kind in (words.common(width), words.polite(width)):
        sieve_of(kind)


def choose(clues: Clues, words: WordList, rng: int, settings: WardleSettings = _USUAL) -> str:
    seed, width = f"{rng}:{len(clues.own)}", settings.word_length
    left = likeliest(clues, words, width, varied=clues.level is Level.HARD and not clues.own)
    if not left:
        # Only a target that the computer may not play, unlisted or offensive, leads here.
        left = _unplayed(clues.played, words, width)
    elif clues.level is Level.EXPERT:
        return _expert(clues, list(left), words, Random(seed), settings)
    return left[_place(seed, len(left))]


@lru_cache(maxsize=4_096)
def _place(seed: str, count: int) -> int:
    """Seeding is a quarter of the work of a reply, and a day's players share a few seeds."""
    return Random(seed).choice(range(count))


def choose_in_doubt(
    own: Sequence[Row], seen: Sequence[Row], words: WordList, rng: int, settings: WardleSettings
) -> str:
    """For colours that lie or hide their places. `seen` is what it may see of the other grid."""
    rows = (*own, *seen)
    left = colours.likeliest(rows, words, settings)
    others = left or _unplayed({row.word for row in rows}, words, settings.word_length)
    return Random(f"{rng}:{len(own)}").choice(others)


def likeliest(clues: Clues, words: WordList, width: int, *, varied: bool = False) -> Sequence[str]:
    """The possible words of the most familiar kind. Rarer ones wait until these are gone.

    `varied` prefers those of that kind with no letter twice.
    """
    kinds = [words.common(width), words.polite(width)]
    if clues.level is Level.EXPERT:
        kinds.insert(0, plain_words(words, width))
    for kind in kinds:
        if left := (varied and clues.possible(kind, repeats=False)) or clues.possible(kind):
            return left
    return []


def _expert(
    clues: Clues, left: list[str], words: WordList, random: Random, settings: WardleSettings
) -> str:
    turns = settings.guesses - len(clues.own)
    if len(left) == 1 or turns == 1:
        return random.choice(left)
    if len(left) > _MOST_WORDS_TO_WEIGH:
        if settings.word_length != _USUAL.word_length or settings.word_filter_exp:
            return weighing.ranked(left, left, settings)[0].word
        # Imported late, since numpy would slow the start of every command.
        from .._assistant.solver import for_words

        return for_words(words).best_guess(left, "elimination")
    others = _unplayed(clues.played, words, settings.word_length)
    waiting = random.sample(others, min(len(others), _WAITING_WORDS))
    return best_for_race([*random.sample(left, len(left)), *waiting], left, turns)


def _unplayed(played: set[str], words: WordList, width: int) -> list[str]:
    """A filter may leave so few words that the computer has to repeat one, or has none at all."""
    unplayed = [word for word in words.common(width) if word not in played]
    return unplayed or sorted(played) or ["a" * width]
