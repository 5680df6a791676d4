"""The language's operators as SQL. `puzzlery_expr` has what each must mean."""

from dataclasses import replace

from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.values import INFINITY, NAN, Value, any_of, choose


def unary(operator: str, operand: Value) -> Value:
    if operator == "!":
        return Value.boolean(f"not {operand.is_truthy()}")
    sql = f"{operator}coalesce({operand.as_number()}, 0)"
    return Value.number(f"({sql})", wild=operand.may_be_nan, certain=True)


def logical(statement: Statement, operator: str, left: Value, right: Value) -> Value:
    if operator != "??" and all(_is_plain_boolean(side) for side in (left, right)):
        word = "and" if operator == "&&" else "or"
        return Value.boolean(f"({left.parts['boolean']}) {word} ({right.parts['boolean']})")
    left = left.kept(statement)
    if operator == "&&":
        return choose(statement, left.is_truthy(), right, left)
    keeps_left = left.is_truthy() if operator == "||" else left.is_present()
    return choose(statement, keeps_left, replace(left, nullable=False, certain=True), right)


def binary(statement: Statement, operator: str, left: Value, right: Value) -> Value:
    if operator == "+":
        return _add(statement, left, right)
    if operator in ("-", "*", "/", "%"):
        return _arithmetic(statement, operator, left, right)
    if operator in ("<", "<=", ">", ">="):
        return Value.boolean(_compare(statement, operator, left, right))
    is_equal = (strictly_equal if len(operator) == 3 else _loosely_equal)(statement, left, right)
    return Value.boolean(f"({is_equal}) is not true" if operator[0] == "!" else is_equal)


def divide(statement: Statement, dividend: str, divisor: str) -> str:
    dividend, divisor = statement.keep(dividend), statement.keep(divisor)
    # atan2 tells -0 from 0.
    endless = f"{dividend} * sign(atan2({divisor}, -1)) * {INFINITY}"
    return f"case when {divisor} = 0 then {endless} else {dividend} / {divisor} end"


def strictly_equal(statement: Statement, left: Value, right: Value) -> str:
    if not (left.certain or right.certain):
        left, right = left.kept(statement), right.kept(statement)
    tests = [
        f"{_tame(sql, wild=left.wild and kind == 'number')} = ({right.parts[kind]})"
        for kind, sql in left.parts.items()
        if kind in right.parts
    ]
    return any_of([*tests, *_both_missing(left, right)])


def _is_plain_boolean(value: Value) -> bool:
    return value.certain and value.parts.keys() == {"boolean"}


def _tame(number: str, *, wild: bool) -> str:
    """NaN as null, so that every comparison with it fails."""
    return f"nullif({number}, {NAN})" if wild else f"({number})"


def _both_missing(left: Value, right: Value) -> list[str]:
    if left.certain or right.certain:
        return []
    return [f"not {left.is_present()} and not {right.is_present()}"]


def _add(statement: Statement, left: Value, right: Value) -> Value:
    """With a side missing, it gives the other side."""
    kinds = left.parts.keys() | right.parts.keys()
    wild, certain = left.wild or right.wild, left.certain or right.certain
    if kinds == {"number"} and left.certain and right.certain:
        return Value.number(f"{left.as_number()} + {right.as_number()}", wild=wild, certain=True)
    left, right = left.kept(statement), right.kept(statement)
    summands = left.without("text"), right.without("text")
    numbers = [each.as_number() for each in summands]
    if kinds == {"number"}:
        sql = "coalesce({0} + {1}, {0}, {1})".format(*numbers)
        return Value({"number": sql}, wild, right.nullable and not certain, certain)
    both = Value.number(" + ".join(numbers), wild=wild)
    if "text" in kinds:
        joined = Value({"text": f"{left.as_text()} || {right.as_text()}"})
        has_numbers = all(each.parts for each in summands)
        is_sum = " and ".join(each.is_present() for each in summands)
        both = choose(statement, is_sum, both, joined) if has_numbers else joined
    either = choose(statement, left.is_present(), replace(left, nullable=False), right)
    added = choose(statement, f"{left.is_present()} and {right.is_present()}", both, either)
    return replace(added, certain=certain)


def _arithmetic(statement: Statement, operator: str, left: Value, right: Value) -> Value:
    first, second = left.as_number(), right.as_number()
    certain = left.certain and right.certain
    if operator == "/":
        return Value.number(divide(statement, first, second), wild=True, certain=certain)
    if operator == "%":
        return Value.number(f"expr.remainder({first}, {second})", wild=True, certain=certain)
    wild = left.may_be_nan or right.may_be_nan
    return Value.number(f"{first} {operator} {second}", wild=wild, certain=certain)


def _compare(statement: Statement, operator: str, left: Value, right: Value) -> str:
    """Two texts compare as text, and anything else as numbers."""
    texts = None
    if "text" in left.parts and "text" in right.parts:
        left, right = left.kept(statement), right.kept(statement)
        form = "({})" if operator == "=" else 'expr.in_order({}) collate "C"'
        texts = f" {operator} ".join(form.format(side.parts["text"]) for side in (left, right))
        if len(left.parts) == len(right.parts) == 1:
            return texts
    first, second = (_tame(side.as_number(), wild=side.may_be_nan) for side in (left, right))
    numbers = f"{first} {operator} {second}"
    return f"coalesce({texts}, {numbers})" if texts else numbers


def _loosely_equal(statement: Statement, left: Value, right: Value) -> str:
    if not (left.certain or right.certain):
        left, right = left.kept(statement), right.kept(statement)
    return any_of([_compare(statement, "=", left, right), *_both_missing(left, right)])
