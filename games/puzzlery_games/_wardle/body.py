"""A puzzle as text, one item a line."""

import re

from .._protocol import BodyError
from .._words import WordList
from .race import WIDTH, Level, Puzzle

_VERSION = "1"
_SHAPE = f"A body is four lines: the version ({_VERSION}), the target, the level and the rng."
_ITEMS = (
    ("The version", _VERSION, _VERSION),
    ("The target", f"[A-Za-z]{{{WIDTH}}}", f"{WIDTH} letters from A to Z"),
    ("The level", "[123]", "1 (easy), 2 (hard) or 3 (expert)"),
    ("The rng", "-?[0-9]{1,20}", "a whole number of up to 20 digits"),
)


def write(target: str, level: Level, rng: int) -> str:
    return f"{_VERSION}\n{target.upper()}\n{level.value}\n{rng}\n"


def read(body: str, words: WordList) -> Puzzle:
    stripped = map(str.strip, re.split(r"\r\n?|\n", body.removeprefix("\ufeff")))
    lines = [(number, text) for number, text in enumerate(stripped, 1) if text]
    for (number, text), (name, pattern, wanted) in zip(lines, _ITEMS, strict=False):
        if not re.fullmatch(pattern, text):
            raise BodyError(f"{name} must be {wanted}, not {text[:24]!r}. {_SHAPE}", number)
    if len(lines) < len(_ITEMS):
        last = lines[-1][0] if lines else 1
        raise BodyError(f"{_ITEMS[len(lines)][0]} is missing. {_SHAPE}", last)
    if len(lines) > len(_ITEMS):
        raise BodyError(f"Nothing may follow the rng. {_SHAPE}", lines[len(_ITEMS)][0])
    _, target, level, rng = (text for _, text in lines)
    return Puzzle(target.lower(), Level(int(level)), int(rng), words)
