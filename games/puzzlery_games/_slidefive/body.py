"""A puzzle as text: ours, one item a line, and the original game's 40 letters."""

from collections.abc import Sequence
from string import ascii_letters

from .._lines import Line, lines_of
from .._protocol import BodyError
from .board import HEIGHT, WIDTH

_VERSION = "1"
_COLUMN_LETTERS = WIDTH * HEIGHT
_ALL_LETTERS = _COLUMN_LETTERS + WIDTH
_SHAPE = f"A body is the version ({_VERSION}), five columns of seven letters, then the target."


def write(columns: Sequence[str], target: str) -> str:
    return "\n".join([_VERSION, *columns, target]).upper() + "\n"


def read(body: str) -> tuple[tuple[str, ...], str]:
    """The columns and the target, in lower case."""
    lines = [Line(number, "".join(text.split())) for number, text in lines_of(body)]
    if not lines:
        raise BodyError(f"The body is empty. {_SHAPE}")
    original = len(lines) == 1 and not lines[0].text.isdigit()
    items = _cut(lines[0]) if original else _after_version(lines)

    names = [*(f"Column {place}" for place in range(1, WIDTH + 1)), "The target"]
    lengths = [HEIGHT] * WIDTH + [WIDTH]
    texts = [_letters(*item) for item in zip(items, names, lengths, strict=False)]
    if len(items) < len(names):
        raise BodyError(f"{names[len(items)]} is missing. {_SHAPE}", lines[-1].number)
    if len(items) > len(names):
        raise BodyError(f"Nothing may follow the target. {_SHAPE}", items[len(names)].number)

    *columns, target = texts
    for place, (letter, column) in enumerate(zip(target, columns, strict=True), 1):
        if letter not in column:
            raise BodyError(
                f"The target cannot be spelled: column {place} has no {letter.upper()}.",
                items[-1].number,
            )
    return tuple(columns), target


def _after_version(lines: list[Line]) -> list[Line]:
    if lines[0].text != _VERSION:
        raise BodyError(
            f"The first line must be the version, not {lines[0].text[:20]!r}. {_SHAPE}",
            lines[0].number,
        )
    return lines[1:]


def _cut(line: Line) -> list[Line]:
    text = _letters(line, "A one-line body", _ALL_LETTERS)
    starts = range(0, _ALL_LETTERS, HEIGHT)
    return [Line(line.number, text[start : start + HEIGHT]) for start in starts]


def _letters(line: Line, name: str, length: int) -> str:
    for character in line.text:
        if character not in ascii_letters:
            raise BodyError(f"{name} may hold only letters A to Z, not {character!r}.", line.number)
    if len(line.text) != length:
        raise BodyError(f"{name} needs {length} letters, and has {len(line.text)}.", line.number)
    return line.text.lower()
