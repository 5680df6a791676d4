"""The puzzle and a game's state. A board is a string, row after row, and a cell is its index."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from .._words import WordList
from .languages import Language
from .settings import BaldaSettings

EMPTY = "."
SIZES = {"5x5": 5, "7x7": 7, "9x9": 9}
SHORTEST, LONGEST = 3, 15
BONUSES = ("add", "change")
PLAYER, OPPONENT = 0, 1


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3
    ULTRA = 4


class Placement(NamedTuple):
    """A new letter, and the word that is traced through it."""

    word: str
    cell: int
    path: tuple[int, ...]

    @property
    def letter(self) -> str:
        return self.word[self.path.index(self.cell)]


class Turn(NamedTuple):
    seat: int
    # None for a pass.
    placement: Placement | None = None
    points: int = 0


@dataclass(frozen=True, slots=True)
class Puzzle:
    language: Language
    size: int
    level: Level
    rng: int
    board: str
    words: WordList = field(compare=False, repr=False)
    settings: BaldaSettings

    @property
    def start(self) -> str:
        return rows(self.board, self.size)[self.size // 2]


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    board: str
    match: bool = False
    turns: tuple[Turn, ...] = ()
    # Each is a seat and the name of a bonus that it has used.
    spent: tuple[tuple[int, str], ...] = ()
    unknown_words: tuple[str, ...] = ()

    @property
    def seat(self) -> int:
        return len(self.turns) % 2

    @property
    def played(self) -> set[str]:
        return {self.puzzle.start, *(turn.placement.word for turn in self.turns if turn.placement)}

    def score(self, seat: int) -> int:
        return sum(turn.points for turn in self.turns if turn.seat == seat)

    def lead(self, seat: int) -> int:
        return self.score(seat) - self.score(1 - seat)

    def bonuses(self, seat: int) -> list[str]:
        offered = BONUSES if self.puzzle.settings.hints else ()
        return [bonus for bonus in offered if (seat, bonus) not in self.spent]

    @property
    def over(self) -> bool:
        return EMPTY not in self.board or two_passes(self.turns[-2:])

    @property
    def winner(self) -> int | None:
        if not self.over or not self.lead(PLAYER):
            return None
        return max(PLAYER, OPPONENT, key=self.score)


def two_passes(turns: tuple[Turn, ...]) -> bool:
    return [turn.placement for turn in turns] == [None, None]


def rows(board: str, size: int) -> list[str]:
    return [board[first : first + size] for first in range(0, len(board), size)]


def with_letter(board: str, cell: int, letter: str) -> str:
    return board[:cell] + letter + board[cell + 1 :]


@cache
def neighbours(size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, those that share a side with it."""
    return tuple(
        tuple(
            (row + down) * size + column + across
            for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0))
            if 0 <= row + down < size and 0 <= column + across < size
        )
        for row in range(size)
        for column in range(size)
    )


def is_open(board: str, size: int, cell: int) -> bool:
    """Whether a letter may be placed there."""
    return board[cell] == EMPTY and any(board[other] != EMPTY for other in neighbours(size)[cell])
