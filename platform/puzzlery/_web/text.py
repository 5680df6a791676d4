"""Interface text: one JSON file a language. English stands in for whatever another lacks."""

import datetime as dt
import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

ENGLISH = "en"
_LOCALES = Path(__file__).parent / "locales"
_SLOT = re.compile(r"\{(\w+)\}")


@cache
def strings_in(folder: Path, language: str, prefix: str = "") -> dict[str, Any]:
    strings: dict[str, Any] = {}
    for path in (folder / f"{prefix}{ENGLISH}.json", folder / f"{prefix}{language}.json"):
        if path.is_file():
            strings |= msgspec.json.decode(path.read_bytes())
    return strings


class Text:
    def __init__(self, language: str) -> None:
        self.language = language
        self.strings = strings_in(_LOCALES, language)

    def __call__(self, key: str, /, **values: object) -> str:
        """A text's `{name}` slots are filled in. It may have a form for each plural of `count`."""
        text = self.strings[key]
        if isinstance(text, dict):
            text = text["one" if values["count"] == 1 else "other"]
        return _SLOT.sub(lambda slot: _shown(values[slot[1]]), text)

    def date(self, date: dt.date, style: str = "long") -> str:
        return self(
            f"date.{style}",
            weekday=self.strings["date.weekdays"][date.weekday()],
            day=date.day,
            month=self.strings["date.months"][date.month - 1],
            year=str(date.year),
        )


def _shown(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)
