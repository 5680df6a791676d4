"""What counts as a word of a language, and of each of the site's lists."""

import re
from dataclasses import dataclass

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.tables import tidy

SHORTEST_WORD, LONGEST_WORD = 2, 32

_CYRILLIC = re.compile("[\u0400-\u04ff]")
_STRESS = "\u0301"
_YO, _YE = "\u0451", "\u0435"


@dataclass(frozen=True)
class Alphabet:
    letters: str

    @property
    def is_cyrillic(self) -> bool:
        return bool(_CYRILLIC.search(self.letters))

    def fold(self, typed: str) -> str:
        word = tidy(typed).lower().replace(_STRESS, "")
        return word if _YO in self.letters or not self.is_cyrillic else word.replace(_YO, _YE)

    def foreign(self, word: str) -> str | None:
        """The first character that is not one of the letters."""
        return word.lstrip(self.letters)[:1] or None


ALPHABETS = {
    "en": Alphabet("abcdefghijklmnopqrstuvwxyz"),
    "ru": Alphabet("абвгдежзийклмнопрстуфхцчшщъыьэюя"),
}
LANGUAGE_OF = {"en": "en", "en-nouns": "en", "ru-nouns": "ru"}


def alphabet_of(list_name: str) -> Alphabet:
    if list_name not in LANGUAGE_OF:
        raise InvalidError(
            f"There is no word list {list_name[:40]!r}. Choose from: {', '.join(LANGUAGE_OF)}.",
            field="list",
        )
    return ALPHABETS[LANGUAGE_OF[list_name]]


def word_for(list_name: str, typed: str) -> str:
    """The word as that list would spell it."""
    alphabet = alphabet_of(list_name)
    word = alphabet.fold(typed)
    if not SHORTEST_WORD <= len(word) <= LONGEST_WORD:
        fault = f"A word has {SHORTEST_WORD} to {LONGEST_WORD} letters, not {len(word):,}."
    elif stranger := alphabet.foreign(word):
        fault = f"{word!r} has {stranger!r}, which is not a letter of the list {list_name}."
    else:
        return word
    raise InvalidError(fault, field="word")
