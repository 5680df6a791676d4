"""The refereed games that are installed, and the faults in their code."""

import traceback
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import TracebackType
from typing import Any

import msgspec

from puzzlery._base.errors import ConflictError, PuzzleryError
from puzzlery_games import BodyError, Game, IllegalMoveError, Settings, ToolError

AnyGame = Game[Any, Any, Any]

# A game raises these on purpose.
_REFUSALS = (BodyError, IllegalMoveError, ToolError, PuzzleryError)
_MAX_CAUSE_LENGTH = 500
_FIRST_GAMES = frozenset({"balda", "slidefive", "spelltower", "typeshift", "wardle"})


class BrokenGameError(ConflictError):
    """A game's code is missing or has failed.

    It is not a 503, because proxies take a server that answers 503 out of service.
    """

    def __init__(self, game: str, step: str, cause: str) -> None:
        """`step` is the method that failed, or `load`."""
        self.game, self.step = game, step
        # Without characters that PostgreSQL cannot store.
        self.cause = "".join(c if c.isprintable() else " " for c in cause[:_MAX_CAUSE_LENGTH])
        failed = "does not load" if step == "load" else f"failed in {step}"
        super().__init__(f"The game {game} {failed}: {self.cause}", code="game-broken")

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a worker process can send it back."""
        return type(self), (self.game, self.step, self.cause)

    @property
    def for_players(self) -> str:
        """The cause is left out, because it may quote a puzzle's answer."""
        return f"The game {self.game} is not working at the moment. Try again later."


class GameCode:
    """Put it around a call into a game, to turn whatever goes wrong into a BrokenGameError."""

    __slots__ = ("_game", "_step")

    def __init__(self, game: AnyGame, step: str) -> None:
        self._game, self._step = game, step

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        if isinstance(error, Exception | SystemExit) and not isinstance(error, _REFUSALS):
            raise BrokenGameError(slug_of(self._game), self._step, _described(error)) from error


@cache
def installed() -> dict[str, EntryPoint]:
    """Another package's game wins over a built-in one of the same name, which may be newer."""
    points = entry_points(group="puzzlery.games")
    return {point.name: point for point in sorted(points, key=_is_built_in, reverse=True)}


def _is_built_in(point: EntryPoint) -> bool:
    return point.value.startswith("puzzlery_games.")


def needs_opt_in(slug: str) -> bool:
    """Whether the slug is refereed only where its config says `"refereed": true`.

    This holds for each built-in game that release 0.1 lacked, since a site may already have a
    reported or hosted game of that name.
    """
    return slug not in _FIRST_GAMES and slug in installed() and _is_built_in(installed()[slug])


def opt_in_advice(slug: str) -> str:
    """For staff who name a built-in game that their site's content lacks. Otherwise empty."""
    if not needs_opt_in(slug):
        return ""
    return (
        f"It is built in, but the site's content does not have it. Copy augmentations/{slug}.json "
        "from Built-in content, under Puzzles in the studio, and deploy it."
    )


def has_code(slug: str, *, opted_in: bool = False) -> bool:
    """Whether the slug means an installed game, working or not."""
    return slug in installed() and (opted_in or not needs_opt_in(slug))


def refereed(slug: str, *, expected: bool = False) -> AnyGame | None:
    """None for a game that reports its own deeds. Raises BrokenGameError if it does not load.

    `expected` says that the site knows the game as a refereed one, so it has to be installed.
    """
    if slug not in installed():
        if expected:
            raise BrokenGameError(slug, "load", "Its package is not installed.")
        return None
    loaded = _load(slug)
    if isinstance(loaded, BaseException):
        cause = f"{installed()[slug].value} raised {_described(loaded)}"
        raise BrokenGameError(slug, "load", cause) from loaded
    return loaded


def working(slug: str) -> AnyGame | None:
    """For lists of games, which leave out one that does not load. None never means "reported"."""
    loaded = _load(slug) if slug in installed() else None
    return None if isinstance(loaded, BaseException) else loaded


def slug_of(game: AnyGame) -> str:
    """`with_rules` may give another object, so a game of the same class will do."""
    games = {slug: each for slug in installed() if (each := working(slug))}
    same = [slug for slug, each in games.items() if each is game]
    alike = [slug for slug, each in games.items() if isinstance(game, type(each))]
    return [*same, *alike, type(game).__name__][0]


def has_computer(game: AnyGame) -> bool:
    return type(game).think is not Game.think


def settings_schema(slug: str) -> dict[str, Any] | None:
    """The JSON Schema of a game's `forceGameSettings`. None if its code declares no settings.

    Each of its `properties` has a description and a default. One that may be left unset has
    `anyOf`, with null among the alternatives.
    """
    game = working(slug)
    if game is None or not isinstance(game.settings, Settings):
        return None
    schema = schema_of(type(game.settings))
    for name, default in msgspec.json.decode(msgspec.json.encode(game.settings)).items():
        schema["properties"][name]["default"] = default
    return schema


def schema_of(kind: Any) -> dict[str, Any]:
    """A type's JSON Schema, with its own fields at the top and not behind a `$ref`."""
    schema: dict[str, Any] = msgspec.json.schema(kind)
    shapes = schema.pop("$defs", {})
    if reference := schema.pop("$ref", None):
        name = reference.rpartition("/")[2]
        is_recursive = msgspec.json.encode(reference) in msgspec.json.encode(shapes)
        schema = (shapes[name] if is_recursive else shapes.pop(name)) | schema
    return schema | ({"$defs": shapes} if shapes else {})


@cache
def _load(slug: str) -> AnyGame | BaseException:
    try:
        game: AnyGame = installed()[slug].load()()
        _read_declarations(game)
    except (Exception, SystemExit) as error:
        return error
    return game


def _read_declarations(game: AnyGame) -> None:
    """All games share the pages and routes that use these, so a fault must be found before then."""
    for pattern in ("??.json", "*.??.json"):
        for path in game.browser.glob(pattern):
            msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
    for tool in game.tools.values():
        msgspec.json.Decoder(tool.request_type)
    iter(game.file_suffixes)
    for choices in game.options.values():
        iter(choices)
    if isinstance(game.settings, Settings):
        msgspec.json.schema(type(game.settings))


def _described(error: BaseException) -> str:
    last = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(last.filename).name}, line {last.lineno})"
