"""A query's expressions, parsed. A measure is arithmetic on aggregates."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NoReturn

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._base.files.spelling import suggest
from puzzlery._features.analytics.query.compiler import fits
from puzzlery._features.analytics.query.names import deed_name
from puzzlery_expr import _tree as tree
from puzzlery_expr._functions import FUNCTIONS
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
    "stddev": "stddev(time)",
    "median": "median(time)",
    "percentile": "percentile(time, 0.9)",
    "mode": "mode(weekday)",
}
_ARGUMENTS = {"count": (0, 1), "players": (0, 1), "percentile": (2,)}
# What pandas and spreadsheets call them. By spelling alone, `mean` would be taken for `median`.
_OTHER_NAMES = {"mean": "avg", "average": "avg", "std": "stddev", "quantile": "percentile"}
MAX_AGGREGATES = 20
_EACH = re.compile(r"\s*each\s*\(")
_SQL_COUNT = re.compile(r"count\s*\(\s*(\*|distinct\s+[\w$])")
# Not `*+`, which Python 3.11 before 3.11.5 matches wrongly after a group.
_TEXT = r"""(["'`])(?>(?:\\.|(?!\1).)*)\1"""
_CALLS_AND_TEXTS = re.compile(rf"{_TEXT}|(?<![\w$.])(?P<name>\w+)\s*\(", re.DOTALL)
_PUNCTUATION_AND_TEXTS = re.compile(rf"{_TEXT}|[][(){{}},]", re.DOTALL)
_SUMS_UP = "A measure sums up the plays, with a call such as `avg(points)` or `count()`."
_EACH_IS_A_GROUP = (
    "`each` takes one list, and is the whole of its group, as in `each(words)`. Anywhere else, "
    "reach a list's items with `any`, `filter` or `map`."
)


@dataclass(frozen=True)
class Formula:
    # Its place in the request, such as `groupBy.day`.
    field: str
    source: str
    # None for `count()` and `players()`.
    node: tree.Node | None
    # A key of AGGREGATES, or `each` in a group that has a row for each item of a list.
    aggregate: str = ""
    fraction: float = 0.5

    @property
    def nodes(self) -> Iterable[tree.Node]:
        return tree.walk(self.node) if self.node else ()

    @property
    def deeds(self) -> set[str]:
        return {name for node in self.nodes if (name := deed_name(node))}

    @property
    def in_place(self) -> str:
        """The node's text, at the line and column that it has in the source."""
        start, end = self.node.span if self.node else (0, 0)
        return _blank(self.source[:start]) + self.source[start:end]

    def located(self, message: str, line: int, column: int) -> str:
        place = f"line {line}, column {column}" if line > 1 else f"column {column}"
        return f"{self.field}, {place}: {message}"

    def placed(self, message: str, offset: int) -> str:
        lines = self.source[:offset].split("\n")
        return self.located(message, len(lines), len(lines[-1]) + 1)

    def refuse(self, message: str, offset: int = 0) -> NoReturn:
        raise InvalidError(self.placed(message, offset), field=self.field)


@dataclass(frozen=True)
class Measure:
    # In its tree, each aggregate is a name that is a key of `aggregates`.
    arithmetic: Formula
    aggregates: dict[str, Formula]


def read_expression(field: str, source: str) -> Formula:
    written = Formula(field, source, None)
    if not source.strip():
        written.refuse("This expression is empty. Write one, or remove it.")
    return Formula(field, source, _parsed(written, source))


def read_group(field: str, source: str) -> Formula:
    if (call := _EACH.match(source)) is None:
        return read_expression(field, source)
    written = Formula(field, source, None)
    closer, _ = _closer(written, call.end())
    arguments = _arguments(written, call.end(), closer)
    if len(arguments) != 1 or source[closer + 1 :].strip():
        written.refuse(_EACH_IS_A_GROUP)
    return Formula(field, source, arguments[0], "each")


def read_measure(field: str, source: str) -> Measure:
    written = Formula(field, source, None)
    aggregates: dict[str, Formula] = {}
    rest = source
    for call, closer in _aggregate_calls(written):
        if len(aggregates) == MAX_AGGREGATES:
            written.refuse(f"A measure may have {MAX_AGGREGATES} aggregates at most.", call.start())
        # No longer than the shortest aggregate's name, so that everything keeps its column.
        name = f"${len(aggregates)}"
        aggregates[name] = _aggregate(written, call, closer)
        gap = _blank(source[call.start() + len(name) : closer + 1])
        rest = rest[: call.start()] + name + gap + rest[closer + 1 :]
    if not aggregates:
        written.refuse(_SUMS_UP)
    root = _parsed(written, rest)
    for node in tree.walk(root):
        if isinstance(node, tree.Name) and node.name not in aggregates:
            written.refuse(f"`{node.name}` is outside any aggregate. {_SUMS_UP}", node.span.start)
    return Measure(Formula(field, source, root), aggregates)


def _aggregate_calls(written: Formula) -> Iterator[tuple[re.Match[str], int]]:
    """The outermost ones, each with the place of its closing bracket."""
    source, at = written.source, 0
    while call := _CALLS_AND_TEXTS.search(source, at):
        name, at = call["name"], call.end()
        if name in AGGREGATES:
            closer, has_comma = _closer(written, at)
            inside = {each["name"] for each in _CALLS_AND_TEXTS.finditer(source, at, closer)}
            # In `max(count(), 1)`, `max` is the language's own function.
            if not (has_comma and name in FUNCTIONS and inside & AGGREGATES.keys()):
                yield call, closer
                at = closer
        elif name == "each":
            written.refuse(_EACH_IS_A_GROUP, call.start())
        elif name and name not in FUNCTIONS:
            advice = suggest(_OTHER_NAMES.get(name.lower(), name), AGGREGATES)
            written.refuse(f"There is no measure `{name}`. {advice}", call.start())


def _aggregate(written: Formula, call: re.Match[str], closer: int) -> Formula:
    if _SQL_COUNT.match(written.source, call.start()):
        advice = "Write `count()` for every row, or `distinct(x)` for the different values of `x`."
        written.refuse(f"This is SQL. {advice}", call.start())
    name, arguments = call["name"], _arguments(written, call.end(), closer)
    if len(arguments) not in _ARGUMENTS.get(name, (1,)):
        message = f"As a measure, `{name}` is written like this: {AGGREGATES[name]}."
        written.refuse(message, call.start())
    match arguments:
        case (node, tree.Literal(_, float(fraction))) if fraction <= 1:
            return Formula(written.field, written.source, node, name, fraction)
        case (_, other):
            written.refuse("Give a number from 0 to 1, such as 0.9.", other.span.start)
    return Formula(written.field, written.source, next(iter(arguments), None), name)


def _arguments(written: Formula, start: int, end: int) -> tuple[tree.Node, ...]:
    """They are read as a list, in their own columns."""
    source = written.source
    listed = _parsed(written, f"{_blank(source[: start - 1])}[{source[start:end]}]")
    if not isinstance(listed, tree.Array):
        written.refuse("The brackets in this call do not match.", start - 1)
    return listed.items


def _parsed(written: Formula, source: str) -> tree.Node:
    try:
        root = parse(source)
    except expr.ExpressionError as error:
        for call in _CALLS_AND_TEXTS.finditer(source):
            if call["name"] == "each":
                written.refuse(_EACH_IS_A_GROUP, call.start())
            if call["name"] in AGGREGATES.keys() - FUNCTIONS.keys():
                places = "a filter, a group or another aggregate"
                message = f"`{call['name']}` sums up many plays, so it cannot be in {places}."
                written.refuse(message, call.start())
        message = written.located(error.message, error.line, error.column)
        raise InvalidError(message, field=written.field) from None
    for node in tree.walk(root):
        match node:
            case tree.Member(_, _, tree.Literal(span, str(name))) if not fits(name):
                written.refuse("A name cannot hold a NUL or half a character.", span.start)
    return root


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _closer(written: Formula, start: int) -> tuple[int, bool]:
    """Where the call that is open at `start` ends, and whether it has several arguments."""
    depth, others, has_comma = 1, 0, False
    for token in _PUNCTUATION_AND_TEXTS.finditer(written.source, start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        others += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        has_comma = has_comma or (token[0], depth, others) == (",", 1, 0)
        if depth == 0:
            return token.start(), has_comma
    raise InvalidError(
        written.placed("This bracket is never closed.", start - 1), field=written.field
    )
