"""The parts of a game that a look's stylesheet can rely on."""

from functools import cache
from pathlib import Path

import msgspec

from puzzlery._base.games import installed, working

_FILE = "parts.json"


def parts_of(game: str) -> dict[str, str]:
    """What each one is, by its name. A hosted game is in a frame, and has none."""
    code = working(game)
    return _parts_in(code.browser) if code else {}


def every_part() -> list[str]:
    return sorted({part for game in installed() for part in parts_of(game)})


@cache
def _parts_in(folder: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((folder / _FILE).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return {}
