"""Doubles, read, written and rounded as JavaScript does it."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

LARGEST_EXACT_INTEGER = 2**53

_SPACES = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
_DECIMAL = re.compile(r"[+-]?(Infinity|([0-9]++(\.[0-9]*+)?|\.[0-9]++)([eE][+-]?[0-9]++)?)")
_OTHER_BASE = re.compile(r"0([xX][0-9a-fA-F]++|[oO][0-7]++|[bB][01]++)")

# No double has a digit further than this from the decimal point, in its shortest form.
MOST_PLACES = 330
_EXACT = Context(prec=2 * MOST_PLACES, rounding=ROUND_HALF_UP)


def double(number: float) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def read_number(text: str) -> float:
    text = text.strip(_SPACES)
    if not text:
        return 0.0
    if _DECIMAL.fullmatch(text):
        return float(text)
    if _OTHER_BASE.fullmatch(text):
        return double(int(text, 0))
    return math.nan


def write_number(number: float) -> str:
    if math.isnan(number):
        return "NaN"
    if math.isinf(number):
        return "Infinity" if number > 0 else "-Infinity"
    if number == 0:
        return "0"
    shortest = repr(number)
    if "e" not in shortest:
        return shortest.removesuffix(".0")
    if 1e-6 <= abs(number) < 1e21:
        return f"{Decimal(shortest):f}"
    digits, exponent = shortest.split("e")
    return f"{digits}e{int(exponent):+}"


def rounded(number: float, places: int, *, shift: int = 0) -> Decimal:
    """A finite `number * 10**shift` to so many places, with halves away from zero.

    It rounds the digits that people see, so 1.005 becomes 1.01, though the double is just below.
    """
    digits = Decimal(repr(number)).scaleb(shift, _EXACT)
    return digits.quantize(Decimal((0, (1,), -places)), context=_EXACT)
