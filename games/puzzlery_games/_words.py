"""Word lists. A puzzle pins the bytes of its list, so a later edit never changes a past play."""

import hashlib
from functools import cache, cached_property
from pathlib import Path

from . import _russian

_FOLDER = Path(__file__).parent / "word_lists"
_COMMON, _BLOCKED = "c", "x"


class WordList:
    """UTF-8, sorted, one lower-case word a line. A tab and `c` marks it common; `x`, offensive."""

    def __init__(self, data: bytes = b"") -> None:
        self.data = data
        self._selections: dict[tuple[int | None, tuple[str, ...]], tuple[str, ...]] = {}

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.data).digest()

    def __contains__(self, word: object) -> bool:
        return word in self._marks

    def accepted(self, length: int | None = None) -> tuple[str, ...]:
        """What a player may play."""
        return self._select(length, ("", _COMMON, _BLOCKED))

    def polite(self, length: int | None = None) -> tuple[str, ...]:
        """What the computer may play or suggest."""
        return self._select(length, ("", _COMMON))

    def common(self, length: int | None = None) -> tuple[str, ...]:
        """What most people know. None is offensive."""
        return self._select(length, (_COMMON,))

    def _select(self, length: int | None, marks: tuple[str, ...]) -> tuple[str, ...]:
        if (length, marks) not in self._selections:
            self._selections[length, marks] = tuple(
                word
                for word, mark in self._marks.items()
                if mark in marks and length in (None, len(word))
            )
        return self._selections[length, marks]

    @cached_property
    def _marks(self) -> dict[str, str]:
        lines = (line.partition("\t") for line in self.data.decode().splitlines())
        return {word: mark for word, _, mark in lines}


@cache
def word_list(name: str) -> WordList:
    """One of the lists that come with Puzzlery: `en`, `en-nouns` or `ru-nouns`."""
    if name == "ru-nouns":
        return WordList(_russian.nouns())
    return WordList((_FOLDER / f"{name}.txt").read_bytes())
