"""Interface text: one JSON file a language. English stands in for whatever another lacks."""

import datetime as dt
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal

from puzzlery._base.languages import ENGLISH, in_each_language, in_language
from puzzlery._base.paths import LOCALES

_SLOT = re.compile(r"\{(\w+)\}")


@cache
def strings_in(folder: Path, language: str, prefix: str = "") -> dict[str, Any]:
    strings: dict[str, Any] = {}
    for path in (folder / f"{prefix}{ENGLISH}.json", folder / f"{prefix}{language}.json"):
        if path.is_file():
            strings |= msgspec.json.decode(path.read_bytes())
    return strings


@cache
def site_text(key: str) -> str:
    """One of the interface's texts in every language, for code that does not know its reader."""
    return in_each_language(lambda language: strings_in(LOCALES, language)[key])


class Text:
    def __init__(self, language: str) -> None:
        self.language = language
        self.locale = _locale(language)
        self.strings = strings_in(LOCALES, language)

    def __call__(self, key: str, /, **values: Any) -> str:
        """A text's `{name}` slots are filled in. It may have a form for each plural of `count`."""
        text: str | dict[str, str] = self.strings[key]
        if isinstance(text, dict):
            text = text.get(self.locale.plural_form(values["count"]), text["other"])
        return _SLOT.sub(lambda slot: self._shown(values[slot[1]]), text) if "{" in text else text

    def own(self, text: str) -> str:
        """A designer's text in this language. A template needs it only to split or join one."""
        return in_language(text, self.language)

    def plural(self, count: int, one: str, other: str | None = None) -> str:
        """The noun for so many things, in pages that are not translated."""
        return one if self.locale.plural_form(count) == "one" else other or f"{one}s"

    def number(self, number: float) -> str:
        return _number(number + 0, self.language)  # The cache cannot tell -0.0 from 0.0.

    def date(self, date: dt.date, style: str = "long") -> str:
        """The language's file has a CLDR pattern for each style."""
        return _date(date, self.strings[f"date.{style}"], self.language)

    def weekdays(self) -> list[str]:
        """Their short names, from Monday."""
        names = self.locale.days["stand-alone"]["abbreviated"]
        return [names[day].capitalize() for day in range(7)]

    def _shown(self, value: object) -> str:
        if isinstance(value, str):
            return self.own(value)
        return self.number(value) if isinstance(value, int | float) else str(value)


@lru_cache(maxsize=4_096, typed=True)
def _number(number: float, language: str) -> str:
    return format_decimal(number, locale=_locale(language))


@lru_cache(maxsize=1_024, typed=True)
def _date(date: dt.date, pattern: str, language: str) -> str:
    written = format_date(date, pattern, _locale(language))
    return written[0].upper() + written[1:]


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)
