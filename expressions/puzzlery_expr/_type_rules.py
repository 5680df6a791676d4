"""What each operator and function does to types. A result may be too wide, never too narrow."""

import math
from collections.abc import Iterable, Sequence
from itertools import product

from . import _operators
from ._errors import ExpressionError
from ._functions import FUNCTIONS
from ._types import (
    ANY_NUMBER,
    FALSE,
    MISSING,
    NAN,
    NULL,
    TRUE,
    AnyText,
    Between,
    Case,
    Exactly,
    ListOf,
    ObjectOf,
    Type,
    case_of,
    cases,
    constant,
    kind_of,
    union,
)
from ._values import as_number, as_text

_OPERATORS = {**_operators.ARITHMETIC, **_operators.COMPARISONS}
_EITHER = (TRUE, FALSE)
_ABSENT = (NULL, MISSING)
_OF_SEVERAL = frozenset({"min", "max", "sum", "avg"})
_NEVER_NEGATIVE = frozenset({"abs", "sqrt"})


def binary(operator: str, left: Type, right: Type) -> Type:
    pairs = product(cases(left), cases(right))
    return union(case for pair in pairs for case in _binary(operator, *pair))


def sign(operator: str, operand: Type) -> Type:
    zeroed = (Between(0.0, 0.0) if case == MISSING else case for case in cases(operand))
    numbers = [number for case in zeroed for number in _as_numbers(case)]
    if operator == "+":
        return union(numbers)
    return union(Between(-n.high, -n.low) if isinstance(n, Between) else n for n in numbers)


def member(owner: Type, key: Type) -> Type:
    name = constant_text(key)
    return union(case for each in cases(owner) for case in _member(each, name))


def call(function: str, arguments: Sequence[Type]) -> Type:
    known = [only_value(argument) for argument in arguments]
    if all(known):
        try:
            value = FUNCTIONS[function].implementation(*(each[0] for each in known if each))
            return union([case_of(value)])
        except ExpressionError:
            return Type.any()
    if function == "includes":
        return Type.boolean()
    if function == "count":
        return Type.number(0)
    if function not in _OF_SEVERAL and arguments[0].kinds <= {"null", "undefined"}:
        return Type.missing()
    gaps = [bool(each.kinds & {"null", "undefined", "list"}) for each in arguments]
    missing = [MISSING] if (all(gaps) if function in _OF_SEVERAL else any(gaps)) else []
    if function in ("lower", "upper"):
        return union([AnyText(), *missing])
    return union(
        [Between(0.0 if function in _NEVER_NEGATIVE else -math.inf, math.inf), NAN, *missing]
    )


def item_of(items: Type) -> Type:
    """What an arrow's parameter may be. It is anything if there can be no item."""
    lists = (case for case in cases(items) if isinstance(case, ListOf))
    item = union(each for case in lists for each in cases(case.item or Type.any()))
    return item if cases(item) else Type.any()


def list_call(function: str, arguments: Sequence[Type]) -> Type:
    """For one of `LIST_FUNCTIONS`. An arrow's type is that of its body."""
    if function in ("any", "all", "startsWith", "endsWith"):
        return Type.boolean()
    made: Case = AnyText()
    if function == "letters":
        made = ListOf(Type.text())
    elif function != "join":
        made = ListOf(arguments[1] if function == "map" else item_of(arguments[0]))

    def result(subject: Case) -> Case:
        if subject in _ABSENT:
            return MISSING
        if isinstance(subject, ListOf) or function == "letters":
            return made
        return AnyText() if function == "reverse" else MISSING

    lacks_separator = function == "join" and cases(arguments[-1]) & set(_ABSENT)
    return union([*map(result, cases(arguments[0])), *([MISSING] if lacks_separator else [])])


def satisfying(type_: Type, operator: str, bound: float) -> Type:
    """The values of a type for which `value <operator> bound` is true."""
    above, below = math.nextafter(bound, math.inf), math.nextafter(bound, -math.inf)
    low = {">": above, ">=": bound, "==": bound, "===": bound}.get(operator, -math.inf)
    high = {"<": below, "<=": bound, "==": bound, "===": bound}.get(operator, math.inf)
    return union(
        Between(max(case.low, low), min(case.high, high)) if isinstance(case, Between) else case
        for case in cases(type_)
        if TRUE in _binary(operator, case, Between(bound, bound))
    )


