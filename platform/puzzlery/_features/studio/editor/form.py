"""The form's sections and fields. Their help, kinds and choices come from the JSON Schema."""

import json
from functools import cache
from typing import Any

from puzzlery._rules.content.schemas import schema_files

_STAT = ("stableID", "deedID", "valueExp", "filterExp")
_SHOWN = ("deedID", "valueExp", "filterExp", "formatString")
# A title, what one entry is called, and the fields that are not folded away.
_SECTIONS = {
    "leaderboards": ("Leaderboards", "leaderboard", ("displayName", *_SHOWN, "order", "rotation")),
    "userAggregateStats": ("Player stats", "player stat", _STAT),
    "userStatDisplays": (
        "Stat displays",
        "stat display",
        ("userAggregateStatStableID", "formatString", "hideExp"),
    ),
    "puzzleAggregateStats": ("Puzzle stats", "puzzle stat", _STAT),
    "completionTable": ("Table", "table row", ("title", "persistedDeedID", "formatString")),
    "completionSidebar": ("Sidebar", "sidebar row", ("displayName", *_SHOWN)),
    "news": ("News", "news item", ("displayName", *_SHOWN)),
    "completionNotables": ("Badges", "badge", ("title", "notableName", "icon", "valueExp")),
    "siteStats": ("Site stats", "site stat", ("displayName", *_SHOWN)),
    "achievements": (
        "Achievements",
        "achievement",
        ("name", "icon", "description", "unlockExp"),
    ),
}
# In the form's order. Other fields are edited in the text.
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
    for key, (title, noun, common) in _SECTIONS.items():
        section = _plain(schema["properties"][key])
        shape = schema["$defs"][section["items"]["$ref"].rpartition("/")[2]]
        fields = [
            {
                **_plain(shape["properties"][name]),
                "key": name,
                "label": label,
                "common": name in common or name in shape.get("required", ()),
            }
            for name, label in _LABELS.items()
            if name in shape["properties"]
        ]
        about = section["description"]
        sections.append({"key": key, "title": title, "noun": noun, "help": about, "fields": fields})
    return sections


def _plain(field: dict[str, Any]) -> dict[str, Any]:
    """Without its choice of being null."""
    kinds: list[dict[str, Any]] = field.get("anyOf", [])
    kind = next((each for each in kinds if each.get("type") != "null"), {})
    return {key: value for key, value in (kind | field).items() if key != "anyOf"}
