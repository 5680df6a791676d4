"""A puzzle as text: five settings, one a line, and then the rows."""

from dataclasses import replace

from .._lines import Line, Setting, lines_of, read_settings
from .._protocol import BodyError
from .._words import WordList
from .board import EMPTY, Level, Puzzle
from .languages import LANGUAGES, Language, folded
from .settings import WIDTHS, BaldaSettings

_VERSION = "1"
_SHAPE = f"A body is the version ({_VERSION}), language, size, level and rng, and then the rows."
_SIZES = {f"{width}x{width}": width for width in WIDTHS}
_SETTINGS = (
    Setting("The version", _VERSION, _VERSION),
    Setting("The language", "|".join(LANGUAGES), " or ".join(LANGUAGES)),
    Setting("The size", "|".join(_SIZES), "a square from 4x4 to 9x9"),
    Setting("The level", "[1-4]", "1 (easy), 2 (medium), 3 (hard) or 4 (ultra)"),
    Setting("The rng", "-?[0-9]{1,20}", "a whole number of up to 20 digits"),
)


def write(language: Language, level: Level, rng: int, start: str) -> str:
    size = len(start)
    above, below = [EMPTY * size] * (size // 2), [EMPTY * size] * ((size - 1) // 2)
    lines = (_VERSION, language.code, f"{size}x{size}", level.value, rng, *above, start.upper())
    return "".join(f"{line}\n" for line in (*lines, *below))


def language_of(body: str) -> Language | None:
    lines = _lines(body)
    return LANGUAGES.get(lines[1][1]) if len(lines) > 1 else None


def read(body: str, words: WordList, settings: BaldaSettings) -> Puzzle:
    lines = _lines(body)
    _, code, size_name, level, rng = read_settings(lines, _SETTINGS, _SHAPE)
    last = lines[-1].number
    language, size, rows = LANGUAGES[code], _SIZES[size_name], lines[len(_SETTINGS) :]
    for number, row in rows:
        if len(row) != size or not language.spells(row.replace(EMPTY, "")):
            first, final = language.alphabet[0].upper(), language.alphabet[-1].upper()
            wanted = f"{size} cells, each a letter from {first} to {final} or a full stop"
            raise BodyError(f"A row must be {wanted}, not {row[:24]!r}.", number)
    if len(rows) != size:
        raise BodyError(f"A {size_name} board has {size} rows, not {len(rows)}.", last)
    number, middle = rows[size // 2]
    if EMPTY in middle:
        raise BodyError("The starting word must fill the middle row.", number)
    board = "".join(row for _, row in rows)
    if EMPTY not in board:
        raise BodyError("The board needs an empty cell, written as a full stop.", last)
    given = {folded(letter): value for letter, value in settings.letter_values.items()}
    values = {letter: given.get(letter, value) for letter, value in language.values.items()}
    language = replace(language, values=values, scoring=settings.scoring)
    return Puzzle(
        language, size, Level(settings.level or int(level)), int(rng), board, words, settings
    )


def _lines(body: str) -> list[Line]:
    return [Line(number, folded(text)) for number, text in lines_of(body)]
