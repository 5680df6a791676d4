"""Recognises slips in an expression whose parts' types are known."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from . import _doubts as doubts
from . import _tree as tree
from . import _type_rules as rules
from ._errors import SourceError
from ._operators import COMPARISONS
from ._printing import to_text
from ._types import Type, present_part
from ._utf16 import well_formed

Path = tuple[str, ...]

_HYPHENATED = re.compile(r"[A-Za-z_$][\w$]*(?:-\w+)+")
_ORDERINGS = frozenset({"<", "<=", ">", ">="})
_OF_A_LIST = frozenset({"filter", "map", "any", "all", "unique", "sort", "join"})
_OF_TEXT = frozenset({"startsWith", "endsWith"})
_BIG = 1e300


@dataclass(frozen=True, slots=True)
class Finding:
    line: int
    column: int
    severity: Literal["error", "warning"]
    message: str
    unknown: Path | None = None
    """The name or field that the scope lacks, if that is the slip."""


def path_of(node: tree.Node) -> Path | None:
    match node:
        case tree.This():
            return ()
        case tree.Name(_, name):
            return (name,)
        case tree.Member(_, owner, tree.Literal(_, str(name))):
            path = path_of(owner)
            return None if path is None else (*path, name)
    return None


class Slips:
    def __init__(self, source: str, types: Mapping[int, Type]) -> None:
        """`types` is filled in by the checker as it goes, by each node's `id`."""
        self._source = source
        self._types = types
        # The end of a hyphenated name, whose later words are not mistakes of their own.
        self._explained_until = 0
        self.findings: list[Finding] = []

    def report_unknown(
        self, node: tree.Name | tree.Member, name: str, owner: Type, fields: list[str]
    ) -> None:
        if node.span.start < self._explained_until:
            return
        place = node if isinstance(node, tree.Name) else node.key
        start = max(place.span.start, self._source.find(name, *place.span))
        path = path_of(node)
        written = _HYPHENATED.match(self._source, start)
        words = written[0].split("-") if written else []
        for count in range(len(words), 1, -1):
            whole = "-".join(words[:count])
            if meant := doubts.same_name(whole, fields):
                self._explained_until = start + len(whole)
                self._add(start, "error", doubts.hyphenated(whole, meant), path)
                return
        if isinstance(node, tree.Name):
            message = doubts.unknown_name(name, fields)
        elif "object" in owner.kinds:
            message = doubts.unknown_field(self._text(node.owner), name, fields)
        else:
            has_length = bool(owner.kinds & {"text", "list"})
            text = self._text(node.owner)
            message, path = (
                doubts.no_fields(text, owner.describe(), name, has_length=has_length),
                None,
            )
        self._add(start, "error", message, path)

    def report_discarded(self, node: tree.Node) -> None:
        self._report(node, doubts.discarded(self._text(node)))

    def check_operation(self, node: tree.Binary, result: Type) -> None:
        left, right = self._types[id(node.left)], self._types[id(node.right)]
        if node.operator in COMPARISONS:
            self._check_comparison(node, result)
        elif node.operator == "+":
            for side, other in (node.left, right), (node.right, left):
                quoted = isinstance(side, tree.Literal) and str(side.value).isdigit()
                if quoted and present_part(other).kinds == {"number"}:
                    self._report(side, doubts.quoted_number(self._text(side)))
        else:
            self.check_numeric(node.left)
            self.check_numeric(node.right)
            if node.operator in "/%" and isinstance(node.right, tree.Literal) and right.high == 0:
                self._report(node.right, doubts.zero_divisor(self._text(node)))

    def _check_comparison(self, node: tree.Binary, result: Type) -> None:
        left, source = node.left, self._text(node)
        bare = not self._text(left).startswith("(")
        ordering = node.operator in _ORDERINGS
        inner = left.operator if bare and isinstance(left, (tree.Binary, tree.Unary)) else None
        chains = inner in COMPARISONS and (ordering or inner not in _ORDERINGS)
        if chains and isinstance(left, tree.Binary):
            self._report(node, doubts.chained(source, self._text(left.right)))
            return
        negates = inner == "!" and self._types[id(node.right)].kinds == {"number"}
        if negates and isinstance(left, tree.Unary) and path_of(left.operand):
            rest = self._source[left.operand.span.start : node.right.span.end]
            self._report(node, doubts.negated_first(source, self._text(left.operand), rest))
            return
        for side, other in (left, node.right), (node.right, left):
            type_ = self._types[id(side)]
            if (
                rules.is_wordy(type_)
                and (path_of(side) or isinstance(side, tree.Item))
                and self._types[id(other)].kinds == {"number"}
            ):
                self._report(side, doubts.not_for_ordering(self._text(side), type_.describe()))
                return
        if result.can_be_true != result.can_be_false:
            subject = node.right if isinstance(left, tree.Literal) else left
            about = _about(self._types[id(subject)])
            self._report(
                node, doubts.foregone(source, result.can_be_true, self._text(subject), about)
            )

    def check_numeric(self, node: tree.Node) -> None:
        type_ = self._types[id(node)]
        if rules.is_wordy(type_):
            is_list = "list" in type_.kinds
            text = self._text(node)
            self._report(node, doubts.not_for_arithmetic(text, type_.describe(), is_list=is_list))

    def check_subject(self, node: tree.Call) -> None:
        """The first argument of a function that works only on a list, or only on text."""
        function, subject = node.function, node.arguments[0]
        type_ = present_part(self._types[id(subject)])
        kinds, text = type_.kinds, self._text(subject)
        if not kinds or subject.span.start < self._explained_until:
            return
        if function in _OF_A_LIST and "list" not in kinds:
            message = doubts.needs_list(function, text, type_.describe(), is_text="text" in kinds)
        elif function in _OF_TEXT and "text" not in kinds:
            message = doubts.needs_text(function, text, type_.describe(), is_list="list" in kinds)
        else:
            return
        self._add(subject.span.start, "error", message, None)

    def check_condition(self, node: tree.Node, *, literals_too: bool = False) -> None:
        type_ = self._types[id(node)]
        is_list = present_part(type_).kinds == {"list"}
        if is_list or (literals_too and isinstance(node, tree.Literal) and not type_.can_be_falsy):
            self._report(node, doubts.always_truthy(self._text(node), is_list=is_list))

    def _text(self, node: tree.Node) -> str:
        return " ".join(self._source[node.span.start : node.span.end].split())

    def _report(self, node: tree.Node, message: str) -> None:
        if node.span.start >= self._explained_until:
            self._add(node.span.start, "warning", message, None)

    def _add(
        self, offset: int, severity: Literal["error", "warning"], message: str, unknown: Path | None
    ) -> None:
        place = SourceError(message, offset).located(self._source)
        self.findings.append(
            Finding(place.line, place.column, severity, well_formed(message), unknown)
        )


def _about(type_: Type) -> str:
    present = present_part(type_)
    if present.kinds != {"number"} or not present.can_be_finite:
        return type_.describe()
    # An open bound is the next double along, which would print with seventeen digits.
    low, high = (
        to_text(float(f"{bound:.12g}") if abs(bound) > 1 / _BIG else 0)
        for bound in (present.low, present.high)
    )
    if present.low == present.high:
        return f"{low} here"
    ends = [f"no less than {low}"] * (present.low > -_BIG)
    ends += [f"no more than {high}"] * (present.high < _BIG)
    return f"{' and '.join(ends)} here" if ends else "a number"
