"""The form's sections and fields. Their help, kinds and choices come from the JSON Schema."""

import json
from collections.abc import Container
from functools import cache
from typing import Any, NamedTuple

from puzzlery._rules.content.layout import CONFIGS, EVENTS, VARIANTS
from puzzlery._rules.content.schemas import schema_files
from puzzlery._rules.content.sections import IN_DISPLAY_ORDER, SECTIONS
from puzzlery._rules.fold.context import CONTEXT_FIELDS
from puzzlery_expr._functions import FUNCTIONS

# In the form's order. Other fields are edited in the text, unless a section's form names them.
_LABELS = {
    "displayName": "Name",
    "name": "Name",
    "title": "Title",
    "notableName": "Permanent name",
    "icon": "Icon",
    "description": "Description",
    "stableID": "Permanent id",
    "displayID": "Permanent number",
    "userAggregateStatStableID": "Stat",
    "deedID": "Deed",
    "persistedDeedID": "Deed",
    "valueExp": "Value expression",
    "unlockExp": "Earned when",
    "filterExp": "Filter",
    "order": "Order",
    "rotation": "Period",
    "formatString": "Format",
    "hideExp": "Hide when",
    "scoreTechnique": "Adding up",
    "subscoreExp": "Tie-breaker",
    "secondaryName": "Short name",
    "sortValue": "Position",
    "tier": "Tier",
    "spoiler": "Spoiler",
    "hidden": "Hidden",
    "disabled": "Disabled",
}


class _Group(NamedTuple):
    """Fields of a file that are in no section."""

    title: str
    # The object that holds them, from the top of the file.
    home: tuple[str, ...]
    labels: dict[str, str]


_NAMING = {"displayName": "Display name", "emoji": "Emoji"}
# By the folder that a file is in, with the name of its schema.
_GROUPS = {
    CONFIGS: ("config", [_Group("The game", ("game",), {**_NAMING, "oneliner": "One line"})]),
    VARIANTS: (
        "variant",
        [
            _Group(
                "The variant",
                (),
                {
                    **_NAMING,
                    "shortDescription": "One line",
                    "uniqueStats": "Separate stats",
                    "uniqueBests": "Separate personal bests",
                    "alwaysListed": "Always listed",
                },
            )
        ],
    ),
    EVENTS: (
        "event",
        [
            _Group(
                "The event",
                (),
                {**_NAMING, "description": "About", "from": "From", "to": "To", "every": "Repeats"},
            ),
            _Group(
                "Shared goal",
                ("goal",),
                {"siteStatStableID": "Site stat", "target": "Target", "formatString": "Shown as"},
            ),
        ],
    ),
}


@cache
def form_sections() -> list[dict[str, Any]]:
    schema = _schema("config")
    sections = []
    for section in IN_DISPLAY_ORDER:
        if (form := section.form) is None:
            continue
        shape = schema["$defs"][section.struct.__name__]
        labels = _LABELS | {name: name for name in form.common if name not in _LABELS}
        sections.append(
            {
                "key": section.name,
                "title": section.title,
                "noun": form.noun or section.noun,
                "help": schema["properties"][section.name]["description"],
                "inEvents": section.in_events,
                # As pairs, because the template would sort an object's keys.
                "starter": list(form.starter.items()),
                "fields": _fields(shape, labels, {*form.common, *shape.get("required", ())}),
            }
        )
    return sections


@cache
def form_groups() -> dict[str, list[dict[str, Any]]]:
    """By a file's folder."""
    found: dict[str, list[dict[str, Any]]] = {}
    for folder, (name, groups) in _GROUPS.items():
        for title, home, labels in groups:
            shape = schema = _schema(name)
            for step in home:
                reference = _plain(shape["properties"][step])["$ref"]
                shape = schema["$defs"][reference.rpartition("/")[2]]
            fields = _fields(shape, labels, labels)
            found.setdefault(folder, []).append({"title": title, "home": home, "fields": fields})
    return found


def _schema(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(schema_files()[f"schemas/{name}.json"])
    return schema


def _fields(
    shape: dict[str, Any], labels: dict[str, str], common: Container[str]
) -> list[dict[str, Any]]:
    return [
        {**_plain(shape["properties"][name]), "key": name, "label": label, "common": name in common}
        for name, label in labels.items()
        if name in shape["properties"]
    ]


def function_suggestions() -> list[tuple[str, str]]:
    """What to type for each function of the expression language, and what it does."""
    return [(f"{name}(", f"{each.usage}. {each.help}") for name, each in FUNCTIONS.items()]


def section_scopes() -> dict[str, dict[str, Any]]:
    """What the editor needs to suggest names in each section's expressions."""
    return {
        section.name: {
            "deedsUnder": section.deeds_under,
            "names": [each.name for each in section.names],
            "suggestions": [
                *(pair for each in section.names for pair in each.suggestions.items()),
                *(CONTEXT_FIELDS.items() if section.deeds_under is not None else ()),
            ],
        }
        for section in SECTIONS
    }


def _plain(field: dict[str, Any]) -> dict[str, Any]:
    """A field's schema, without the alternatives that let it be null or by language."""
    kinds: list[dict[str, Any]] = field.get("anyOf", [])
    kind = next((each for each in kinds if each.get("type") != "null"), {})
    plain = {key: value for key, value in (kind | field).items() if key != "anyOf"}
    is_by_language = {each.get("type") for each in kinds} >= {"string", "object"}
    return plain | {"byLanguage": True} if is_by_language else plain
