"""Each language's alphabet, with Scrabble's letter values."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Scoring = Literal["values-times-length", "values", "length"]


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    # In the alphabet's order.
    values: Mapping[str, int]
    scoring: Scoring = "values-times-length"

    @property
    def word_list(self) -> str:
        return f"{self.code}-nouns"

    @property
    def alphabet(self) -> str:
        return "".join(self.values)

    def spells(self, text: str) -> bool:
        return all(letter in self.values for letter in text)

    def points(self, word: str) -> int:
        if self.scoring == "length":
            return len(word)
        value = sum(map(self.values.__getitem__, word))
        return value if self.scoring == "values" else value * len(word)


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().replace("ё", "е")


def _values(groups: Mapping[int, str]) -> dict[str, int]:
    return dict(sorted((letter, value) for value, group in groups.items() for letter in group))


_ENGLISH = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
_RUSSIAN = {1: "авеинорст", 2: "дклмпу", 3: "бгья", 4: "йы", 5: "жзхцч", 8: "шэю", 10: "фщъ"}
LANGUAGES = {"en": Language("en", _values(_ENGLISH)), "ru": Language("ru", _values(_RUSSIAN))}
