"""Word lists. A puzzle pins its list, so a later edit never changes a past play.

A built-in list is held once. Every list that is made from it is a layer, which holds only what
differs.

In Python 3.11 each `cached_property` has one lock for all its objects. So two of them that may each
need the other, even on different lists, can deadlock.
"""

import hashlib
import sys
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from heapq import merge
from io import BytesIO
from itertools import filterfalse, groupby
from pathlib import Path
from typing import Any

from . import _russian
from ._caching import MB, Shared, cached

_FOLDER = Path(__file__).parent / "word_lists"
_COMMON, _BLOCKED = "c", "x"

_Marks = tuple[str, ...]


class WordList(Shared):
    """UTF-8, sorted, one lower-case word a line. A tab and `c` marks it common; `x`, offensive."""

    def __init__(self, data: bytes = b"") -> None:
        self.data = data
        self._selections: dict[tuple[int | None, _Marks], tuple[str, ...]] = {}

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
        gone = frozenset(word for word in removed if word in self)
        new = sorted({f"{word}\n" for word in added if word not in self})
        return Amended(self, "".join(new).encode(), gone) if new or gone else self

    def allowing(self, words: Iterable[str]) -> "WordList":
        """With a few words that only the player may play. It shares this list's memory."""
        extra = frozenset(word for word in words if word not in self)
        return _Allowing(self, extra) if extra else self

    def keeping(self, test: Callable[[str], bool]) -> "WordList":
        """With only the words that pass. None is tested until it is needed."""
        return Keeping(self, test)

    @property
    def unfiltered(self) -> "WordList":
        """The list before `keeping`, for questions about the language itself."""
        return self

    @property
    def _cache_key(self) -> Hashable:
        return self.digest

    def _lines(self) -> Iterator[str]:
        return (line.decode().rstrip() + "\n" for line in BytesIO(self.data))

    def _select(self, length: int | None, marks: _Marks) -> tuple[str, ...]:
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
        # A line at a time, since the memory of a list of them all would never be given back.
        lines = (line.decode().rstrip("\r\n").partition("\t") for line in BytesIO(self.data))
        return {word: mark for word, _, mark in lines}


class _Layer(WordList):
    """A list that differs from the one beneath it, and holds only the difference."""

    def __init__(self, beneath: WordList, *difference: object) -> None:
        self._beneath = beneath
        self._parts = (beneath, *difference)
        self._selections = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._parts

    @property
    def data(self) -> bytes:  # type: ignore[override]
        return _written(self)

    # Not inherited, since writing a layer out needs the digest of the whole list beneath it.
    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.data).digest()

    def _select(self, length: int | None, marks: _Marks) -> tuple[str, ...]:
        if length is None:
            return _selection(self, length, marks)
        # Moves ask for these. They are small, and the shared cache is slower to look in.
        if (length, marks) not in self._selections:
            self._selections[length, marks] = _selection(self, length, marks)
        return self._selections[length, marks]

    def _selected(self, length: int | None, marks: _Marks) -> tuple[str, ...]:
        return tuple(filter(self.__contains__, self._beneath._select(length, marks)))

    def _lines(self) -> Iterator[str]:
        return (line for line in self._beneath._lines() if word_in(line) in self)


