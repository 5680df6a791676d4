"""Format strings, filled in for every language of the site."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, Self

from babel import Locale, localedata
from babel.numbers import get_decimal_symbol, get_group_symbol
from babel.plural import PluralRule

import puzzlery_expr as expr
from puzzlery._base.languages import (
    ENGLISH,
    Translated,
    default_language,
    in_each_language,
    in_language,
    versions_in,
)

PLURAL = re.compile(r"%p\(([^|()]*\|[^()]*)\)")
_NUMBER = re.compile(r"%[@+.]")
_CLDR_ORDER = ("zero", "one", "two", "few", "many", "other")


class FormatWithTexts(Translated):
    """A format string that knows the translations of the texts that its `%TD` may show."""

    __slots__ = ("texts",)
    texts: Mapping[str, str]

    def __new__(cls, format_string: str, texts: Iterable[str]) -> Self:
        bound = super().__new__(cls, versions_in(format_string))
        # Each is looked up by its English.
        bound.texts = {text: text for text in texts}
        return bound

    def __reduce__(self) -> tuple[Any, ...]:
        return FormatWithTexts, (Translated(self.versions), tuple(self.texts))


def format_value(format_string: str, value: object, text: str | None = None) -> str:
    """As in `puzzlery_expr`, but `Translated` if the words or the digits differ by language."""
    if text is None and type(value) in (int, float):
        # Two format strings with the same English are equal, so the key must hold their versions.
        if isinstance(format_string, Translated):
            return _formatted_number(tuple(format_string.versions.items()), value)
        return _formatted_number(format_string, value)
    if text and isinstance(format_string, FormatWithTexts):
        text = format_string.texts.get(text, text)
    return _formatted(format_string, value, text)


# A board shows the same values to every reader, and many players get the same scores.
@lru_cache(maxsize=16_384, typed=True)
def _formatted_number(key: str | tuple[tuple[str, str], ...], value: object) -> str:
    return _formatted(key if isinstance(key, str) else Translated(dict(key)), value, None)


def _formatted(format_string: str, value: object, text: str | None) -> str:
    if not isinstance(format_string, Translated):
        english = expr.format_value(format_string, value, text)
        # Numbers differ only in their separators.
        if "," not in english and "." not in english:
            return english
    by_language = versions_in(format_string)

    def write(reader: str) -> str:
        language = reader if by_language.get(reader) else default_language(by_language)
        format_string = by_language.get(language, "")
        if language != ENGLISH:
            format_string = PLURAL.sub(lambda m: _form(m[1], value, language), format_string)
        if reader != ENGLISH and isinstance(value, int | float):
            format_string = _with_number(format_string, value, reader)
        shown_text = in_language(text, reader) if isinstance(text, Translated) else text
        return expr.format_value(format_string, value, shown_text)

    return in_each_language(write)


def _with_number(format_string: str, value: float, language: str) -> str:
    """The format string, with the number written into it in the language's style."""
    shows_number = "%@" in format_string or "%." in format_string

    def digits(token: re.Match[str]) -> str:
        if token[0] == "%+" and shows_number:
            return "+" if value > 0 else ""
        return expr.format_value(token[0], value).translate(_separators(language))

    return _NUMBER.sub(digits, format_string)


@cache
def _separators(language: str) -> dict[int, str]:
    return {ord(","): get_group_symbol(language), ord("."): get_decimal_symbol(language)}


def _form(written: str, value: object, language: str) -> str:
    forms, categories = written.split("|"), plural_categories(language)
    is_finite = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    if not is_finite or not categories:
        return forms[-1]
    assert isinstance(value, int | float)
    # The form goes by the number as it is shown, which has three places at most.
    shown = round(value, 3)
    category = _plural_rule(language)(int(shown) if shown == int(shown) else shown)
    # Russian has a category for fractions alone. They take the form of 2, as in "1,5 очка".
    place = categories.index(category) if category in categories else 1
    return forms[min(place, len(forms) - 1)]


@cache
def _plural_rule(language: str) -> PluralRule:
    return Locale(language).plural_form


@cache
def plural_categories(language: str) -> tuple[str, ...]:
    """Those that whole numbers fall in, which is the order of the forms in `%p(…)`."""
    if language == ENGLISH:
        return "one", "other"  # So that checking English alone need not load Babel's data.
    if not localedata.exists(language):
        return ()
    used = set(map(_plural_rule(language), range(200)))
    return tuple(category for category in _CLDR_ORDER if category in used)


def read_again(stored: str, format_string: str, value: object) -> str:
    """Stored English in every language, if this format string and value are what made it."""
    # The deed's text is not stored apart. It is whatever lies between the format's own words.
    before, mark, after = expr.format_value(format_string, value, "\0").partition("\0")
    text = stored.removeprefix(before).removesuffix(after) if mark else None
    fresh = format_value(format_string, value, text)
    return fresh if fresh == stored else stored
