"""What each level of the computer may know. Nothing else reaches it."""

from collections.abc import Sequence

import msgspec

from .._sieve import REPEAT, sieve_of
from .race import GREEN, GREY, YELLOW, Level, Row

Tiles = frozenset[tuple[int, str]]


class Clues(msgspec.Struct, frozen=True):
    level: Level
    own: tuple[Row, ...]
    # From the player's grid: letters for hard, whole rows for expert.
    player_bad: frozenset[str] = frozenset()
    player_placed: Tiles = frozenset()
    player_rows: tuple[Row, ...] = ()

    @classmethod
    def allowed(cls, level: Level, own: tuple[Row, ...], player: tuple[Row, ...]) -> "Clues":
        if level is Level.EASY:
            return cls(level, own)
        if level is Level.HARD:
            return cls(level, own, _bad(player), _tiles(player, GREEN))
        return cls(level, own, player_rows=player)

    @property
    def played(self) -> set[str]:
        return {row.word for row in (*self.own, *self.player_rows)}

    def possible(self, words: Sequence[str], *, repeats: bool = True) -> Sequence[str]:
        """The words that this level cannot rule out. The target is never ruled out."""
        yellows = _tiles(self.own, YELLOW)
        left = sieve_of(words).words(
            having=[*_tiles(self.own, GREEN), *self.player_placed, *(each for _, each in yellows)],
            lacking=[
                *_bad(self.own),
                *self.player_bad,
                *self.played,
                *(yellows if self.level is Level.HARD else ()),
                *(() if repeats else [REPEAT]),
            ],
        )
        if self.level is Level.EXPERT:
            rows = (*self.player_rows, *self.own)
            return [word for word in left if all(row.allows(word) for row in rows)]
        return left


def _tiles(rows: Sequence[Row], colour: str) -> Tiles:
    return frozenset(
        (slot, row.word[slot])
        for row in rows
        if colour in row.marks
        for slot, mark in enumerate(row.marks)
        if mark == colour
    )


def _bad(rows: Sequence[Row]) -> frozenset[str]:
    """A grey letter that is coloured elsewhere is only a spare copy: the target does hold it."""
    tiles = [tile for row in rows for tile in zip(row.word, row.marks, strict=True)]
    coloured = {letter for letter, mark in tiles if mark != GREY}
    return frozenset(letter for letter, _ in tiles) - coloured
