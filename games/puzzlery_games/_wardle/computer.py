"""The opponent. It is given clues, and never the target or the state."""

from functools import lru_cache
from random import Random

from .._targets import plain_words
from .._words import WordList
from .clues import Clues
from .race import TURNS, WIDTH, Level
from .tactics import best_for_race

# With more words left than this, few guesses hand the player the target, so the expert narrows.
_MOST_WORDS_TO_WEIGH = 60
# Words that cannot win, tried in case one keeps the player guessing.
_WAITING_WORDS = 40


def choose(clues: Clues, words: WordList, rng: int) -> str:
    random = Random(f"{rng}:{len(clues.own)}")
    left = likeliest(clues, words)
    if not left:
        # Only a target that the computer may not play, unlisted or offensive, leads here.
        return random.choice(_unplayed(clues, words))
    if clues.level is Level.EXPERT:
        return _expert(clues, left, words, random)
    if clues.level is Level.HARD and not clues.own:
        left = list(filter(_has_no_repeat, left)) or left
    return random.choice(left)


@lru_cache(maxsize=16_384)
def _has_no_repeat(word: str) -> bool:
    return len(set(word)) == WIDTH


def likeliest(clues: Clues, words: WordList) -> list[str]:
    """The possible words of the most familiar kind. Rarer ones wait until these are gone."""
    kinds = [words.common(WIDTH), words.polite(WIDTH)]
    if clues.level is Level.EXPERT:
        kinds.insert(0, plain_words(words, WIDTH))
    return next(filter(None, map(clues.possible, kinds)), [])


def _expert(clues: Clues, left: list[str], words: WordList, random: Random) -> str:
    turns = TURNS - len(clues.own)
    if len(left) == 1 or turns == 1:
        return random.choice(left)
    if len(left) > _MOST_WORDS_TO_WEIGH:
        # Imported late, since numpy would slow the start of every command.
        from .._assistant.solver import for_words

        return for_words(words).best_guess(left, "elimination")
    others = _unplayed(clues, words)
    waiting = random.sample(others, min(len(others), _WAITING_WORDS))
    return best_for_race([*random.sample(left, len(left)), *waiting], left, turns)


def _unplayed(clues: Clues, words: WordList) -> list[str]:
    played = clues.played
    return [word for word in words.common(WIDTH) if word not in played]
