"""The functions of lists and texts. Given anything else, they treat it as a missing value."""

import math
from collections.abc import Callable, Hashable
from typing import TypeAlias

from . import _utf16
from ._limits import MAX_VALUE_SIZE
from ._numbers import double
from ._values import (
    LISTS,
    UNDEFINED,
    as_text,
    built_text,
    is_missing,
    is_number,
    too_large,
    truthy,
)

OfItem: TypeAlias = Callable[[object], object]


def filter_items(items: object, test: OfItem) -> object:
    if not isinstance(items, LISTS):
        return UNDEFINED
    return [item for item in items if truthy(test(item))]


def map_items(items: object, change: OfItem) -> object:
    return [change(item) for item in items] if isinstance(items, LISTS) else UNDEFINED


def any_item(items: object, test: OfItem) -> bool:
    return isinstance(items, LISTS) and any(truthy(test(item)) for item in items)


def all_items(items: object, test: OfItem) -> bool:
    """False for a missing list, so that a play without the deed earns nothing."""
    return isinstance(items, LISTS) and all(truthy(test(item)) for item in items)


def unique(items: object) -> object:
    if not isinstance(items, LISTS):
        return UNDEFINED
    firsts: dict[Hashable, object] = {}
    for item in items:
        firsts.setdefault(_identity(item), item)
    return list(firsts.values())


def _identity(item: object) -> Hashable:
    """Equal for two items when `===` is true of them, or when both are NaN."""
    if isinstance(item, str):
        return item
    if is_number(item):
        number = double(item)
        return ("NaN",) if math.isnan(number) else number
    return ("other", id(item))


def sort(items: object) -> object:
    return sorted(items, key=_sort_key) if isinstance(items, LISTS) else UNDEFINED


def _sort_key(item: object) -> tuple[int, float | bytes]:
    """Numbers come first and texts next, each in the order of `<`. The rest keep their order."""
    if isinstance(item, str):
        return 1, _utf16.encode(item)
    if is_number(item) and not math.isnan(number := double(item)):
        return 0, number
    return 2, 0.0


def reverse(value: object) -> object:
    if isinstance(value, LISTS):
        return list(reversed(value))
    return UNDEFINED if is_missing(value) else built_text(as_text(value)[::-1])


def join(items: object, separator: object = ",") -> object:
    if not isinstance(items, LISTS) or is_missing(separator):
        return UNDEFINED
    between = as_text(separator)
    # Checked first, because a long separator times a long list would fill the memory.
    if len(between) * (len(items) - 1) > MAX_VALUE_SIZE:
        raise too_large()
    return built_text(between.join("" if is_missing(item) else as_text(item) for item in items))


def letters(text: object) -> object:
    return UNDEFINED if is_missing(text) else list(as_text(text))


def starts_with(text: object, start: object) -> bool:
    return isinstance(text, str) and not is_missing(start) and text.startswith(as_text(start))


def ends_with(text: object, end: object) -> bool:
    return isinstance(text, str) and not is_missing(end) and text.endswith(as_text(end))
