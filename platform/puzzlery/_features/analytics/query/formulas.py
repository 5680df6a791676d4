"""A query's expressions, parsed. A measure's outermost call is its aggregate."""

import re
from dataclasses import dataclass
from typing import NoReturn

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._base.files.spelling import suggest
from puzzlery._features.analytics.query.compiler import deed_name, fits
from puzzlery_expr import _tree as tree
from puzzlery_expr._functions import LIST_FUNCTIONS
from puzzlery_expr._parser import parse

# Each with how it is written.
AGGREGATES = {
    "count": "count()",
    "players": "players()",
    "distinct": "distinct(puzzle)",
    "sum": "sum(points)",
    "avg": "avg(points)",
    "min": "min(time)",
    "max": "max(points)",
    "median": "median(time)",
    "percentile": "percentile(time, 0.9)",
}
_ARGUMENTS = {"count": (0, 1), "players": (0,), "percentile": (2,)}
_CALL = re.compile(r"\s*(\w+)\s*\(")
_BRACKETS_AND_TEXTS = re.compile(r"""[()]|(["'`])(?:\\.|(?!\1).)*+\1""", re.DOTALL)


@dataclass(frozen=True)
class Formula:
    # Its place in the request, such as `groupBy.day`.
    field: str
    source: str
    # None for `count()` and `players()`.
    node: tree.Node | None
    aggregate: str = ""
    fraction: float = 0.5

    @property
    def deeds(self) -> set[str]:
        nodes = tree.walk(self.node) if self.node else ()
        return {name for node in nodes if (name := deed_name(node))}

    @property
    def in_place(self) -> str:
        """The node's text, at the line and column that it has in the source."""
        start, end = self.node.span if self.node else (0, 0)
        return _blank(self.source[:start]) + self.source[start:end]

    def located(self, message: str, line: int, column: int) -> str:
        place = f"line {line}, column {column}" if line > 1 else f"column {column}"
        return f"{self.field}, {place}: {message}"

    def refuse(self, message: str, offset: int = 0) -> NoReturn:
        lines = self.source[:offset].split("\n")
        raise InvalidError(self.located(message, len(lines), len(lines[-1]) + 1), field=self.field)


def read_expression(field: str, source: str) -> Formula:
    written = Formula(field, source, None)
    if not source.strip():
        written.refuse("This expression is empty. Write one, or remove it.")
    return Formula(field, source, _parsed(written, source))


def read_measure(field: str, source: str) -> Formula:
    written = Formula(field, source, None)
    call = _CALL.match(source)
    if call is None or call[1] not in AGGREGATES:
        advice = suggest(call[1], AGGREGATES) if call else "Write, say, `avg(points)` or `count()`."
        written.refuse(f"A measure's outermost call sums up the plays. {advice}")
    name, closer = call[1], _closer(source, call.end())
    if closer is None:
        written.refuse("This bracket is never closed.", call.end() - 1)
    if source[closer + 1 :].strip():
        message = f"Nothing may follow `{name}(…)`. Do the arithmetic inside it"
        written.refuse(f"{message}, as in `avg(time / 60)`.", closer + 1)
    # The arguments are read as a list, in their own columns.
    listed = _parsed(written, f"{_blank(call[0][:-1])}[{source[call.end() : closer]}]")
    if not isinstance(listed, tree.Array) or len(listed.items) not in _ARGUMENTS.get(name, (1,)):
        written.refuse(f"As a measure, `{name}` is written like this: {AGGREGATES[name]}.")
    match listed.items:
        case (node, tree.Literal(_, float(fraction))) if fraction <= 1:
            return Formula(field, source, node, name, fraction)
        case (_, other):
            written.refuse("Give a number from 0 to 1, such as 0.9.", other.span.start)
    return Formula(field, source, next(iter(listed.items), None), name)


def _parsed(written: Formula, source: str) -> tree.Node:
    try:
        root = parse(source)
    except expr.ExpressionError as error:
        message = written.located(error.message, error.line, error.column)
        raise InvalidError(message, field=written.field) from None
    for node in tree.walk(root):
        match node:
            case tree.Member(_, _, tree.Literal(span, str(name))) if not fits(name):
                written.refuse("A name cannot hold a NUL or half a character.", span.start)
            case tree.Call(span, name) if name in LIST_FUNCTIONS:
                message = f"A query cannot use `{name}`: it has no translation to SQL."
                written.refuse(message, span.start)
    return root


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _closer(source: str, start: int) -> int | None:
    depth = 1
    for token in _BRACKETS_AND_TEXTS.finditer(source, start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            return token.start()
    return None
