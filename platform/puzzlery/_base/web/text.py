"""Interface text: one JSON file a language. English stands in for whatever another lacks."""

import datetime as dt
import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from puzzlery._base.paths import LOCALES

ENGLISH = "en"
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
        self.strings = strings_in(LOCALES, language)

    def __call__(self, key: str, /, **values: object) -> str:
        """A text's `{name}` slots are filled in. It may have a form for each plural of `count`."""
        text = self.strings[key]
        if isinstance(text, dict):
            text = text.get(_plural(self.language, values["count"]), text["other"])
        return _SLOT.sub(lambda slot: self._shown(values[slot[1]]), text)

    def date(self, date: dt.date, style: str = "long") -> str:
        return self(
            f"date.{style}",
            weekday=self.strings["date.weekdays"][date.weekday()],
            day=date.day,
            month=self.strings["date.months" if style == "month" else "date.months-after-day"][
                date.month - 1
            ],
            year=str(date.year),
        )

    def _shown(self, value: object) -> str:
        if isinstance(value, int):
            return f"{value:,}".replace(",", self.strings["number.thousands"])
        return str(value)


def _plural(language: str, count: object) -> str:
    if language == "ru" and isinstance(count, int):
        units = 0 if 11 <= count % 100 <= 14 else count % 10
        return "one" if units == 1 else "few" if 2 <= units <= 4 else "many"
    return "one" if count == 1 else "other"


@cache
def languages() -> dict[str, str]:
    """Each one's name for itself, by its code."""
    codes = sorted(path.stem for path in LOCALES.glob("*.json"))
    return {code: strings_in(LOCALES, code)["language.name"] for code in codes}


def preferred_language(accept_language: str) -> str:
    # Browsers list them from the most wanted to the least.
    wanted = (re.split("[-;]", each.strip().lower())[0] for each in accept_language.split(","))
    return next((code for code in wanted if code in languages()), ENGLISH)