def only_value(type_: Type) -> tuple[object] | None:
    return constant(next(iter(cases(type_)))) if len(cases(type_)) == 1 else None


def constant_text(type_: Type) -> str | None:
    only = only_value(type_)
    return as_text(only[0]) if only else None


def _binary(operator: str, left: Case, right: Case) -> Iterable[Case]:
    first, second = constant(left), constant(right)
    # A range does not know which zero it holds, and dividing tells them apart.
    if first and second and operator != "/":
        try:
            return [case_of(_OPERATORS[operator](first[0], second[0]))]
        except ExpressionError:
            return [AnyText()]
    if operator in _operators.COMPARISONS:
        return _compare(operator, left, right)
    if left in _ABSENT or right in _ABSENT:
        return [right if left in _ABSENT else left] if operator == "+" else [MISSING]
    if operator == "+" and not {kind_of(left), kind_of(right)} <= {"number", "boolean"}:
        return [AnyText()]
    pairs = product(_as_numbers(left), _as_numbers(right))
    return [case for pair in pairs for case in _arithmetic(operator, *pair)]


def _as_numbers(case: Case) -> Sequence[Case]:
    if isinstance(case, Between):
        return [case]
    if only := constant(case):
        return [case_of(as_number(only[0]))]
    return [NAN] if isinstance(case, ObjectOf) else ANY_NUMBER


def _arithmetic(operator: str, left: Case, right: Case) -> Sequence[Case]:
    if not (isinstance(left, Between) and isinstance(right, Between)):
        return [NAN]
    if operator in "/%" and right.low == right.high == 0:
        return [NAN] if operator == "%" else [NAN, case_of(math.inf), case_of(-math.inf)]
    if operator == "%" or (operator == "/" and right.low <= 0 <= right.high):
        return ANY_NUMBER
    ends = product((left.low, left.high), (right.low, right.high))
    corners = [as_number(_OPERATORS[operator](*pair)) for pair in ends]
    if any(map(math.isnan, corners)):
        return ANY_NUMBER
    infinite = any(map(math.isinf, (left.low, left.high, right.low, right.high)))
    return [Between(min(corners), max(corners)), *([NAN] if infinite else [])]


def _compare(operator: str, left: Case, right: Case) -> Iterable[Case]:
    if operator.startswith("!"):
        equal = _compare("=" + operator[1:], left, right)
        return [TRUE if case == FALSE else FALSE for case in equal]
    kinds = {kind_of(left), kind_of(right)}
    if operator == "===" and len(kinds) > 1:
        return [FALSE]
    if operator.startswith("=") and (left in _ABSENT or right in _ABSENT):
        return [FALSE]  # Had both been absent, both would have been constants.
    if kinds <= {"text", "list", "object"}:
        return _EITHER
    pairs = product(_as_numbers(left), _as_numbers(right))
    return [case for pair in pairs for case in _compare_numbers(operator, *pair)]


def _compare_numbers(operator: str, left: Case, right: Case) -> Sequence[Case]:
    if not (isinstance(left, Between) and isinstance(right, Between)):
        return [FALSE]
    if operator.startswith("="):
        if left.high < right.low or right.high < left.low:
            return [FALSE]
        return [TRUE] if left.low == left.high == right.low == right.high else _EITHER
    ends = (left.low, right.high), (left.high, right.low)
    return [case_of(_OPERATORS[operator](*pair)) for pair in ends]


def _member(owner: Case, name: str | None) -> Iterable[Case]:
    if isinstance(owner, ObjectOf):
        if owner.fields is None or name is None:
            return cases(Type.any())
        return cases(owner.fields.get(name) or owner.others or Type.missing())
    if kind_of(owner) not in ("text", "list"):
        return [MISSING]
    length = Between(0.0, math.inf)
    if name == "length":
        return [length]
    if name is not None and not name.isdigit():
        return [MISSING]
    items = cases(owner.item or Type.any()) if isinstance(owner, ListOf) else [AnyText()]
    return [*items, MISSING, *([length] if name is None else [])]


def is_wordy(type_: Type) -> bool:
    """Whether it is only ever text, a list or an object, apart from being missing."""
    present = cases(type_) - set(_ABSENT)
    numeric = (isinstance(c, Exactly) and not math.isnan(as_number(c.value)) for c in present)
    return bool(present) and not any(numeric) and not type_.kinds & {"number", "boolean"}
