"""One augmentation's filter and value against one scope."""

import math
from collections.abc import Mapping
from typing import Any

import puzzlery_expr as expr
from puzzlery._base.numbers import is_finite, is_number, tidy
from puzzlery._base.wire.common import Number
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import Measure
from puzzlery._rules.evaluation.deeds import text_name

Scope = Mapping[str, Any]


class SkipError(Exception):
    """Why an augmentation does nothing for a play.

    Skips are counted by their reason, so a reason never holds one of the play's values.
    """


def value_of(formula: Measure, scope: Scope, deeds: Scope) -> Number:
    """`deeds` is where a `deedID` is looked up, since not every scope has bare deeds."""
    if formula.filter_exp and not passes(run("filterExp", formula.filter_exp, scope)):
        raise SkipError(f"the filter `{formula.filter_exp}` did not pass")
    if formula.value_exp:
        return number(run("valueExp", formula.value_exp, scope), f"valueExp `{formula.value_exp}`")
    value = deeds.get(scope_name(formula.deed_id or ""))
    if value is None:
        raise SkipError(f"the play has no deed `{formula.deed_id}`")
    return tidy(value) if is_finite(value) else number(value, f"the deed `{formula.deed_id}`")


def text_of(formula: Measure, deeds: Scope) -> str | None:
    """What `%TD` shows: the text of the `deedID`, or of a `valueExp` that is just a deed's name."""
    name = scope_name(formula.deed_id) if formula.deed_id else (formula.value_exp or "").strip()
    text = deeds.get(text_name(name))
    return text if isinstance(text, str) else None


def run(field: str, source: str, scope: Scope) -> Any:
    try:
        return expr.compile(source).evaluate(scope)
    except expr.ExpressionError as error:
        raise SkipError(f"{field} `{source}` failed: {error.message}") from None


def passes(result: object) -> bool:
    return result is True or (is_number(result) and result > 0)


def is_true(result: object) -> bool:
    """As in JavaScript, where an empty list is true and NaN is not."""
    return isinstance(result, list | dict) or bool(result and result == result)


def number(value: object, source: str) -> Number:
    if is_finite(value):
        return tidy(value)
    raise SkipError(f"{source} is {_described(value)}, not a finite number")


def _described(value: object) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return "true or false"
        case float() if math.isnan(value):
            return "NaN"
        case int() | float():
            return "infinite"
        case str():
            return "text"
        case list():
            return "a list"
        case dict():
            return "an object"
        case _:
            return "undefined"
