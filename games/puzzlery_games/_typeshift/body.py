"""Puzzmo's Typeshift format."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from .._columns import spelled
from .._lines import lines_of
from .._protocol import BodyError
from .._words import WordList
from .board import Board
from .par import MAX_STEPS, SearchTooLongError, fewest_words
from .settings import TypeshiftSettings

MAX_COLUMNS = 12
MAX_ROWS = 16
MAX_CORE_WORDS = 100
MAX_OTHER_WORDS = 5_000
_NUMBER = "([0-9]{1,6})"
_PADDING = "*"


@dataclass(frozen=True, slots=True)
class Puzzle:
    board: Board
    start: tuple[int, ...]
    core: tuple[str, ...]
    # Every word that counts: the file's, and those of the word list that the board spells.
    words: frozenset[str]
    par: int
    settings: TypeshiftSettings


def write_body(
    board: Board, start: Sequence[int], core: Sequence[str], others: Sequence[str]
) -> str:
    padded = (column.ljust(board.height, _PADDING) for column in board.columns)
    grid = ("".join(row) for row in zip(*padded, strict=True))
    head = ["1", f"{board.width}x{board.height}", str(len(core)), str(len(others))]
    shouted = (line.upper() for line in (*grid, *core, *others))
    return "\n".join([*head, ", ".join(map(str, start)), *shouted, ""])


def read_body(body: str, word_list: WordList, settings: TypeshiftSettings) -> Puzzle:
    lines = _Lines(body)
    if lines.take("the format's version, 1") != "1":
        raise lines.error("The first line must be 1, the format's version.")
    width, height = _size(lines)
    core_count = _count(lines, "core words", 1, MAX_CORE_WORDS)
    core_count_line = lines.number
    other_count = _count(lines, "other words", 0, MAX_OTHER_WORDS)
    start = _start(lines, width)
    start_line = lines.number
    board = _board(lines, width, height)
    for number, (letters, row) in enumerate(zip(board.columns, start, strict=True), 1):
        if row >= len(letters):
            raise BodyError(
                f"Column {number} starts on row {row}, but its rows are 0 to {len(letters) - 1}.",
                start_line,
            )
    core = _core(lines, board, core_count)
    others = _others(lines, board, other_count)
    # The file's other words may be ones that the filter has taken out of the list.
    listed = (
        *word_list.accepted(width),
        *settings.theme,
        *(() if settings.word_filter_exp else others),
    )
    words = frozenset(core if settings.core_only else (*core, *spelled(board.columns, listed)))
    try:
        return Puzzle(board, start, core, words, fewest_words(board, words, len(core)), settings)
    except SearchTooLongError:
        raise BodyError(
            f"Par could not be proven in {MAX_STEPS:,} steps. Use fewer tiles or fewer core words: "
            f"{board.height}, the height of the tallest column, would need no search.",
            core_count_line,
        ) from None


class _Lines:
    """The lines that are not blank, in lower case. `number` is that of the last one taken."""

    def __init__(self, body: str) -> None:
        self._waiting = lines_of(unicodedata.normalize("NFC", body).lower())[::-1]
        self.number = 1

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def take(self, expected: str) -> str:
        if not self._waiting:
            raise self.error(f"The puzzle ends too soon. Next should come {expected}.")
        self.number, line = self._waiting.pop()
        return line

    def error(self, message: str) -> BodyError:
        return BodyError(message, self.number)


def _size(lines: _Lines) -> tuple[int, int]:
    size = re.fullmatch(rf"{_NUMBER}\s*[x×]\s*{_NUMBER}", lines.take("its size, such as 7x6"))
    if size is None:
        raise lines.error("Give the size as columns by rows, such as 7x6.")
    width, height = map(int, size.groups())
    if not (2 <= width <= MAX_COLUMNS and 1 <= height <= MAX_ROWS):
        raise lines.error(
            f"A board has 2 to {MAX_COLUMNS} columns and 1 to {MAX_ROWS} rows, "
            f"not {width}x{height}."
        )
    return width, height


def _count(lines: _Lines, what: str, least: int, most: int) -> int:
    line = lines.take(f"the number of {what}")
    if not (re.fullmatch(_NUMBER, line) and least <= int(line) <= most):
        raise lines.error(f"Give the number of {what}, from {least} to {most:,}.")
    return int(line)


def _start(lines: _Lines, width: int) -> tuple[int, ...]:
    rows = lines.take("each column's starting row").replace(",", " ").split()
    if len(rows) != width or not all(re.fullmatch(_NUMBER, row) for row in rows):
        raise lines.error(
            f"Give a starting row for each of the {width} columns, such as "
            f"{', '.join('0' * width)}."
        )
    return tuple(map(int, rows))


def _board(lines: _Lines, width: int, height: int) -> Board:
    columns = [""] * width
    for row in range(height):
        line = lines.take(f"row {row + 1} of the grid's {height}")
        if len(line) != width:
            raise lines.error(
                f"A row of the grid has {width} characters, not {len(line)}. Pad it with *."
            )
        for column, letter in enumerate(line):
            if fault := _tile_fault(letter, columns[column], row):
                raise lines.error(f"Column {column + 1} {fault}.")
            columns[column] += letter.strip(_PADDING)
    return Board(tuple(columns))


def _tile_fault(letter: str, above: str, row: int) -> str | None:
    if letter == _PADDING:
        return None if above else "needs a letter in the first row: columns hang from the top"
    if not letter.isalpha():
        return f"holds {letter!r}, which is neither a letter nor *"
    if len(above) < row:
        return "has a letter below a *, but columns hang from the top"
    if letter in above:
        return f"has {letter.upper()} twice, so a word could not tell which tile it uses"
    return None


def _core(lines: _Lines, board: Board, count: int) -> tuple[str, ...]:
    core: list[str] = []
    for number in range(1, count + 1):
        word = _word(lines, board, f"core word {number} of {count}")
        if word in core:
            raise lines.error(f"{word.upper()} is a core word twice.")
        core.append(word)
    for column, letters in enumerate(board.columns):
        if unused := [tile for tile in letters if all(word[column] != tile for word in core)]:
            raise lines.error(
                f"The {count} core words, which end here, must use every tile. "
                f"None uses the {unused[0].upper()} in column {column + 1}."
            )
    return tuple(core)


def _others(lines: _Lines, board: Board, count: int) -> list[str]:
    """Puzzmo does not document this count, so a shorter list is let through."""
    others: list[str] = []
    while lines:
        others.append(_word(lines, board, "a word"))
        if len(others) > count:
            raise lines.error(f"This word is one more than the {count} other words announced.")
    return others


def _word(lines: _Lines, board: Board, expected: str) -> str:
    word = lines.take(expected)
    if len(word) != board.width or not word.isalpha():
        raise lines.error(f"Expected a word of {board.width} letters, not {word[:40].upper()!r}.")
    for number, (letter, letters) in enumerate(zip(word, board.columns, strict=True), 1):
        if letter not in letters:
            raise lines.error(
                f"{word.upper()} cannot be spelled: column {number} has no {letter.upper()}."
            )
    return word
