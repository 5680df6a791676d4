"""Builds one Python function as a syntax tree.

The only Python source that is ever parsed is the compiler's own templates. Users' text, names
included, enters the tree only as constants.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, LiteralString, TypeAlias

from ._limits import SHORT_TEXT
from ._values import UNDEFINED
from ._work import FREE_TYPES, Meter

Evaluator: TypeAlias = Callable[[Mapping[str, Any]], Any]

_FUNCTION = """
def evaluate(scope):
    meter = None
    try:
        pass
    except retry_on:
        return retry(scope)
"""
_INNER_FUNCTION = "def body(meter, item): pass"


def code(template: LiteralString, **parts: ast.expr) -> ast.expr:
    """The template, with each name that is a keyword here replaced by that part."""

    def fill(node: Any) -> Any:
        if isinstance(node, ast.Name):
            return parts.get(node.id, node)
        if isinstance(node, list):
            return [fill(item) for item in node]
        if isinstance(node, ast.AST) and node._fields:
            return type(node)(**{name: fill(part) for name, part in ast.iter_fields(node)})
        return node

    filled: ast.expr = fill(_parsed(template))
    return filled


@cache
def _parsed(template: str) -> ast.expr:
    return ast.parse(template, mode="eval").body


def constant(value: Any) -> ast.expr:
    return code("UNDEFINED") if value is UNDEFINED else ast.Constant(value)


def either(checks: list[ast.expr], fast: ast.expr, general: ast.expr) -> ast.expr:
    """`fast` if every check passes, and otherwise `general`."""
    if not checks:
        return fast
    return ast.IfExp(ast.BoolOp(ast.And(), checks) if checks[1:] else checks[0], fast, general)


class FunctionWriter:
    """Collects the statements of `evaluate(scope)`, which sees nothing but the given names."""

    def __init__(self, names: Mapping[str, object], most_steps: int) -> None:
        self._globals: dict[str, Any] = {"__builtins__": {}, **names}
        self._globals.update(Meter=partial(Meter, most_steps), FREE_TYPES=FREE_TYPES)
        self._block: list[ast.stmt] = []
        self._reads: dict[str, ast.expr] = {}
        self._variables = 0

    def call(self, helper: Callable[..., object], *arguments: ast.expr) -> ast.expr:
        """A call whose work is not counted: it must be quick, or run once in an evaluation."""
        return ast.Call(self._name_for(helper), list(arguments), [])

    def metered_call(self, helper: Callable[..., object], *arguments: ast.expr) -> ast.expr:
        """A call that counts towards the work limit. Small values in variables skip the meter."""
        apply = code("(meter := meter or Meter()).apply")
        metered = ast.Call(apply, [self._name_for(helper), *arguments], [])
        unknown = dict.fromkeys(part for part in arguments if not isinstance(part, ast.Constant))
        if not all(isinstance(part, ast.Name) for part in unknown):
            return metered
        short = constant(SHORT_TEXT)
        checks = [
            code("len(a) < short if type(a) is str else type(a) in FREE_TYPES", a=part, short=short)
            for part in unknown
        ]
        return either(checks, self.call(helper, *arguments), metered)

    def repeated_call(
        self, helper: Callable[..., object], items: ast.expr, body: ast.expr, cost: int
    ) -> ast.expr:
        """A call that runs `body`, made by `function_of`, for each item at `cost` steps."""
        repeat = code("(meter := meter or Meter()).repeat")
        return ast.Call(repeat, [self._name_for(helper), items, body, constant(cost)], [])

    @contextmanager
    def function_of(self, parameter: ast.Name) -> Iterator[ast.Name]:
        """Writes an inner function. A loop would be quicker, but Python nests only twenty."""
        name = self.new_name()
        definition: Any = ast.parse(_INNER_FUNCTION).body[0]
        definition.name, definition.args.args[1].arg, definition.body = name.id, parameter.id, []
        self._block.append(definition)
        with self._inside(definition.body):
            yield name

    def _name_for(self, helper: Callable[..., object]) -> ast.expr:
        name = f"helper{len(self._globals)}"
        self._globals[name] = helper
        return ast.Name(name, ast.Load())

    def new_name(self) -> ast.Name:
        self._variables += 1
        return ast.Name(f"v{self._variables}", ast.Load())

    def variable(self, value: ast.expr) -> ast.Name:
        variable = self.new_name()
        self.assign(variable, value)
        return variable

    def assign(self, variable: ast.Name, value: ast.expr) -> None:
        self._block.append(ast.Assign([ast.Name(variable.id, ast.Store())], value))

    def hold(self, value: ast.expr) -> ast.expr:
        """The value in a form that can be used many times and is worked out once."""
        return value if isinstance(value, ast.Name | ast.Constant) else self.variable(value)

    def read(self, name: str) -> ast.expr:
        """A name from the scope, looked up once on any path through the function."""
        if name not in self._reads:
            lookup = code("scope.get(name, UNDEFINED)", name=constant(name))
            self._reads[name] = self.variable(lookup)
        return self._reads[name]

    def give(self, value: ast.expr) -> None:
        self._block.append(ast.Return(value))

    @contextmanager
    def when(self, condition: ast.expr) -> Iterator[None]:
        branch = ast.If(condition, [], [])
        self._block.append(branch)
        with self._inside(branch.body):
            yield

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        """The other branch of the `when` that has just ended."""
        branch = self._block[-1]
        assert isinstance(branch, ast.If)
        with self._inside(branch.orelse):
            yield

    @contextmanager
    def _inside(self, block: list[ast.stmt]) -> Iterator[None]:
        outer = self._block, self._reads
        self._block, self._reads = block, dict(self._reads)
        yield
        self._block, self._reads = outer

    def finish(self, retry_on: tuple[type[Exception], ...], retry: Evaluator | None) -> Evaluator:
        """The function. If it raises one of `retry_on`, it gives `retry(scope)` instead."""
        module: Any = ast.parse(_FUNCTION)
        module.body[0].body[-1].body = self._block
        self._globals.update(retry_on=retry_on, retry=retry)
        exec(compile(ast.fix_missing_locations(module), "<expression>", "exec"), self._globals)
        evaluate: Evaluator = self._globals.pop("evaluate")
        return evaluate
