"""Finds every move by walking the board and the words' prefixes together.

A walk may cross one empty cell, anywhere along it, and tries there only the letters that continue
its prefix. So a letter in mid-word costs no more to find than one at either end.
"""

import sys
from collections.abc import Iterable

from .._caching import MB, cached
from .._words import WordList, amendments
from .board import EMPTY, LONGEST, SHORTEST, Placement, is_open, neighbours
from .languages import Language

_NOT_PLACED = -1


class Index:
    def __init__(self, words: Iterable[str]) -> None:
        self.words = frozenset(word for word in words if SHORTEST <= len(word) <= LONGEST)
        # For each prefix, the letters that can follow it.
        self.following: dict[str, str] = {"": ""}
        for word in sorted(self.words):
            self._add(word)

    def _add(self, word: str) -> None:
        """Words come in order, so none is the prefix of an earlier one."""
        self.following[word] = ""
        for length in reversed(range(len(word))):
            known = self.following.get(word[:length])
            self.following[word[:length]] = sys.intern((known or "") + word[length])
            if known is not None:
                return

    def placements(self, board: str, size: int) -> list[Placement]:
        """Each way to make each word, played or not, in an order that the board fixes."""
        beside, following, words = neighbours(size), self.following, self.words
        found: list[Placement] = []

        def walk(prefix: str, path: tuple[int, ...], placed: int, steps: Iterable[int]) -> None:
            if placed != _NOT_PLACED and prefix in words:
                found.append(Placement(prefix, placed, path))
            letters = following[prefix]
            for step in steps:
                if board[step] in letters:
                    if step not in path:
                        walk(prefix + board[step], (*path, step), placed, beside[step])
                elif placed == _NOT_PLACED and board[step] == EMPTY:
                    for letter in letters:
                        walk(prefix + letter, (*path, step), step, beside[step])

        cells = range(len(board))
        starts = [cell for cell in cells if board[cell] != EMPTY or is_open(board, size, cell)]
        walk("", (), _NOT_PLACED, starts)
        return found


def placements(words: WordList, language: Language, board: str, size: int) -> list[Placement]:
    """Of the words that the computer may play. Every edition of a list shares one large index."""
    base, changes = amendments(words)
    found = _index(base, language.alphabet).placements(board, size)
    if changes is None:
        return found
    found = [move for move in found if move.word not in changes.removed]
    if new := _index(changes.added, language.alphabet).placements(board, size):
        # Into the order in which one walk would have found them.
        return sorted(found + new, key=lambda move: list(zip(move.path, move.word, strict=True)))
    return found


@cached(4 * MB)
def common_words(words: WordList) -> frozenset[str]:
    return frozenset(words.common())


# The English index takes about 18 MB, and the Russian 44.
@cached(100 * MB)
def _index(words: WordList, alphabet: str) -> Index:
    # A designer may have accepted a word with a letter that the game lacks.
    return Index(filter(frozenset(alphabet).issuperset, words.polite()))
