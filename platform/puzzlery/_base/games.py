"""The refereed games that are installed."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from puzzlery._base.errors import PuzzleryError
from puzzlery_games import Game

AnyGame = Game[Any, Any, Any]


@cache
def installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="puzzlery.games")}


def refereed(slug: str) -> AnyGame | None:
    """None for a game that reports its own deeds."""
    return _load(slug) if slug in installed() else None


def has_computer(game: AnyGame) -> bool:
    return type(game).think is not Game.think


@cache
def _load(slug: str) -> AnyGame:
    point = installed()[slug]
    try:
        game: AnyGame = point.load()()
    except Exception as error:
        raise PuzzleryError(f"The game {slug} ({point.value}) does not load: {error!r}") from error
    return game
