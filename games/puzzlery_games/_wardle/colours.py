"""The colours that a row shows under the `colours` setting, and the words that fit them."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from .._assistant.marks import Mark, marks
from .._targets import plain_words
from .._words import WordList
from .race import GREEN, GREY, YELLOW, Puzzle, Row, State
from .settings import WardleSettings
from .wire import Lies

_BEST_FIRST: tuple[Mark, ...] = (GREEN, YELLOW, GREY)
_ROWS_THAT_MAY_LIE = 3


def truthful(word: str, target: str, settings: WardleSettings) -> tuple[Mark, ...]:
    """What a row shows before any lie."""
    found = marks(word, target)
    return tuple(sorted(found, key=_BEST_FIRST.index)) if settings.colours == "counted" else found


def shown(puzzle: Puzzle, word: str, turn: int, side: Literal["player", "computer"]) -> Row:
    """Everyone who plays this word on this turn sees the same. A winning row never lies."""
    settings = puzzle.settings
    true = truthful(word, puzzle.target, settings)
    if not settings.lies or word == puzzle.target:
        return Row(word, true)
    if settings.colours == "one-lie":
        lying_turn = _draw(min(_ROWS_THAT_MAY_LIE, settings.guesses), puzzle.rng)
        if (side, turn) != ("player", lying_turn):
            return Row(word, true)
    false = [
        (*true[:slot], mark, *true[slot + 1 :])
        for slot in range(len(word))
        for mark in _BEST_FIRST
        if mark != true[slot]
    ]
    # A row of greens would look like a win.
    false = [each for each in false if set(each) != {GREEN}]
    return Row(word, false[_draw(len(false), puzzle.rng, word)])


def lies(state: State) -> Lies:
    """For each grid, the row and slot of each tile that lied."""
    target = state.puzzle.target
    player, computer = (
        [
            [turn, slot]
            for turn, row in enumerate(rows)
            for slot, mark in enumerate(marks(row.word, target))
            if mark != row.marks[slot]
        ]
        for rows in (state.player, state.computer)
    )
    return {"player": player, "computer": computer}


def likeliest(rows: Sequence[Row], words: WordList, settings: WardleSettings) -> list[str]:
    """The words that could be the target, of the most familiar kind that has any."""
    width = settings.word_length
    for kind in (plain_words(words, width), words.common(width), words.polite(width)):
        if left := [word for word in kind if _fits(word, rows, settings)]:
            return left
    return []


def _fits(word: str, rows: Sequence[Row], settings: WardleSettings) -> bool:
    spare_lies = int(settings.colours == "one-lie")
    for row in rows:
        wrong = sum(map(str.__ne__, truthful(row.word, word, settings), row.marks))
        if settings.colours == "lie-each-row":
            wrong = abs(wrong - 1)
        spare_lies -= wrong
        if spare_lies < 0 or row.word == word:
            return False
    return True


def _draw(count: int, *seed: object) -> int:
    # Only random() is promised to give the same values in every version of Python.
    return int(Random(":".join(map(str, ("lie", *seed)))).random() * count)
