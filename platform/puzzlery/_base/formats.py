"""Format strings, filled in for every language of the site."""

import math
import re
from functools import cache, lru_cache

from babel import Locale, localedata
from babel.numbers import get_decimal_symbol, get_group_symbol

import puzzlery_expr as expr
from puzzlery._base.languages import ENGLISH, Translated, default_language, in_each_language

PLURAL = re.compile(r"%p\(([^|()]*\|[^()]*)\)")
_NUMBER = re.compile(r"%[@+.]")
_CLDR_ORDER = ("zero", "one", "two", "few", "many", "other")

_Versions = tuple[tuple[str, str], ...]


def format_value(format_string: str, value: object, text: str | None = None) -> str:
    """As in `puzzlery_expr`, but `Translated` if the words or the digits differ by language."""
    if isinstance(format_string, Translated):
        versions: _Versions = tuple(format_string.versions.items())
    else:
        english = expr.format_value(format_string, value, text)
        # Numbers differ only in their separators.
        if "," not in english and "." not in english:
            return english
        versions = ((ENGLISH, format_string),)
    if type(value) is int and text is None:
        return _formatted_whole(versions, value)
    return _formatted(versions, value, text)


# Most scores are whole numbers, and many players get the same ones.
@lru_cache(maxsize=16_384)
def _formatted_whole(versions: _Versions, value: int) -> str:
    return _formatted(versions, value, None)


def _formatted(versions: _Versions, value: object, text: str | None) -> str:
    by_language = dict(versions)

    def write(reader: str) -> str:
        language = reader if by_language.get(reader) else default_language(by_language)
        format_string = by_language.get(language, "")
        if language != ENGLISH:
            format_string = PLURAL.sub(lambda m: _form(m[1], value, language), format_string)
        if reader != ENGLISH and isinstance(value, int | float):
            format_string = _with_number(format_string, value, reader)
        return expr.format_value(format_string, value, text)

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
    category = Locale(language).plural_form(int(shown) if shown == int(shown) else shown)
    # Russian has a category for fractions alone. They take the form of 2, as in "1,5 очка".
    place = categories.index(category) if category in categories else 1
    return forms[min(place, len(forms) - 1)]


@cache
def plural_categories(language: str) -> tuple[str, ...]:
    """Those that whole numbers fall in, which is the order of the forms in `%p(…)`."""
    if not localedata.exists(language):
        return ()
    used = set(map(Locale(language).plural_form, range(200)))
    return tuple(category for category in _CLDR_ORDER if category in used)