class Amended(_Layer):
    """`added` is in a list's format. A word whose mark has changed is both removed and added."""

    added: WordList
    removed: frozenset[str]

    def __init__(self, beneath: WordList, added: bytes, removed: frozenset[str]) -> None:
        if isinstance(beneath, Amended):
            earlier = (line for line in beneath.added._lines() if word_in(line) not in removed)
            added = "".join(merge(earlier, WordList(added)._lines())).encode()
            removed |= beneath.removed
            beneath = beneath._beneath
        super().__init__(beneath, added, removed)
        self.added, self.removed = WordList(added), removed
        self._difference_hash = hashlib.sha256(self.difference).digest()

    def __contains__(self, word: object) -> bool:
        return (word in self._beneath and word not in self.removed) or word in self.added

    @property
    def difference(self) -> bytes:
        return self.added.data + b"\0" + " ".join(sorted(self.removed)).encode()

    @property
    def _cache_key(self) -> Hashable:
        return self._beneath._cache_key, Amended, self._difference_hash

    def _selected(self, length: int | None, marks: _Marks) -> tuple[str, ...]:
        before, new = self._beneath._select(length, marks), self.added._select(length, marks)
        if not new and self.removed.isdisjoint(before):
            return before  # The very same tuple, so that its indexes are shared too.
        return tuple(sorted((*filterfalse(self.removed.__contains__, before), *new)))

    def _lines(self) -> Iterator[str]:
        kept = (line for line in self._beneath._lines() if word_in(line) not in self.removed)
        return merge(kept, self.added._lines())


class Masked(_Layer):
    """What a filter kept. `mask` has a bit for each word beneath, from the lowest bit upward."""

    def __init__(self, beneath: WordList, mask: bytes) -> None:
        super().__init__(beneath, mask)
        self.mask = mask
        self._mask_hash = hashlib.sha256(mask).digest()

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or word not in self._beneath:
            return False
        byte, bit = divmod(bisect_left(self._in_order, word), 8)
        return bool(self.mask[byte] >> bit & 1)

    @cached_property
    def _in_order(self) -> tuple[str, ...]:
        return self._beneath.accepted()

    @property
    def _cache_key(self) -> Hashable:
        return self._beneath._cache_key, Masked, self._mask_hash


class _Allowing(_Layer):
    """Its `data` is that of the list beneath, which is what a puzzle pins."""

    def __init__(self, beneath: WordList, extra: frozenset[str]) -> None:
        super().__init__(beneath, extra)
        self._extra = extra

    @property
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

    @property
    def _cache_key(self) -> Hashable:
        return self._beneath._cache_key, self._extra

    def _select(self, length: int | None, marks: _Marks) -> tuple[str, ...]:
        return self._beneath._select(length, marks)


class Keeping(_Layer):
    """A generator needs few of the words, and testing them all takes a second or so."""

    def __init__(self, beneath: WordList, test: Callable[[str], bool]) -> None:
        super().__init__(beneath, test)
        self.test = test

    @property
    def unfiltered(self) -> WordList:
        return self._beneath.unfiltered

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._beneath and self.test(word)

    @property
    def _cache_key(self) -> Hashable:
        return self._beneath._cache_key, self.test


# A selection holds only references, since its words belong to the list beneath.
@cached(16 * MB, sys.getsizeof)
def _selection(words: _Layer, length: int | None, marks: _Marks) -> tuple[str, ...]:
    return words._selected(length, marks)


@cached(8 * MB)
def _written(words: _Layer) -> bytes:
    return "".join(words._lines()).encode()


def word_in(line: str) -> str:
    return line.rstrip().partition("\t")[0]


def amendments(words: WordList) -> tuple[WordList, Amended | None]:
    """The list to index for the computer, and any changes that such an index would lack."""
    if isinstance(words, _Allowing):
        return amendments(words._beneath)
    return (words._beneath, words) if isinstance(words, Amended) else (words, None)


class BuiltIn(WordList):
    """Every process has its own copy, so only its name is ever sent to a worker."""

    def __init__(self, name: str) -> None:
        is_russian = name == "ru-nouns"
        super().__init__(_russian.nouns() if is_russian else (_FOLDER / f"{name}.txt").read_bytes())
        self._name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return word_list, (self._name,)


# Its size is fixed by the release, so it is not counted.
@cached(1 * MB)
def _built_in(name: str) -> WordList:
    return BuiltIn(name)


def word_list(name: str) -> WordList:
    """One of the lists that come with Puzzlery: `en`, `en-nouns` or `ru-nouns`."""
    return _built_in(name)
