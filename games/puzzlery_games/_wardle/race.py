"""The puzzle, and the two grids that race to solve it."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Final, NamedTuple

import msgspec

from .._assistant.marks import Mark, marks
from .._words import WordList
from .settings import WardleSettings
from .wire import Advice, Winner

GREEN: Final = "correct"
YELLOW: Final = "present"
GREY: Final = "absent"


class Level(IntEnum):
    EASY = 1
    HARD = 2
    EXPERT = 3


class Row(NamedTuple):
    word: str
    marks: tuple[Mark, ...]

    @classmethod
    def marked(cls, word: str, target: str) -> "Row":
        return cls(word, marks(word, target))

    def allows(self, target: str) -> bool:
        return marks(self.word, target) == self.marks


@dataclass(frozen=True, slots=True)
class Puzzle:
    target: str
    level: Level
    rng: int
    words: WordList = field(compare=False, repr=False)
    settings: WardleSettings = field(default_factory=WardleSettings)

    @property
    def is_usual(self) -> bool:
        """Whether the assistant, which knows only the site's five-letter words, can play it."""
        settings = self.settings
        return len(self.target) == 5 and settings.is_honest and not settings.word_filter_exp


class State(msgspec.Struct, frozen=True):
    puzzle: Puzzle
    player: tuple[Row, ...] = ()
    computer: tuple[Row, ...] = ()
    # The player's turns, from 0, in which the assistant was opened.
    hinted_turns: tuple[int, ...] = ()
    # The last hint, in a puzzle that the assistant cannot play.
    advice: Advice | None = None

    @property
    def hinted(self) -> bool:
        return len(self.player) in self.hinted_turns

    @property
    def winner(self) -> Winner | None:
        if self.player and self.player[-1].word == self.puzzle.target:
            return "player"
        if self.computer and self.computer[-1].word == self.puzzle.target:
            return "computer"
        last = self.computer if self.puzzle.settings.computer else self.player
        return "nobody" if len(last) == self.puzzle.settings.guesses else None
