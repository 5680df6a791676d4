"""The colours of every guess against every answer, and how each guess splits a set of answers."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# This many pairs at a time stay in the processor's cache.
_BLOCK = 500_000
# Up to this many answers, comparing each with each is quicker than sorting.
_FEW = 64


class Splits(NamedTuple):
    """For each guess, sums over the groups of answers that give it the same colours."""

    groups: Array
    squares: Array
    """Σ size²"""
    spread: Array
    """Σ size × log₂ size"""


class Table:
    """Words are known by their place in `guesses`, which begins with the answers."""

    def __init__(self, answers: Sequence[str], allowed: Sequence[str]) -> None:
        self.answers = tuple(sorted(set(answers)))
        self.guesses = self.answers + tuple(sorted(set(allowed).difference(answers)))
        self.places = {word: place for place, word in enumerate(self.guesses)}
        self.length = len(self.answers[0])
        points = np.frombuffer("".join(self.guesses).encode("utf-32-le"), "<u4")
        alphabet, letters = np.unique(points, return_inverse=True)
        self.alphabet = "".join(map(chr, alphabet))
        self.letters = letters.reshape(-1, self.length)
        self.everything = np.arange(len(self.answers))
        self.codes = _colour(self.letters, len(self.answers))
        """By answer, then guess: the colours as a number in base 3."""

    def splits(self, remaining: Array) -> Splits:
        """Of every guess."""
        if len(remaining) == len(self.answers):
            return self._opening
        return measure(self.codes[remaining])

    def groups(self, guess: int, remaining: Array) -> list[Array]:
        """What each colouring but the winning one would leave, largest first."""
        groups: dict[int, list[int]] = {}
        codes = self.codes[remaining, guess].tolist()
        for answer, code in zip(remaining.tolist(), codes, strict=True):
            if answer != guess:
                groups.setdefault(code, []).append(answer)
        return [np.array(group) for group in sorted(groups.values(), key=len, reverse=True)]

    def possible(self, remaining: Array) -> Array:
        """Whether each guess is among them."""
        possible = np.zeros(len(self.guesses), bool)
        possible[remaining] = True
        return possible

    @cached_property
    def _opening(self) -> Splits:
        return measure(self.codes)


def measure(codes: Array) -> Splits:
    """`codes` has a row for each answer and a column for each guess."""
    if len(codes) <= _FEW:
        groups, squares, spread = _by_comparing(codes)
    else:
        step = max(1, _BLOCK // len(codes))
        blocks = [_by_sorting(codes[:, at : at + step]) for at in range(0, codes.shape[1], step)]
        groups, squares, spread = map(np.concatenate, zip(*blocks, strict=True))
    # Rounded, so that the order of a sum cannot break a tie.
    return Splits(groups, squares, spread.round(6))


def _by_comparing(codes: Array) -> Splits:
    count = len(codes)
    sizes = np.zeros(codes.shape, np.uint8)
    for row in range(count - 1):
        same = codes[row + 1 :] == codes[row]
        sizes[row + 1 :] += same.view(np.uint8)
    first = sizes == 0
    # `sizes` holds how large each answer's group was before it joined.
    steps = np.arange(1, count + 1)
    growth = np.diff(steps * np.log2(steps), prepend=0)
    spread = np.zeros(codes.shape[1])
    for before in sizes[1:]:
        spread += growth.take(before)
    groups = first.view(np.uint8).sum(0, np.uint8).astype(np.intp)
    return Splits(groups, 2 * sizes.sum(0, np.uint16).astype(np.intp) + count, spread)


def _by_sorting(codes: Array) -> Splits:
    count, guesses = codes.shape
    rows = codes.T.copy()
    rows.sort(kind="stable")
    first = np.ones(rows.shape, bool)
    first[:, 1:] = rows[:, 1:] != rows[:, :-1]
    starts = np.flatnonzero(first)
    sizes = np.diff(starts, append=rows.size)
    edges = starts.searchsorted(np.arange(guesses) * count)
    steps = np.arange(count + 1)
    spread = (steps * np.log2(steps.clip(1))).take(sizes)
    return Splits(
        np.diff(edges, append=len(starts)),
        np.add.reduceat(sizes * sizes, edges),
        np.add.reduceat(spread, edges),
    )


def _colour(letters: Array, answers: int) -> Array:
    """A letter's colours depend only on its slots in the guess and in the answer.

    Few pairs of a letter and its slots occur, so each is coloured once against every answer,
    and a guess's colours are the sum of its letters'.
    """
    words, length = letters.shape
    slots = np.zeros((letters.max() + 1, words), np.uint8)
    everyone = np.arange(words)
    for slot in range(length):
        slots[letters[:, slot], everyone] |= 1 << slot
    own = slots[letters, everyone[:, None]].astype(np.intp)
    repeated = own & ((1 << np.arange(length)) - 1) != 0
    kinds, uses = np.unique(np.where(repeated, 0, letters << length | own), return_inverse=True)
    uses = uses.reshape(words, length)
    colours = _letter_colours(length)
    parts = np.empty((len(kinds), answers), colours.dtype)
    for part, kind in zip(parts, kinds.tolist(), strict=True):
        letter, in_guess = divmod(kind, 1 << length)
        colours[in_guess].take(slots[letter, :answers], out=part)
    codes = np.empty((answers, words), colours.dtype)
    step = max(1, _BLOCK // answers)
    for at in range(0, words, step):
        codes[:, at : at + step] = parts[uses[at : at + step].T].sum(0, colours.dtype).T
    return codes


@cache
def _letter_colours(length: int) -> Array:
    """One letter's share of a code, by its slots in the guess and in the answer, as bits."""
    bits = np.arange(1 << length)[:, None] >> np.arange(length) & 1 == 1
    guess, answer = bits[:, None], bits[None]
    astray = guess & ~answer
    yellow = astray & (astray.cumsum(2) <= (answer & ~guess).sum(2, keepdims=True))
    codes: Array = (2 * (guess & answer) + yellow) @ 3 ** np.arange(length)
    return codes.astype(np.min_scalar_type(3**length))
