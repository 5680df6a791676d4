"""How a pinned word list is stored: as blobs, each of which is found by its SHA-256.

A blob is a whole list, or a difference from the list in another blob. A difference starts with a
NUL, which no list does, then a letter for its kind, then the other blob's hash. After that:

- `a`, amended: the added lines, a NUL, and the removed words with spaces between them.
- `m`, masked by a filter: a bit for each word of the other list, set if the word is kept.

Release 0.1 stored every edition whole. Those are read as differences too.
"""

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ._caching import MB, cached, size_of
from ._words import Amended, BuiltIn, Keeping, Masked, WordList, amendments, word_in

_AMENDED, _MASKED = b"\0a", b"\0m"
_HEADER_BYTES = 34
# Equal stretches of two lists are passed over this much at a time.
_STRIDE = 2_048
# Once it is parsed, a list takes about this many times its size as a file.
_PARSED_SIZE = 14
# Allowed for the words of a few lengths, which a list keeps once they are asked for.
_SELECTIONS_BYTES = 400_000


class Blob(NamedTuple):
    digest: bytes
    data: bytes


def blobs_of(words: WordList) -> list[Blob]:
    """From the whole list upward. A filter is run here, so that no replay has to run it."""
    if isinstance(words, Keeping):
        words = _tested(words)
    if isinstance(words, Amended):
        return _above(words._beneath, _AMENDED, words.difference)
    if isinstance(words, Masked):
        return _above(words._beneath, _MASKED, words.mask)
    return [Blob(words.digest, words.data)]


def base_of(data: bytes) -> bytes | None:
    """The hash of the blob that this one differs from. None for a whole list."""
    return data[2:_HEADER_BYTES] if data.startswith((_AMENDED, _MASKED)) else None


def read_difference(data: bytes, base: WordList) -> WordList:
    difference = data[_HEADER_BYTES:]
    if data.startswith(_MASKED):
        return Masked(base, difference)
    added, _, removed = difference.partition(b"\0")
    return Amended(base, added, frozenset(removed.decode().split()))


def read_whole(data: bytes, like: WordList) -> WordList:
    """As its difference from a list that is in memory anyway, and is much the same."""
    if data == like.data:
        return like
    added, removed = _differing_lines(like.data, data)
    if len(added) + len(removed) > data.count(b"\n"):
        return WordList(data)
    return Amended(like, b"".join(added), frozenset(word_in(line.decode()) for line in removed))


def memory_of(words: WordList) -> int:
    """Roughly how many bytes it takes, apart from the list that it differs from."""
    if isinstance(words, Amended):
        return _SELECTIONS_BYTES + size_of(words.removed) + _PARSED_SIZE * len(words.added.data)
    if isinstance(words, Masked):
        return _SELECTIONS_BYTES + len(words.mask)
    return _SELECTIONS_BYTES + (0 if isinstance(words, BuiltIn) else _PARSED_SIZE * len(words.data))


def _above(base: WordList, kind: bytes, difference: bytes) -> list[Blob]:
    beneath = blobs_of(base)
    data = kind + beneath[-1].digest + difference
    return [*beneath, Blob(hashlib.sha256(data).digest(), data)]


def _tested(words: Keeping) -> WordList:
    """The decisions go above the filter, so that every edition shares one mask."""
    base, changes = amendments(words._beneath)
    masked = _masked(base, words.test)
    if changes is None:
        return masked
    removed = frozenset(word for word in changes.removed if word in masked)
    added = "".join(changes.added.keeping(words.test)._lines()).encode()
    return Amended(masked, added, removed) if added or removed else masked


@cached(2 * MB, lambda masked: len(masked.mask))
def _masked(words: WordList, test: Callable[[str], bool]) -> Masked:
    bits = "".join("01"[bool(test(word))] for word in reversed(words.accepted()))
    return Masked(words, int(bits or "0", 2).to_bytes(len(bits) // 8 + 1, "little"))


def _differing_lines(old: bytes, new: bytes) -> tuple[Sequence[bytes], Sequence[bytes]]:
    """The lines that only `new` has, and those that only `old` has. Both are sorted."""
    added, removed, in_old, in_new = [], [], 0, 0
    while in_old < len(old) or in_new < len(new):
        stretch = old[in_old : old.find(b"\n", in_old + _STRIDE) + 1]
        if stretch and new.startswith(stretch, in_new):
            in_old, in_new = in_old + len(stretch), in_new + len(stretch)
            continue
        was, now = _line_at(old, in_old), _line_at(new, in_new)
        if was == now:
            in_old, in_new = in_old + len(was), in_new + len(now)
        elif was and (not now or was < now):
            removed.append(was)
            in_old += len(was)
        else:
            added.append(now)
            in_new += len(now)
    return added, removed


def _line_at(data: bytes, start: int) -> bytes:
    return data[start : data.find(b"\n", start) + 1 or len(data)]
