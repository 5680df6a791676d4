"""A puzzle as text: ours, one item a line, and the original game's 40 letters."""

from collections.abc import Sequence
from string import ascii_letters

from .._lines import Line, lines_of
from .._protocol import BodyError

_VERSION = "1"


def write(columns: Sequence[str], target: str) -> str:
    return "\n".join([_VERSION, *columns, target]).upper() + "\n"


def read(body: str, width: int, height: int) -> tuple[tuple[str, ...], str]:
    """The columns and the target, in lower case."""
    shape = (
        f"A body is the version ({_VERSION}), {width} columns of {height} letters, then the target."
    )
    lines = [Line(number, "".join(text.split())) for number, text in lines_of(body)]
    if not lines:
        raise BodyError(f"The body is empty. {shape}")
    original = len(lines) == 1 and not lines[0].text.isdigit()
    items = _cut(lines[0], width, height) if original else _after_version(lines, shape)

    names = [*(f"Column {place}" for place in range(1, width + 1)), "The target"]
    lengths = [height] * width + [width]
    texts = [_letters(*item) for item in zip(items, names, lengths, strict=False)]
    if len(items) < len(names):
        raise BodyError(f"{names[len(items)]} is missing. {shape}", lines[-1].number)
    if len(items) > len(names):
        raise BodyError(f"Nothing may follow the target. {shape}", items[len(names)].number)

    *columns, target = texts
    for place, (letter, column) in enumerate(zip(target, columns, strict=True), 1):
        if letter not in column:
            raise BodyError(
                f"The target cannot be spelled: column {place} has no {letter.upper()}.",
                items[-1].number,
            )
    return tuple(columns), target


def _after_version(lines: list[Line], shape: str) -> list[Line]:
    if lines[0].text != _VERSION:
        raise BodyError(
            f"The first line must be the version, not {lines[0].text[:20]!r}. {shape}",
            lines[0].number,
        )
    return lines[1:]


def _cut(line: Line, width: int, height: int) -> list[Line]:
    text = _letters(line, "A one-line body", width * height + width)
    columns = [text[place * height : (place + 1) * height] for place in range(width)]
    return [Line(line.number, item) for item in (*columns, text[-width:])]


def _letters(line: Line, name: str, length: int) -> str:
    for character in line.text:
        if character not in ascii_letters:
            raise BodyError(f"{name} may hold only letters A to Z, not {character!r}.", line.number)
    if len(line.text) != length:
        raise BodyError(f"{name} needs {length} letters, and has {len(line.text)}.", line.number)
    return line.text.lower()
