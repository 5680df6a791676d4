"""The form's sections and fields. Their help, kinds and choices come from the JSON Schema."""

import json
from functools import cache
from typing import Any

from puzzlery._rules.content.schemas import schema_files
from puzzlery._rules.content.sections import IN_DISPLAY_ORDER, SECTIONS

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


@cache
def form_sections() -> list[dict[str, Any]]:
    schema = json.loads(schema_files()["schemas/config.json"])
    sections = []
    for section in IN_DISPLAY_ORDER:
        if (form := section.form) is None:
            continue
        shape = schema["$defs"][section.struct.__name__]
        labels = _LABELS | {name: name for name in form.common if name not in _LABELS}
        fields = [
            {
                **_plain(shape["properties"][name]),
                "key": name,
                "label": label,
                "common": name in form.common or name in shape.get("required", ()),
            }
            for name, label in labels.items()
            if name in shape["properties"]
        ]
        sections.append(
            {
                "key": section.name,
                "title": section.title,
                "noun": form.noun or section.noun,
                "help": schema["properties"][section.name]["description"],
                # As pairs, because the template would sort an object's keys.
                "starter": list(form.starter.items()),
                "fields": fields,
            }
        )
    return sections


def section_scopes() -> dict[str, dict[str, Any]]:
    """What the editor needs to suggest names in each section's expressions."""
    return {
        section.name: {
            "deedsUnder": section.deeds_under,
            "names": [each.name for each in section.names],
            "suggestions": [pair for each in section.names for pair in each.suggestions.items()],
        }
        for section in SECTIONS
    }


def _plain(field: dict[str, Any]) -> dict[str, Any]:
    """A field's schema, without the alternative that lets it be null."""
    kinds: list[dict[str, Any]] = field.get("anyOf", [])
    kind = next((each for each in kinds if each.get("type") != "null"), {})
    return {key: value for key, value in (kind | field).items() if key != "anyOf"}
