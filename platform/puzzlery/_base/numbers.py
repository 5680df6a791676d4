"""Numbers as JavaScript has them: every one is a double, and true is not one."""

import sys
from typing import TypeGuard

LARGEST = sys.float_info.max
_LARGEST_EXACT_INTEGER = 2**53


def is_number(value: object) -> TypeGuard[int | float]:
    return type(value) is int or type(value) is float


def is_finite(value: object) -> TypeGuard[int | float]:
    return (type(value) is int or type(value) is float) and -LARGEST <= value <= LARGEST


def tidy(number: int | float) -> int | float:
    """The same finite double, written in JSON as `187` where Python would write `187.0`."""
    if type(number) is int and abs(number) <= _LARGEST_EXACT_INTEGER:
        return number
    double = float(number)
    return int(double) if double.is_integer() and abs(double) <= _LARGEST_EXACT_INTEGER else double


def bounded(number: int | float) -> int | float:
    """For a total, which stops at the largest double."""
    return tidy(max(-LARGEST, min(number, LARGEST)))
