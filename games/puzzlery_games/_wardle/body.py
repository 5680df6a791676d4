"""A puzzle as text, one item a line."""

from .._lines import Setting, lines_of, read_settings
from .._protocol import BodyError
from .._words import WordList
from .race import WIDTH, Level, Puzzle

_VERSION = "1"
_SHAPE = f"A body is four lines: the version ({_VERSION}), the target, the level and the rng."
_ITEMS = (
    Setting("The version", _VERSION, _VERSION),
    Setting("The target", f"[A-Za-z]{{{WIDTH}}}", f"{WIDTH} letters from A to Z"),
    Setting("The level", "[123]", "1 (easy), 2 (hard) or 3 (expert)"),
    Setting("The rng", "-?[0-9]{1,20}", "a whole number of up to 20 digits"),
)


def write(target: str, level: Level, rng: int) -> str:
    return f"{_VERSION}\n{target.upper()}\n{level.value}\n{rng}\n"


def read(body: str, words: WordList) -> Puzzle:
    lines = lines_of(body)
    _, target, level, rng = read_settings(lines, _ITEMS, _SHAPE)
    if len(lines) > len(_ITEMS):
        raise BodyError(f"Nothing may follow the rng. {_SHAPE}", lines[len(_ITEMS)][0])
    return Puzzle(target.lower(), Level(int(level)), int(rng), words)
