"""JavaScript's kinds of value, and its conversions between them.

A value is undefined, null, a boolean, a number (an int stands for the nearest double), text, a
list or an object. Any other Python object in a scope is opaque: nothing inside it can be reached.
"""

import math
from collections.abc import Mapping
from typing import Any, Final, TypeGuard, final

from . import _utf16
from ._errors import ExpressionError
from ._limits import MAX_VALUE_DEPTH, MAX_VALUE_SIZE
from ._numbers import LARGEST_EXACT_INTEGER, double, read_number, write_number


@final
class Undefined:
    """The value of a name or field that is not there. Unlike null, JSON cannot hold it."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "UNDEFINED"

    def __reduce__(self) -> str:
        # Copies and pickles give back the one instance.
        return "UNDEFINED"


UNDEFINED: Final = Undefined()
LISTS: Final = (list, tuple)
NUMBERS: Final = (int, float)


def is_missing(value: object) -> bool:
    return value is None or value is UNDEFINED


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, NUMBERS) and not isinstance(value, bool)


def is_primitive(value: object) -> bool:
    return isinstance(value, (int, float, str)) or value is None or value is UNDEFINED


def truthy(value: object) -> bool:
    if isinstance(value, (int, float, str)):
        return bool(value) and value == value
    return value is not None and value is not UNDEFINED


def as_primitive(value: object) -> object:
    return value if is_primitive(value) else as_text(value)


def as_number(value: object) -> float:
    if isinstance(value, NUMBERS):
        return double(value)
    if value is None:
        return 0.0
    if value is UNDEFINED:
        return math.nan
    return read_number(as_text(value))


def as_text(value: object) -> str:
    """What joining the value to text gives. Raises `ExpressionError` for too large a list."""
    if isinstance(value, str):
        return value
    if type(value) is int and abs(value) <= LARGEST_EXACT_INTEGER:
        return str(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, NUMBERS):
        return write_number(double(value))
    if isinstance(value, LISTS):
        return _list_text(value, _Allowance(), 1)
    if value is None:
        return "null"
    return "undefined" if value is UNDEFINED else "[object Object]"


def built_text(text: str) -> str:
    """Every text that an expression builds passes through here."""
    if len(text) > MAX_VALUE_SIZE:
        raise too_large()
    return text if text.isascii() else _utf16.join_pairs(text)


def as_result(value: object) -> object:
    """The value as plain data of its own, within the limits."""
    if value is UNDEFINED or value is None or type(value) is bool or type(value) is float:
        return value
    if type(value) is str and len(value) <= MAX_VALUE_SIZE:
        return value
    if type(value) is int and abs(value) <= LARGEST_EXACT_INTEGER:
        return value
    return _copy(value, _Allowance(), 1)


class _Allowance:
    """What is left of the size limit, spent before the work so that a refusal is quick."""

    def __init__(self) -> None:
        self._left = MAX_VALUE_SIZE

    def spend(self, size: int, depth: int = 0) -> None:
        self._left -= size
        if self._left < 0:
            raise too_large()
        if depth > MAX_VALUE_DEPTH:
            raise ExpressionError(
                f"This value has lists or objects more than {MAX_VALUE_DEPTH} levels deep."
            )


def too_large() -> ExpressionError:
    return ExpressionError(
        f"This value is too large. The limit is {MAX_VALUE_SIZE:,} characters and items."
    )


def _list_text(items: list[Any] | tuple[Any, ...], allowance: _Allowance, depth: int) -> str:
    allowance.spend(len(items), depth)
    texts = []
    for item in items:
        if isinstance(item, LISTS):
            texts.append(_list_text(item, allowance, depth + 1))
        else:
            texts.append("" if is_missing(item) else as_text(item))
            allowance.spend(len(texts[-1]))
    return ",".join(texts)


def _copy(value: object, allowance: _Allowance, depth: int) -> object:
    if isinstance(value, str):
        allowance.spend(len(value))
        return value
    if isinstance(value, int) and abs(value) > LARGEST_EXACT_INTEGER:
        return double(value)
    if is_primitive(value):
        return value
    if isinstance(value, LISTS):
        allowance.spend(len(value), depth)
        return [_copy(item, allowance, depth + 1) for item in value]
    if isinstance(value, Mapping):
        allowance.spend(len(value), depth)
        allowance.spend(sum(len(as_text(key)) for key in value))
        return {as_text(key): _copy(item, allowance, depth + 1) for key, item in value.items()}
    return UNDEFINED
