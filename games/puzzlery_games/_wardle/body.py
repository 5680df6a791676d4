"""A puzzle as text, one item a line."""

from .._lines import Setting, lines_of, read_settings
from .._protocol import BodyError
from .._words import WordList
from .race import Level, Puzzle
from .settings import WardleSettings

_VERSION = "1"
_SHAPE = f"A body is four lines: the version ({_VERSION}), the target, the level and the rng."


def write(target: str, level: Level, rng: int) -> str:
    return f"{_VERSION}\n{target.upper()}\n{level.value}\n{rng}\n"


def read(body: str, words: WordList, settings: WardleSettings) -> Puzzle:
    width = settings.word_length
    items = (
        Setting("The version", _VERSION, _VERSION),
        Setting("The target", f"[A-Za-z]{{{width}}}", f"{width} letters from A to Z"),
        Setting("The level", "[123]", "1 (easy), 2 (hard) or 3 (expert)"),
        Setting("The rng", "-?[0-9]{1,20}", "a whole number of up to 20 digits"),
    )
    lines = lines_of(body)
    _, target, level, rng = read_settings(lines, items, _SHAPE)
    if len(lines) > len(items):
        raise BodyError(f"Nothing may follow the rng. {_SHAPE}", lines[len(items)][0])
    return Puzzle(target.lower(), Level(settings.level or int(level)), int(rng), words, settings)
