from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

_BITS = bytes.maketrans(b"01", b"\0\1")


class Sifted(Sequence[str]):
    """A list's words whose bits are set, in order. Choosing one does not list the rest."""

    def __init__(self, words: Sequence[str], kept: int) -> None:
        self._words = words
        self._kept = kept

    def __len__(self) -> int:
        return self._kept.bit_count()

    def __iter__(self) -> Iterator[str]:
        return compress(self._words, f"{self._kept:b}".encode().translate(_BITS)[::-1])

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, int) or not 0 <= index < len(self):
            return list(self)[index]
        return self._words[bisect_right(range(len(self._words)), index, key=self._kept_up_to)]

    def _kept_up_to(self, place: int) -> int:
        return (self._kept & (2 << place) - 1).bit_count()
