"""JSON Schemas for editors, made from the structs and their descriptions."""

from functools import cache
from typing import Any

import msgspec

from puzzlery._rules.content.cases import CaseFile
from puzzlery._rules.content.events import Event
from puzzlery._rules.content.structs import AchievementsFile, ConfigFile, FrontMatter, Variant

_SHAPES = {
    "config": ConfigFile,
    "variant": Variant,
    "front-matter": FrontMatter,
    "achievements": AchievementsFile,
    "event": Event,
}


@cache
def schema_files() -> dict[str, bytes]:
    """By their paths, in a content folder and on the site."""
    return {
        f"schemas/{name}.json": msgspec.json.format(msgspec.json.encode(_schema(shape))) + b"\n"
        for name, shape in {**_SHAPES, "tests": CaseFile}.items()
    }


def _schema(shape: Any) -> dict[str, Any]:
    root = msgspec.json.schema(shape)
    shapes = root.pop("$defs")
    for each in shapes.values():
        for name, field in each["properties"].items():
            # Our reader takes null in an optional field as if the field were absent.
            if name not in each.get("required", ()) and "anyOf" not in field:
                told = {key: field.pop(key) for key in ("description", "default") if key in field}
                each["properties"][name] = {**told, "anyOf": [field, {"type": "null"}]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        # VS Code reads these two.
        "allowComments": True,
        "allowTrailingCommas": True,
        **(shapes.pop(shape.__name__) if "$ref" in root else root),
        "$defs": shapes,
    }
