"""Giving a refereed game the settings that content forces on it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from puzzlery._base.games import AnyGame, GameCode
from puzzlery._base.games import settings_schema as settings_schema
from puzzlery._rules.content.fields import declared_fields
from puzzlery._rules.games.word_filter import word_test
from puzzlery_games import BodyError, Settings, WordSettings

# As `forceGameSettings` has them.
Values = Mapping[str, Any]


def has_settings(game: AnyGame) -> bool:
    return isinstance(game.settings, Settings)


def setting_types(game: AnyGame) -> dict[str, Any]:
    """By the names that designers write."""
    shape: type = type(game.settings)
    fields = declared_fields(shape) if has_settings(game) else {}
    return {name: field.type for name, field in fields.items()}


def usable(game: AnyGame, values: Values) -> dict[str, Any]:
    """Without nulls, which mean the default, and without the values that `check` would refuse.

    Release 0.1 stored such values unchecked.
    """
    kept = {}
    for name, kind in setting_types(game).items():
        if values.get(name) is not None:
            with suppress(msgspec.ValidationError):
                msgspec.convert(values[name], kind)
                kept[name] = values[name]
    return kept


def configured(game: AnyGame, values: Values) -> AnyGame:
    """The game under these settings. Raises BodyError if they cannot go together."""
    if not (given := usable(game, values)):
        return game
    with GameCode(game, "with_settings"):
        try:
            whole = msgspec.to_builtins(game.settings) | given
            return game.with_settings(msgspec.convert(whole, type(game.settings)))
        except msgspec.ValidationError as error:
            raise BodyError(f"{error}.") from None


def for_new_puzzle(game: AnyGame, values: Values) -> dict[str, Any]:
    """What a puzzle stores. The filter is applied to the targets now, so that no replay runs it.

    Raises BodyError if the filter is no expression, or leaves none of the targets.
    """
    given = usable(game, values)
    if (source := filter_of(configured(game, given))) and given.get("targets"):
        test = word_test(source)
        given["targets"] = [word for word in given["targets"] if test(word.lower())]
        if not given["targets"]:
            raise BodyError("None of the targets passes wordFilterExp.")
    return given


def filter_of(game: AnyGame) -> str | None:
    return game.settings.word_filter_exp if isinstance(game.settings, WordSettings) else None


def all_for_players(game: AnyGame) -> dict[str, Any]:
    """The defaults too."""
    return for_players(msgspec.to_builtins(game.settings)) if has_settings(game) else {}


def for_players(values: Values) -> dict[str, Any]:
    """Without the targets, since the answer is among them."""
    return {name: value for name, value in values.items() if name != "targets"}
