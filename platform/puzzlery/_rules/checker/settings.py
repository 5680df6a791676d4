"""Checks `forceGameSettings` against the settings that a game's code declares."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any

import msgspec

import puzzlery_expr as expr
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.games import AnyGame, BrokenGameError, settings_schema, working
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.content.structs import ScheduleRule
from puzzlery._rules.games import generating
from puzzlery._rules.games.settings import (
    Values,
    configured,
    filter_of,
    setting_types,
    usable,
)
from puzzlery._rules.games.word_filter import MOST_STEPS, word_test
from puzzlery_games import BodyError, WordSettings
from puzzlery_games._caching import MB, cached

_FILTER_SCOPE = expr.Type.object({"word": expr.Type.text()})
_SAMPLE_WORDS = ("cat", "puzzle", "unquestionably")
_KINDS = {
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "array": "a list",
    "object": "an object",
}


def check_settings(slug: str, own: Values) -> Iterator[Finding]:
    """Each of one file's own values. Paths start inside `forceGameSettings`."""
    game = working(slug)
    if game is None:
        return
    types = setting_types(game)
    for name, value in own.items():
        if name not in types:
            advice = suggest(name, types) if types else "It has none."
            message = f"This has no effect, because {slug} has no setting {quoted(name)}. {advice}"
            yield Finding((name,), message, "warning", at_key=True)
        elif value is not None:
            try:
                msgspec.convert(value, types[name])
            except msgspec.ValidationError:
                yield Finding((name,), _wrong_value(slug, name))
            else:
                if name == "wordFilterExp" and isinstance(game.settings, WordSettings):
                    yield from (finding.under(name) for finding in _check_filter(value))


def why_unplayable(slug: str, values: Values, rule: ScheduleRule | None) -> str | None:
    """Why these merged settings allow no puzzle. With a rule, the generator has to make one."""
    game = working(slug)
    if game is None or not (given := usable(game, values)):
        return None
    return _trial(game, msgspec.json.encode((given, rule), order="sorted"))


def filtered_targets(slug: str, values: Values) -> list[str]:
    """The targets that the filter rules out. The settings must be playable."""
    game = working(slug)
    if game is None or not (source := filter_of(game := configured(game, values))):
        return []
    test = word_test(source)
    return [word for word in game.settings.theme if not test(word)]


# The studio checks every file at each save, and most have not changed.
@cached(2 * MB)
def _trial(game: AnyGame, order: bytes) -> str | None:
    values, rule = msgspec.json.decode(order, type=tuple[dict[str, Any], ScheduleRule | None])
    try:
        if (source := filter_of(configured(game, values))) and (why := _failure_of(source)):
            return f"wordFilterExp fails. {why}"
        if rule and generating.has_generator(game):
            generating.generate(game, rule, Random(0), (), settings=values)
    except BodyError as error:
        return str(error)
    except BrokenGameError as error:
        return error.cause
    return None


def _failure_of(source: str) -> str | None:
    try:
        for word in _SAMPLE_WORDS:
            expr.compile(source, most_steps=MOST_STEPS).evaluate({"word": word})
    except expr.ExpressionError as error:
        return error.message
    return None


def _check_filter(source: str) -> Iterator[Finding]:
    if not source.strip():
        yield Finding((), "This expression is empty. Write one, or remove it.")
        return
    for found in expr.check(source, _FILTER_SCOPE).findings:
        place = found.line, found.column
        if found.unknown is None:
            yield Finding((), found.message, found.severity, within=place)
        else:
            yield Finding((), f"{found.message} A word filter sees only `word`.", within=place)


def _wrong_value(slug: str, name: str) -> str:
    schema = settings_schema(slug)
    assert schema is not None, "the game has this setting"
    return f"{name} must be {described(schema['properties'][name])}."


def described(schema: Mapping[str, Any]) -> str:
    """The values that a schema allows, as in "a whole number from 3 to 8"."""
    if "anyOf" in schema:
        return ", or ".join(described(s) for s in schema["anyOf"] if s.get("type") != "null")
    if "enum" in schema:
        return f"one of {_listed(schema['enum'])}"
    text = _KINDS.get(schema.get("type", ""), "as the game describes it")
    if "minimum" in schema and "maximum" in schema:
        return f"{text} from {schema['minimum']:,} to {schema['maximum']:,}"
    if "items" in schema:
        most = f" of up to {schema['maxItems']:,} items" if "maxItems" in schema else ""
        return f"{text}{most}, each {described(schema['items'])}"
    if "additionalProperties" in schema:
        names = schema.get("propertyNames", {})
        each = f"each {names.get('title', 'name')}"
        keys = f"any of {_listed(names['enum'])}" if "enum" in names else each
        return f"{text} that gives {keys} {described(schema['additionalProperties'])}"
    if "title" in schema:
        return str(schema["title"])
    return f"{text} of up to {schema['maxLength']:,} characters" if "maxLength" in schema else text


def _listed(values: Iterable[object]) -> str:
    return ", ".join(msgspec.json.encode(each).decode() for each in values)
