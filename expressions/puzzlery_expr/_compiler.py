"""A tree to a Python function: straight-line code over a fixed set of helpers."""

import ast
import math
from functools import cache

from . import _tree as tree
from ._formulas import FAST_PATH_ERRORS, Formula, is_formula
from ._functions import FUNCTIONS
from ._limits import MAX_STEPS, PARTS_PER_STEP, SHORT_TEXT
from ._numbers import LARGEST_EXACT_INTEGER
from ._operators import ARITHMETIC, COMPARISONS, SIGNS, member
from ._python import Evaluator, FunctionWriter, code, constant
from ._tree import Node
from ._values import UNDEFINED, as_result, as_text, truthy

_NAMES = {
    **{known.__name__: known for known in (type, bool, int, float, str, list, dict, len)},
    "UNDEFINED": UNDEFINED,
    "as_result": as_result,
    "fmod": math.fmod,
    "truthy": truthy,
}


def compile_tree(root: Node, most_steps: int = MAX_STEPS) -> Evaluator:
    # The rare inputs that make Python's arithmetic raise get a second function, without it.
    # Evaluation is pure, so starting again is safe, and the usual case pays for no checks.
    @cache
    def careful() -> Evaluator:
        return _Compiler(most_steps, native_arithmetic=False).writer_for(root).finish((), None)

    writer = _Compiler(most_steps, native_arithmetic=True).writer_for(root)
    return writer.finish(FAST_PATH_ERRORS, lambda scope: careful()(scope))


def _is_boolean(node: Node) -> bool:
    match node:
        case tree.Binary(_, operator):
            return operator in COMPARISONS
        case tree.Logical(_, _, left, right):
            return _is_boolean(left) and _is_boolean(right)
    return isinstance(node, tree.Unary) and node.operator == "!"


def _size(node: Node) -> int:
    """How many nodes run once. An inner arrow pays for its own body."""
    return 1 if isinstance(node, tree.Arrow) else 1 + sum(map(_size, tree.children(node)))


def _truth(value: ast.expr) -> ast.expr:
    # Python is asked only about plain values, so that no method of an opaque object runs.
    return code(
        "a if type(a) is int or type(a) is bool else a is not UNDEFINED and "
        "(a and a == a if type(a) is float or type(a) is str else truthy(a))",
        a=value,
    )


