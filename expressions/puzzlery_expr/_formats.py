"""Format strings, which turn a value into what a player reads."""

import math
import re
from functools import lru_cache

from ._errors import ExpressionError
from ._numbers import double, rounded
from ._utf16 import well_formed
from ._values import as_text, is_missing, is_number

_LONGEST_CACHED = 200
_TOKEN = re.compile(r"%(?:[@+.]|TD|\[time\]|p\((?P<one>[^|()]*)\|(?P<other>[^()]*)\))")


def format_value(format_string: str, value: object, text: str | None = None) -> str:
    """Fills in a format string. It never fails, and the result can be encoded as UTF-8.

    `%@`       the value; a number in en-US style, to three places at most
    `%.`       the value as hundredths: 119 is `1.19`
    `%+`       a plus sign for a positive number, then the number if no other token shows it
    `%TD`      `text`, which is the deed's
    `%p(a|b)`  `a` for exactly 1, otherwise `b`
    `[time]`   as the whole string: seconds as `4:43` or `1:04:43`
    `%[time]`  the same, among other text

    A missing value or text shows as nothing. What is not a finite number shows as it does in `%@`.
    """
    if type(value) is int and text is None and len(format_string) <= _LONGEST_CACHED:
        return _format_whole(format_string, value)
    return _format(format_string, value, text)


# Most scores are whole numbers, and many players get the same ones.
@lru_cache(maxsize=16_384)
def _format_whole(format_string: str, value: int) -> str:
    return _format(format_string, value, None)


def _format(format_string: str, value: object, text: str | None) -> str:
    number = double(value) if is_number(value) else math.nan
    if format_string == "[time]":
        format_string = "%[time]"

    def fill(token: re.Match[str]) -> str:
        match token[0]:
            case "%@":
                return _shown(value)
            case "%.":
                return _hundredths(number) if math.isfinite(number) else _shown(value)
            case "%+":
                sign = "+" if number > 0 else ""
                shown_elsewhere = "%@" in format_string or "%." in format_string
                return sign if shown_elsewhere else sign + _shown(value)
            case "%[time]":
                return _clock(number) if math.isfinite(number) else _shown(value)
            case "%TD":
                return _shown(text)
        return _TOKEN.sub(fill, token["one" if number == 1 else "other"])

    return well_formed(_TOKEN.sub(fill, format_string))


def _shown(value: object) -> str:
    if is_number(value):
        return _en_us(double(value))
    try:
        return "" if is_missing(value) else as_text(value)
    except ExpressionError:
        return "…"  # A list past the size limit.


def _en_us(number: float) -> str:
    if math.isnan(number):
        return "NaN"
    if math.isinf(number):
        return "∞" if number > 0 else "-∞"
    return f"{rounded(number, 3):,f}".rstrip("0").removesuffix(".")


def _hundredths(number: float) -> str:
    return f"{rounded(number, 2, shift=-2):z,f}"


def _clock(number: float) -> str:
    whole = int(rounded(number, 0))
    minutes, seconds = divmod(abs(whole), 60)
    hours, minutes = divmod(minutes, 60)
    sign = "-" if whole < 0 else ""
    return f"{sign}{hours}:{minutes:02}:{seconds:02}" if hours else f"{sign}{minutes}:{seconds:02}"
