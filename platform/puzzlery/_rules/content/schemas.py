"""JSON Schemas for editors, made from the structs and their descriptions."""

from functools import cache
from typing import Any

import msgspec

from puzzlery._base.games import installed, settings_schema
from puzzlery._rules.content.cases import CaseFile
from puzzlery._rules.content.events import Event
from puzzlery._rules.content.site import SiteFile
from puzzlery._rules.content.structs import AchievementsFile, ConfigFile, PuzzleHeader, Variant

_NULL = {"type": "null"}
_SHAPES = {
    "config": ConfigFile,
    "variant": Variant,
    "front-matter": PuzzleHeader,
    "achievements": AchievementsFile,
    "event": Event,
    "site": SiteFile,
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
        if forced := each["properties"].get("forceGameSettings"):
            forced["properties"] = _settings_of_all_games()
        for name, field in each["properties"].items():
            # Our reader takes null in an optional field as if the field were absent.
            if name not in each.get("required", ()) and _NULL not in field.get("anyOf", ()):
                told = {key: field.pop(key) for key in ("description", "default") if key in field}
                each["properties"][name] = {**told, "anyOf": [*field.get("anyOf", [field]), _NULL]}
    if part := shapes.get("EventGame"):
        part["allOf"] = [
            {
                "if": {"properties": {"game": {"const": slug}}},
                "then": {"properties": {"forceGameSettings": {"properties": settings}}},
            }
            for slug, settings in _settings_by_game().items()
        ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        # VS Code reads these two.
        "allowComments": True,
        "allowTrailingCommas": True,
        **(shapes.pop(shape.__name__) if "$ref" in root else root),
        "$defs": shapes,
    }


def _settings_by_game() -> dict[str, dict[str, Any]]:
    """Each may be null, which restores its default. Nested structs are described, not checked."""
    schemas = {slug: schema for slug in sorted(installed()) if (schema := settings_schema(slug))}
    return {
        slug: {
            name: {
                "description": field.get("description", ""),
                "anyOf": [{} if "$defs" in schema else field, {"type": "null"}],
            }
            for name, field in schema["properties"].items()
        }
        for slug, schema in schemas.items()
    }


def _settings_of_all_games() -> dict[str, Any]:
    """A schema cannot tell which game a file is for, so it offers every game's settings.

    It allows any value, since a hosted game may give the same name another meaning.
    """
    by_name: dict[str, dict[str, Any]] = {}
    for slug, settings in _settings_by_game().items():
        for name, field in settings.items():
            by_name.setdefault(name, {})[slug] = field
    return {
        name: {
            "description": "\n".join(f"{slug}: {f['description']}" for slug, f in fields.items()),
            "anyOf": [*(field["anyOf"][0] for field in fields.values()), {}],
        }
        for name, fields in by_name.items()
    }
