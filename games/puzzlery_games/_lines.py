"""A body's lines, however its file was saved."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ._protocol import BodyError


class Line(NamedTuple):
    number: int
    text: str


class Setting(NamedTuple):
    name: str
    pattern: str
    wanted: str


def lines_of(body: str) -> list[Line]:
    """Those that are not blank, stripped."""
    stripped = map(str.strip, re.split(r"\r\n?|\n", body.removeprefix("\ufeff")))
    return [Line(number, text) for number, text in enumerate(stripped, 1) if text]


def read_settings(lines: Sequence[Line], settings: Sequence[Setting], shape: str) -> list[str]:
    """One from each of the first lines. `shape` describes a good body, for the errors."""
    for (number, text), (name, pattern, wanted) in zip(lines, settings, strict=False):
        if not re.fullmatch(pattern, text):
            raise BodyError(f"{name} must be {wanted}, not {text[:24]!r}. {shape}", number)
    if len(lines) < len(settings):
        last = lines[-1].number if lines else 1
        raise BodyError(f"{settings[len(lines)].name} is missing. {shape}", last)
    return [line.text for line in lines[: len(settings)]]
