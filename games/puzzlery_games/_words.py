"""Word lists. A puzzle pins the bytes of its list, so a later edit never changes a past play."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import groupby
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

    def amended(self, added: Iterable[str], removed: Iterable[str]) -> "WordList":
        """An added word is not common. One that is listed already keeps its mark."""
        new = {word: "" for word in added if word not in self}
        gone = {word for word in removed if word in self}
        if not new and not gone:
            return self
        marks = sorted((self._marks | new).items())
        lines = (f"{word}\t{mark}".rstrip() + "\n" for word, mark in marks if word not in gone)
        return WordList("".join(lines).encode())

    def allowing(self, words: Iterable[str]) -> "WordList":
        """With a few words that only the player may play. It shares this list's memory."""
        extra = frozenset(word for word in words if word not in self)
        return _Allowing(self, extra) if extra else self

    def keeping(self, test: Callable[[str], bool]) -> "WordList":
        """With only the words that pass. None is tested until it is needed."""
        return _Keeping(self, test)

    @property
    def unfiltered(self) -> "WordList":
        """The list before `keeping`, for questions about the language itself."""
        return self

    def _select(self, length: int | None, marks: tuple[str, ...]) -> tuple[str, ...]:
        if (length, marks) not in self._selections:
            words = self._marks if length is None else self._by_length.get(length, ())
            self._selections[length, marks] = tuple(w for w in words if self._marks[w] in marks)
        return self._selections[length, marks]

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        # The sort is stable, so each length's words stay in order.
        groups = groupby(sorted(self._marks, key=len), len)
        return {length: list(words) for length, words in groups}

    @cached_property
    def _marks(self) -> dict[str, str]:
        lines = (line.partition("\t") for line in self.data.decode().splitlines())
        return {word: mark for word, _, mark in lines}


class _Allowing(WordList):
    """Its `data` is that of the list beneath, which is what a puzzle pins."""

    def __init__(self, beneath: WordList, extra: frozenset[str]) -> None:
        self._beneath = beneath
        self._extra = extra

    @cached_property
    def data(self) -> bytes:  # type: ignore[override]
        return self._beneath.data

    @cached_property
    def digest(self) -> bytes:
        extra = "\n".join(sorted(self._extra)).encode()
        return hashlib.sha256(self._beneath.digest + extra).digest()

    def __contains__(self, word: object) -> bool:
        return word in self._extra or word in self._beneath

    def accepted(self, length: int | None = None) -> tuple[str, ...]:
        extra = (word for word in self._extra if length in (None, len(word)))
        return tuple(sorted((*self._beneath.accepted(length), *extra)))

    def _select(self, length: int | None, marks: tuple[str, ...]) -> tuple[str, ...]:
        return self._beneath._select(length, marks)


class _Keeping(WordList):
    """A generator needs few of the words, and testing them all takes a second or so."""

    def __init__(self, beneath: WordList, test: Callable[[str], bool]) -> None:
        self._beneath = beneath
        self._test = test
        self._selections = {}

    @cached_property
    def data(self) -> bytes:  # type: ignore[override]
        lines = self._beneath.data.decode().splitlines(keepends=True)
        return "".join(line for line in lines if self._test(line.split()[0])).encode()

    @property
    def unfiltered(self) -> WordList:
        return self._beneath.unfiltered

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._beneath and self._test(word)

    def _select(self, length: int | None, marks: tuple[str, ...]) -> tuple[str, ...]:
        if (length, marks) not in self._selections:
            words = self._beneath._select(length, marks)
            self._selections[length, marks] = tuple(filter(self._test, words))
        return self._selections[length, marks]


@cache
def word_list(name: str) -> WordList:
    """One of the lists that come with Puzzlery: `en`, `en-nouns` or `ru-nouns`."""
    if name == "ru-nouns":
        return WordList(_russian.nouns())
    return WordList((_FOLDER / f"{name}.txt").read_bytes())
