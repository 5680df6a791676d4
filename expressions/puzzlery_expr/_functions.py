"""The functions that an expression may call. All are pure, and none fails on a wrong type.

Those that take several values open lists and skip missing values, so `max(prior, score)` works
the first time. The others give undefined for a missing value, as `-` and `*` do.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from . import _lists as lists
from ._numbers import MOST_PLACES, rounded
from ._operators import divide, strictly_equal
from ._values import LISTS, UNDEFINED, as_number, as_text, built_text, is_missing

_PLAIN_NUMBERS = frozenset({int, float})
_WHOLE = 0.0


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    fewest: int
    most: int | None
    parameters: str
    help: str
    implementation: Callable[..., object]

    @property
    def takes_arrow(self) -> bool:
        return "=>" in self.parameters

    @property
    def usage(self) -> str:
        return f"{self.name}({self.parameters})"

    def takes(self, count: int) -> bool:
        return self.fewest <= count and (self.most is None or count <= self.most)


def _present(values: tuple[object, ...]) -> list[object]:
    return [
        item
        for value in values
        for item in (value if isinstance(value, LISTS) else (value,))
        if item is not None and item is not UNDEFINED
    ]


def _numbers(values: tuple[object, ...]) -> list[float]:
    items = values[0] if len(values) == 1 and type(values[0]) is list else values
    if _PLAIN_NUMBERS.issuperset(map(type, items)):
        try:
            return list(map(float, items))  # type: ignore[arg-type]
        except OverflowError:
            pass
    return [as_number(item) for item in _present(values)]


def _extreme(pick: Callable[[list[float]], float]) -> Callable[..., object]:
    def apply(*values: object) -> object:
        numbers = _numbers(values)
        if any(map(math.isnan, numbers)):
            return math.nan
        return pick(numbers) if numbers else UNDEFINED

    return apply


_min = _extreme(min)
_max = _extreme(max)


def _total(numbers: list[float]) -> float:
    # Python's own sum rounds differently from `a + b + c`, and from one version to the next.
    return reduce(operator.add, numbers, 0.0)


def _sum(*values: object) -> object:
    numbers = _numbers(values)
    return _total(numbers) if numbers or not all(map(is_missing, values)) else UNDEFINED


def _avg(*values: object) -> object:
    numbers = _numbers(values)
    return _total(numbers) / len(numbers) if numbers else UNDEFINED


def _count(*values: object) -> float:
    return float(len(_present(values)))


def _of_number(operate: Callable[[float], float]) -> Callable[[object], object]:
    def apply(value: object) -> object:
        if type(value) is float:
            return operate(value)
        return UNDEFINED if is_missing(value) else operate(as_number(value))

    return apply


def _floor(number: float) -> float:
    return number // 1.0 if math.isfinite(number) else number


def _ceil(number: float) -> float:
    return -_floor(-number) + 0.0  # Adding zero turns -0, which would be shown as "-0", into 0.


def _round(value: object, places: object = _WHOLE) -> object:
    # The usual case. Python's round differs from ours only on halves; NaN fails this test too.
    if type(value) is float and places is _WHOLE and abs(value % 1.0 - 0.5) > 0.0:
        return float(round(value))
    if is_missing(value) or is_missing(places):
        return UNDEFINED
    number, digits = as_number(value), as_number(places)
    if math.isnan(digits):
        return math.nan
    if not math.isfinite(number):
        return number
    digits = max(-MOST_PLACES, min(digits, MOST_PLACES))
    return float(rounded(number, int(digits))) + 0.0


def _clamp(value: object, lowest: object, highest: object) -> object:
    if is_missing(value):
        return UNDEFINED
    number = as_number(value)
    low = -math.inf if is_missing(lowest) else as_number(lowest)
    high = math.inf if is_missing(highest) else as_number(highest)
    return math.nan if math.isnan(low) or math.isnan(high) else min(max(number, low), high)


def _sqrt(number: float) -> float:
    return math.sqrt(number) if number >= 0 else math.nan


def _log(value: object, base: object = math.e) -> object:
    if is_missing(value) or is_missing(base):
        return UNDEFINED
    number, radix = as_number(value), as_number(base)
    # Dividing natural logarithms would make log(1000, 10) just less than 3.
    logarithm = {10.0: math.log10, 2.0: math.log2}.get(radix, math.log)

    def of(positive: float) -> float:
        return logarithm(positive) if positive > 0 else -math.inf if positive == 0 else math.nan

    return divide(of(number), of(radix))


def _includes(within: object, item: object) -> bool:
    if isinstance(within, LISTS):
        return any(strictly_equal(candidate, item) for candidate in within)
    return isinstance(within, str) and not is_missing(item) and as_text(item) in within


def _of_text(operate: Callable[[str], str]) -> Callable[[object], object]:
    def apply(value: object) -> object:
        return UNDEFINED if is_missing(value) else built_text(operate(as_text(value)))

    return apply


# fmt: off
LIST_FUNCTIONS = {function.name: function for function in (
    Function("filter", 2, 2, "list, item => condition",
             "The items for which the condition is true.", lists.filter_items),
    Function("map", 2, 2, "list, item => value",
             "A list with a new value in place of each item.", lists.map_items),
    Function("any", 2, 2, "list, item => condition",
             "Whether the condition is true for at least one item.", lists.any_item),
    Function("all", 2, 2, "list, item => condition",
             "Whether the condition is true for every item.", lists.all_items),
    Function("unique", 1, 1, "list",
             "The list without its repeats.", lists.unique),
    Function("sort", 1, 1, "list",
             "The list from smallest to largest, or from A to Z.", lists.sort),
    Function("reverse", 1, 1, "listOrText",
             "The list or text backwards.", lists.reverse),
    Function("join", 1, 2, "list, separator",
             "The items as one text, with a comma between them unless told otherwise.", lists.join),
    Function("letters", 1, 1, "text",
             "A list of the text's characters.", lists.letters),
    Function("startsWith", 2, 2, "text, start",
             "Whether a text starts with this.", lists.starts_with),
    Function("endsWith", 2, 2, "text, end",
             "Whether a text ends with this.", lists.ends_with),
)}

FUNCTIONS = {function.name: function for function in (
    Function("min", 1, None, "a, b, ...",
             "The smallest of some numbers or lists. Missing values are skipped.", _min),
    Function("max", 1, None, "a, b, ...",
             "The largest of some numbers or lists. Missing values are skipped.", _max),
    Function("sum", 1, None, "a, b, ...",
             "The total of some numbers or lists. Missing values are skipped.", _sum),
    Function("avg", 1, None, "a, b, ...",
             "The average of some numbers or lists. Missing values are skipped.", _avg),
    Function("count", 1, None, "a, b, ...",
             "How many values, or items of lists, there are. Missing values are skipped.", _count),
    Function("abs", 1, 1, "number",
             "The number without its sign.", _of_number(abs)),
    Function("round", 1, 2, "number, places",
             "The nearest whole number, or so many places. Halves go away from zero.", _round),
    Function("floor", 1, 1, "number",
             "The number rounded down.", _of_number(_floor)),
    Function("ceil", 1, 1, "number",
             "The number rounded up.", _of_number(_ceil)),
    Function("clamp", 3, 3, "number, lowest, highest",
             "The number, kept between two bounds. A missing bound sets no limit.", _clamp),
    Function("sqrt", 1, 1, "number",
             "The square root.", _of_number(_sqrt)),
    Function("log", 1, 2, "number, base",
             "The logarithm: natural, unless a base is given.", _log),
    Function("includes", 2, 2, "listOrText, item",
             "Whether a list has exactly this item, or a text has this part.", _includes),
    Function("lower", 1, 1, "text",
             "The text in small letters.", _of_text(str.lower)),
    Function("upper", 1, 1, "text",
             "The text in capitals.", _of_text(str.upper)),
    *LIST_FUNCTIONS.values(),
)}
# fmt: on