class _Compiler:
    """Each method writes the statements that a node needs, and returns Python for its value."""

    def __init__(self, most_steps: int, *, native_arithmetic: bool) -> None:
        self._native_arithmetic = native_arithmetic
        self._writer = FunctionWriter(_NAMES, most_steps)
        self._items: dict[str, ast.Name] = {}

    def writer_for(self, root: Node) -> FunctionWriter:
        self._give(root)
        return self._writer

    def _give(self, node: Node) -> None:
        writer = self._writer
        if isinstance(node, tree.Conditional):
            with writer.when(self._condition(node.condition)):
                self._give(node.then)
            self._give(node.otherwise)
        elif isinstance(node, tree.Literal) or _is_boolean(node):
            writer.give(self._value(node))
        elif self._native_arithmetic and is_formula(node):
            writer.give(Formula(writer, self._value).number(node, finish=as_result))
        else:
            result = code(
                "a if type(a) is float or type(a) is int and -n <= a <= n else as_result(a)",
                a=self._held(node),
                n=constant(LARGEST_EXACT_INTEGER),
            )
            writer.give(result)

    def _held(self, node: Node) -> ast.expr:
        """The value in a variable. Python warns of code such as `1.0[0]`, even if it never runs."""
        value = self._value(node)
        return value if isinstance(value, ast.Name) else self._writer.variable(value)

    def _value(self, node: Node) -> ast.expr:
        match node:
            case tree.Literal():
                return constant(node.value)
            case tree.Name():
                return self._writer.read(node.name)
            case tree.Item():
                return self._items[node.name]
            case tree.Call(_, function, (items, tree.Arrow() as arrow)):
                return self._repeated(function, items, arrow)
            case tree.This():
                return code("scope")
            case tree.Member():
                return self._member(node)
            case tree.Logical():
                return self._logical(node)
            case tree.Conditional():
                return self._conditional(node)
            case tree.Array():
                return ast.List([self._value(item) for item in node.items], ast.Load())
            case tree.Object():
                return self._object(node)
            case tree.Statements():
                return self._value(node.statements[-1])
            case _:
                assert not isinstance(node, tree.Arrow)
                return self._operation(node)

    def _repeated(self, function: str, items: Node, arrow: tree.Arrow) -> ast.expr:
        writer, outer = self._writer, self._items
        held, item = self._held(items), writer.new_name()
        self._items = {**outer, arrow.parameter: item}
        with writer.function_of(item) as body:
            writer.give(self._value(arrow.body))
        self._items = outer
        cost = 1 + _size(arrow.body) // PARTS_PER_STEP
        return writer.repeated_call(FUNCTIONS[function].implementation, held, body, cost)

    def _operation(self, node: tree.Unary | tree.Binary | tree.Call) -> ast.expr:
        if isinstance(node, tree.Unary) and node.operator == "!":
            return code("not a", a=self._condition(node.operand))
        if self._native_arithmetic:
            if is_formula(node):
                return Formula(self._writer, self._value).number(node)
            if isinstance(node, tree.Binary) and node.operator in COMPARISONS:
                return Formula(self._writer, self._value).comparison(node)
        operands = [self._writer.hold(self._value(child)) for child in tree.children(node)]
        match node:
            case tree.Call():
                operate = FUNCTIONS[node.function].implementation
            case tree.Unary():
                operate = SIGNS[node.operator]
            case tree.Binary():
                operate = (ARITHMETIC | COMPARISONS)[node.operator]
        general = self._writer.metered_call(operate, *operands)
        match node:
            case tree.Binary(_, "+", _, tree.Literal(_, str(text))) if text.isascii():
                # Short ASCII text can neither pass a limit nor complete a surrogate pair.
                a, short = operands[0], constant(SHORT_TEXT)
                check = code("type(a) is str and len(a) < short and a.isascii()", a=a, short=short)
                return ast.IfExp(check, code("a + b", a=a, b=operands[1]), general)
        return general

    def _condition(self, node: Node) -> ast.expr:
        return self._value(node) if _is_boolean(node) else _truth(self._held(node))

    def _logical(self, node: tree.Logical) -> ast.expr:
        outcome = self._writer.variable(self._value(node.left))
        if node.operator == "??":
            needs_right = code("a is UNDEFINED or a is None", a=outcome)
        else:
            passed = outcome if _is_boolean(node.left) else _truth(outcome)
            needs_right = passed if node.operator == "&&" else code("not a", a=passed)
        with self._writer.when(needs_right):
            self._writer.assign(outcome, self._value(node.right))
        return outcome

    def _conditional(self, node: tree.Conditional) -> ast.expr:
        outcome = self._writer.new_name()
        with self._writer.when(self._condition(node.condition)):
            self._writer.assign(outcome, self._value(node.then))
        with self._writer.otherwise():
            self._writer.assign(outcome, self._value(node.otherwise))
        return outcome

    def _member(self, node: tree.Member) -> ast.expr:
        owner, key = self._held(node.owner), self._writer.hold(self._value(node.key))
        general = self._writer.metered_call(member, owner, key)
        match node.key:
            case tree.Literal(_, "length"):
                check = code("type(a) is list or type(a) is str and a.isascii()", a=owner)
                fast = code("len(a) * 1.0", a=owner)
            case tree.Literal(_, str()):
                check = code("type(a) is dict", a=owner)
                fast = code("a.get(key, UNDEFINED)", a=owner, key=key)
            case tree.Literal(_, float(position)) if position.is_integer():
                index = constant(int(position))
                check = code("type(a) is list and len(a) > index", a=owner, index=index)
                fast = code("a[index]", a=owner, index=index)
            case _:
                return general
        return ast.IfExp(check, fast, general)

    def _object(self, node: tree.Object) -> ast.expr:
        keys = [self._writer.metered_call(as_text, self._value(key)) for key, _ in node.entries]
        return ast.Dict([*keys], [self._value(value) for _, value in node.entries])
