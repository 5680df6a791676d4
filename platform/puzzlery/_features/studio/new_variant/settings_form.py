"""A form for a game's settings, drawn from their JSON Schema, and the values typed into it."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from puzzlery._base.files.spelling import quoted
from puzzlery._rules.content.content import Content
from puzzlery._rules.games.settings import settings_schema

Schema = Mapping[str, Any]
Control = Literal["switch", "choice", "numbers", "words", "pairs", "text"]

# A whole number with no more values than this is picked from a list.
_MOST_CHOICES = 13
_SEPARATORS = re.compile(r"[\s,;]+")
_PAIR = re.compile(r"([^\s,;=:]+)\s*[=:]\s*([^\s,;=:]+)")
_LABELS = {"wordFilterExp": "Word filter", "targets": "Themed words"}


class Setting(NamedTuple):
    name: str
    label: str
    description: str
    control: Control
    # What the game has without the variant.
    usual: Any
    # The schemas of the values that it allows, other than null.
    kinds: list[Schema]
    choices: list[Any]

    @property
    def hint(self) -> str:
        """How to write a value."""
        kind = self.kinds[0]
        if self.control == "numbers" and {"minimum", "maximum"} <= kind.keys():
            several = ", or several with commas" if len(self.kinds) > 1 else ""
            return f"From {kind['minimum']:g} to {kind['maximum']:g}{several}."
        if self.control == "text" and kind.get("examples"):
            return f"For example: {kind['examples'][0]}"
        hints = {"words": "Put spaces or commas between them.", "pairs": "Write q = 10, z = 0."}
        return hints.get(self.control, "")

    def read(self, text: str) -> Any:
        """Raises ValueError with a message. The checker judges the value's range later."""
        if self.control == "switch":
            return text == "true"
        if self.control == "choice":
            return next((each for each in self.choices if shown(each) == text), text)
        if self.control == "pairs":
            if stray := _SEPARATORS.sub(" ", _PAIR.sub("", text)).strip():
                raise ValueError(f"{quoted(stray)} is not a pair. {self.hint}")
            return {key: _number(value) for key, value in _PAIR.findall(text)}
        items = list(filter(None, _SEPARATORS.split(text)))
        if self.control == "numbers":
            numbers = [_number(item) for item in items]
            is_single = len(numbers) == 1 and self.kinds[0].get("type") != "array"
            return numbers[0] if is_single else numbers
        return items if self.control == "words" else text


def settings_of(content: Content, game: str) -> list[Setting]:
    """The short controls come first."""
    schema = (settings_schema(game) if content.has_code(game) else None) or {"properties": {}}
    forced = content.resolve(game).augmentations.force_game_settings
    found = [_setting(name, each, forced.get(name)) for name, each in schema["properties"].items()]
    order = ("choice", "numbers", "switch", "pairs", "text", "words")
    return sorted(found, key=lambda setting: order.index(setting.control))


def shown(value: Any) -> str:
    """As a designer would type it."""
    if isinstance(value, dict):
        return ", ".join(f"{key} = {shown(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _setting(name: str, schema: Schema, forced: Any) -> Setting:
    kinds = [kind for kind in schema.get("anyOf", [schema]) if kind.get("type") != "null"]
    kinds.sort(key=lambda kind: kind.get("type") == "array")
    choices = _choices(kinds[0]) if len(kinds) == 1 else []
    return Setting(
        name=name,
        label=_LABELS.get(name) or re.sub("(?<=[a-z])(?=[A-Z])", " ", name).capitalize(),
        description=schema.get("description", ""),
        control="choice" if choices else _control(kinds[0]),
        usual=schema.get("default") if forced is None else forced,
        kinds=kinds,
        choices=choices,
    )


def _choices(kind: Schema) -> list[Any]:
    if kind.get("type") == "integer" and {"minimum", "maximum"} <= kind.keys():
        numbers = range(kind["minimum"], kind["maximum"] + 1)
        return list(numbers) if len(numbers) <= _MOST_CHOICES else []
    return list(kind.get("enum", ()))


def _control(kind: Schema) -> Control:
    if kind.get("items", kind).get("type") in ("integer", "number"):
        return "numbers"
    controls: dict[str, Control] = {"boolean": "switch", "array": "words", "object": "pairs"}
    return controls.get(kind.get("type", ""), "text")


def _number(text: str) -> int | float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{quoted(text)} is not a number.")
    return int(number) if number.is_integer() else number
