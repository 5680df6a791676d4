"""The opponent. It is given clues, and never the target or the state."""

from collections.abc import Sequence
from random import Random

from .._sieve import sieve_of
from .._targets import plain_words
from .._words import WordList
from .clues import Clues
from .race import TURNS, WIDTH, Level
from .tactics import best_for_race

# With more words left than this, few guesses hand the player the target, so the expert narrows.
_MOST_WORDS_TO_WEIGH = 60
# Words that cannot win, tried in case one keeps the player guessing.
_WAITING_WORDS = 40


def prepare(words: WordList) -> None:
    """Do now what would make a first choice slow."""
    for kind in (words.common(WIDTH), words.polite(WIDTH)):
        sieve_of(kind)


def choose(clues: Clues, words: WordList, rng: int) -> str:
    random = Random(f"{rng}:{len(clues.own)}")
    left = likeliest(clues, words, varied=clues.level is Level.HARD and not clues.own)
    if not left:
        # Only a target that the computer may not play, unlisted or offensive, leads here.
        return random.choice(_unplayed(clues, words))
    if clues.level is Level.EXPERT:
        return _expert(clues, list(left), words, random)
    return random.choice(left)


def likeliest(clues: Clues, words: WordList, *, varied: bool = False) -> Sequence[str]:
    """The possible words of the most familiar kind. Rarer ones wait until these are gone.

    `varied` prefers those of that kind with no letter twice.
    """
    kinds = [words.common(WIDTH), words.polite(WIDTH)]
    if clues.level is Level.EXPERT:
        kinds.insert(0, plain_words(words, WIDTH))
    for kind in kinds:
        if left := clues.possible(kind):
            return (varied and clues.possible(kind, repeats=False)) or left
    return []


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
