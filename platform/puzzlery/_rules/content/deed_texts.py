"""Lets `%TD` show a deed's text in the reader's language, from the `texts` that it declares."""

from typing import Any

from msgspec.structs import replace

from puzzlery._base.formats import FormatWithTexts
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.sections import SECTIONS
from puzzlery._rules.content.structs import Augmentations

_SOURCE_FIELDS = ("persisted_deed_id", "deed_id", "value_exp")


def with_deed_texts(rules: Augmentations) -> Augmentations:
    """Games report a deed's text in English, and boards and news store it so. The translations
    therefore go with each format string that shows it."""
    declared = {scope_name(deed.id): deed.texts for deed in rules.deeds if deed.texts}

    def bound(entry: Any) -> Any:
        if "%TD" not in getattr(entry, "format_string", ""):
            return entry
        sources = (getattr(entry, field, None) for field in _SOURCE_FIELDS)
        texts = declared.get(scope_name(next(filter(None, sources), "").strip()))
        if not texts:
            return entry
        return replace(entry, format_string=FormatWithTexts(entry.format_string, texts))

    if not declared:
        return rules
    sections: dict[str, Any] = {s.field: tuple(map(bound, s.entries(rules))) for s in SECTIONS}
    return replace(rules, **sections)
