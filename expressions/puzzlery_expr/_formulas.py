"""Arithmetic and comparisons, which run as Python's own when every input is a number.

A formula such as `a * 2 + b > c` is written twice, behind one check of its inputs' types: in
Python's operators, and in calls to `_operators`, which hold the meaning for all other values.
"""

import ast
from collections.abc import Callable
from typing import LiteralString, NamedTuple

from . import _tree as tree
from ._functions import FUNCTIONS
from ._numbers import LARGEST_EXACT_INTEGER
from ._operators import ARITHMETIC, COMPARISONS, SIGNS
from ._python import FunctionWriter, code, constant, either
from ._tree import Node

# Python raises these where JavaScript answers: a zero divisor, the remainder of an infinity,
# and an int too large for a double.
FAST_PATH_ERRORS = (ZeroDivisionError, ValueError, OverflowError)

_NATIVE: dict[str, LiteralString] = {
    "+": "a + b",
    "-": "a - b",
    "*": "a * b",
    "/": "a / b",
    "%": "fmod(a, b)",
    "<": "a < b",
    "<=": "a <= b",
    ">": "a > b",
    ">=": "a >= b",
    "==": "a == b",
    "!=": "a != b",
    "===": "a == b",
    "!==": "a != b",
}
# `first` and `second` set x and y. NaN fails both comparisons, and the sum is then NaN.
_NATIVE_EXTREMES: dict[str, LiteralString] = {
    "min": "x if first <= second else y if y < x else x + y",
    "max": "x if first >= second else y if y > x else x + y",
}


class _Term(NamedTuple):
    fast: ast.expr
    general: ast.expr
    may_be_int: bool = False

    def as_float(self) -> ast.expr:
        return code("a * 1.0", a=self.fast) if self.may_be_int else self.fast


def is_formula(node: Node) -> bool:
    """Whether the node is arithmetic that gives a number when its inputs are numbers."""
    match node:
        case tree.Binary(_, operator, left, right):
            return operator in ARITHMETIC and not (
                _is_never_number(left) or _is_never_number(right)
            )
        case tree.Unary(_, operator, operand):
            return operator in SIGNS and not _is_never_number(operand)
        case tree.Call(_, "min" | "max", (left, right)):
            return not (_is_never_number(left) or _is_never_number(right))
    return False


def _is_never_number(node: Node) -> bool:
    """Only a saving: a wrong answer costs speed and changes no result."""
    match node:
        case tree.Literal(_, value):
            return not isinstance(value, float)
        case tree.Binary(_, "+", left, right):
            return _is_never_number(left) or _is_never_number(right)
    return False


class Formula:
    """Writes one formula. `value` compiles its inputs: the parts that are not arithmetic."""

    def __init__(self, writer: FunctionWriter, value: Callable[[Node], ast.expr]) -> None:
        self._writer = writer
        self._value = value
        self._checks: dict[ast.expr, ast.expr] = {}

    def number(self, node: Node, finish: Callable[..., object] | None = None) -> ast.expr:
        """`finish` is applied to the outcome unless that is known to be a float."""
        term = self._term(node)
        general = self._writer.call(finish, term.general) if finish else term.general
        return self._either(term.fast, general)

    def comparison(self, node: tree.Binary) -> ast.expr:
        left, right = self._term(node.left), self._term(node.right)
        general = self._writer.metered_call(COMPARISONS[node.operator], left.general, right.general)
        if _is_never_number(node.left) or _is_never_number(node.right):
            return self._text_equality(node, left.general, general)
        match node.right:
            case tree.Literal(_, float(bound)) if bound < LARGEST_EXACT_INTEGER:
                # Rounding an int cannot carry it across so small a bound, so it is not needed.
                a, b = left.fast, constant(int(bound) if bound.is_integer() else bound)
            case _:
                a, b = left.as_float(), right.as_float()
        return self._either(code(_NATIVE[node.operator], a=a, b=b), general)

    def _text_equality(self, node: tree.Binary, left: ast.expr, general: ast.expr) -> ast.expr:
        match node:
            case tree.Binary(_, "==" | "!=" | "===" | "!==", _, tree.Literal(_, str(text))):
                if isinstance(left, ast.Name):
                    fast = code(_NATIVE[node.operator], a=left, b=constant(text))
                    return ast.IfExp(code("type(a) is str", a=left), fast, general)
        return general

    def _either(self, fast: ast.expr, general: ast.expr) -> ast.expr:
        return either(list(self._checks.values()), fast, general)

    def _term(self, node: Node) -> _Term:
        if not is_formula(node):
            return self._input(node)
        terms = [self._term(child) for child in tree.children(node)]
        generals = [term.general for term in terms]
        if isinstance(node, tree.Unary):
            fast = terms[0].as_float()
            fast = code("-a", a=fast) if node.operator == "-" else fast
            return _Term(fast, self._writer.metered_call(SIGNS[node.operator], *generals))
        left, right = terms
        if isinstance(node, tree.Call):
            fast = self._extreme(node.function, left.as_float(), right.as_float())
            implementation = FUNCTIONS[node.function].implementation
            return _Term(fast, self._writer.metered_call(implementation, *generals))
        assert isinstance(node, tree.Binary)
        # One float is enough: Python then rounds the other side to a double itself.
        a = left.as_float() if right.may_be_int else left.fast
        fast = code(_NATIVE[node.operator], a=a, b=right.fast)
        if node.operator in "/%" and right.may_be_int:
            # A divisor that is an input is often zero, and an exception costs more than a check.
            self._checks[right.fast] = code(
                "(type(b) is int or type(b) is float) and b", b=right.fast
            )
        return _Term(fast, self._writer.metered_call(ARITHMETIC[node.operator], *generals))

    def _extreme(self, function: str, a: ast.expr, b: ast.expr) -> ast.expr:
        x, y = self._writer.new_name(), self._writer.new_name()
        first = ast.NamedExpr(ast.Name(x.id, ast.Store()), a)
        second = ast.NamedExpr(ast.Name(y.id, ast.Store()), b)
        return code(_NATIVE_EXTREMES[function], x=x, y=y, first=first, second=second)

    def _input(self, node: Node) -> _Term:
        value = self._writer.hold(self._value(node))
        if isinstance(value, ast.Constant) and isinstance(value.value, float):
            return _Term(value, value)
        self._checks.setdefault(value, code("type(a) is int or type(a) is float", a=value))
        return _Term(value, value, may_be_int=True)
