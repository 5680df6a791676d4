"""What each operator means for any values: JavaScript's rules, with AngularJS's exceptions."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from . import _utf16
from ._numbers import double
from ._values import (
    LISTS,
    NUMBERS,
    UNDEFINED,
    as_number,
    as_primitive,
    as_text,
    built_text,
    is_missing,
    is_number,
    is_primitive,
)

_INDEX = re.compile(r"0|[1-9][0-9]{0,14}")


def add(left: object, right: object) -> object:
    """The one forgiving operator: with a side missing, it gives the other side."""
    if type(left) is str and type(right) is str:
        return built_text(left + right)
    if left is None or left is UNDEFINED:
        return right
    if right is None or right is UNDEFINED:
        return left
    if isinstance(left, NUMBERS) and isinstance(right, NUMBERS):
        return double(left) + double(right)
    return built_text(as_text(left) + as_text(right))


def divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan


def _arithmetic(operate: Callable[[float, float], float]) -> Callable[[object, object], object]:
    def apply(left: object, right: object) -> object:
        if left is None or left is UNDEFINED or right is None or right is UNDEFINED:
            return UNDEFINED
        return operate(as_number(left), as_number(right))

    return apply


def plus(operand: object) -> float:
    return 0.0 if operand is UNDEFINED else as_number(operand)


def minus(operand: object) -> float:
    return -plus(operand)


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[[object, object], bool]:
    def apply(left: object, right: object) -> bool:
        left, right = as_primitive(left), as_primitive(right)
        if isinstance(left, str) and isinstance(right, str):
            return compare(_utf16.encode(left), _utf16.encode(right))
        return compare(as_number(left), as_number(right))

    return apply


def strictly_equal(left: object, right: object) -> bool:
    if isinstance(left, str):
        return isinstance(right, str) and left == right
    if is_number(left) and is_number(right):
        return double(left) == double(right)
    return left is right


def loosely_equal(left: object, right: object) -> bool:
    if is_missing(left) or is_missing(right):
        return is_missing(left) and is_missing(right)
    if not is_primitive(left) and not is_primitive(right):
        return left is right
    left, right = as_primitive(left), as_primitive(right)
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    return as_number(left) == as_number(right)


def member(owner: object, key: object) -> object:
    """Reaches only data: an object's fields, and the items and length of a list or text."""
    if isinstance(owner, str):
        size = _utf16.length(owner)
    elif isinstance(owner, LISTS):
        size = len(owner)
    elif owner is not UNDEFINED and isinstance(owner, Mapping):
        return owner.get(as_text(key), UNDEFINED)
    else:
        return UNDEFINED
    name = as_text(key)
    if name == "length":
        return float(size)
    if not _INDEX.fullmatch(name) or int(name) >= size:
        return UNDEFINED
    return _utf16.unit_at(owner, int(name)) if isinstance(owner, str) else owner[int(name)]


SIGNS: dict[str, Callable[[object], float]] = {"+": plus, "-": minus}

ARITHMETIC: dict[str, Callable[[object, object], object]] = {
    "+": add,
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(divide),
    "%": _arithmetic(_remainder),
}

COMPARISONS: dict[str, Callable[[object, object], bool]] = {
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "==": loosely_equal,
    "!=": lambda left, right: not loosely_equal(left, right),
    "===": strictly_equal,
    "!==": lambda left, right: not strictly_equal(left, right),
}
