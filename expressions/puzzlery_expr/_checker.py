"""Infers an expression's type from its scope's, and reports the slips that it meets."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from . import _tree as tree
from . import _type_rules as rules
from ._errors import ExpressionError
from ._functions import LIST_FUNCTIONS
from ._operators import COMPARISONS
from ._slips import Finding, Path, Slips, path_of
from ._types import (
    FALSE,
    TRUE,
    ObjectOf,
    Type,
    case_of,
    cases,
    falsy_part,
    present_part,
    truthy_part,
    union,
)
from ._values import is_number

# What earlier conditions have shown about some names.
_Known = Mapping[Path, Type]

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_TAKES_TEXT = frozenset({"count", "includes", "lower", "upper"})
_TAKES_LISTS = frozenset({"min", "max", "sum", "avg"})


@dataclass(frozen=True, slots=True)
class Checked:
    type: Type
    findings: tuple[Finding, ...]
    reads: frozenset[Path]
    """The names that it uses, each with its fields, as `("deeds", "points")`.

    A name that is indexed by a computed key, as in `deeds[key]`, is used whole: `("deeds",)`.
    """
    reads_everything: bool = False
    """Whether it uses the whole scope, as `this[key]` does."""


def check(source: str, scope: Type) -> Checked:
    """Errors are what cannot work, and doubts are warnings. This never raises."""
    from ._parser import parse  # On first use, as in `compile`.

    try:
        root = parse(source)
    except ExpressionError as error:
        finding = Finding(error.line, error.column, "error", error.message)
        return Checked(Type.any(), (finding,), frozenset())
    checker = _Checker(source, scope)
    result = checker.type_of(root, {})
    findings = sorted(set(checker.findings), key=lambda f: (f.line, f.column, f.message))
    reads = frozenset(_paths_in(root))
    return Checked(result, tuple(findings), reads - {()}, () in reads)


def paths_read(source: str) -> frozenset[Path]:
    """`Checked.reads`, without the work of checking. The empty path is the whole scope."""
    from ._parser import parse

    try:
        return frozenset(_paths_in(parse(source)))
    except ExpressionError:
        return frozenset()


def _paths_in(node: tree.Node) -> Iterator[Path]:
    if (path := path_of(node)) is not None:
        yield path
    else:
        for child in tree.children(node):
            yield from _paths_in(child)


class _Checker:
    def __init__(self, source: str, scope: Type) -> None:
        self._scope = scope
        self._types: dict[int, Type] = {}
        self._items: Mapping[str, Type] = {}
        self._slips = Slips(source, self._types)
        self.findings = self._slips.findings

    def type_of(self, node: tree.Node, known: _Known) -> Type:
        result = self._infer(node, known)
        if path := path_of(node):
            result = known.get(path, result)
        self._types[id(node)] = result
        return result

    def _infer(self, node: tree.Node, known: _Known) -> Type:
        if isinstance(node, tree.Logical):
            return self._logical(node, known)
        if isinstance(node, tree.Conditional):
            return self._conditional(node, known)
        if isinstance(node, tree.Call) and node.function in LIST_FUNCTIONS:
            return self._list_call(node, known)
        parts = [self.type_of(child, known) for child in tree.children(node)]
        match node:
            case tree.Literal(_, value):
                return union([case_of(value)])
            case tree.Item() | tree.This():
                return self._items[node.name] if isinstance(node, tree.Item) else self._scope
            case tree.Name() | tree.Member():
                return self._look_up(node, parts)
            case tree.Unary():
                return self._unary(node, *parts)
            case tree.Binary():
                return self._binary(node, *parts)
            case tree.Call():
                return self._call(node, parts)
            case tree.Statements(_, statements):
                for statement in statements[:-1]:
                    self._slips.report_discarded(statement)
                return parts[-1]
        return _collection(node, parts)

    def _look_up(self, node: tree.Name | tree.Member, parts: list[Type]) -> Type:
        owner, key = (
            (self._scope, union([case_of(node.name)])) if isinstance(node, tree.Name) else parts
        )
        result, name = rules.member(owner, key), rules.constant_text(key)
        present = present_part(owner)
        objects = [case for case in cases(present) if isinstance(case, ObjectOf)]
        fields = [field for case in objects for field in case.fields or ()]
        is_open = any(case.fields is None or case.others for case in objects)
        if name is None or name in fields or is_open or not cases(present):
            return result
        if result.kinds != {"undefined"}:
            return result
        if isinstance(node, tree.Name):
            fields += self._items
        self._slips.report_unknown(node, name, present, fields)
        return Type.any()

    def _unary(self, node: tree.Unary, operand: Type) -> Type:
        if node.operator != "!":
            return rules.sign(node.operator, operand)
        self._slips.check_condition(node.operand)
        return union([*([TRUE] * operand.can_be_falsy), *([FALSE] * operand.can_be_truthy)])

    def _binary(self, node: tree.Binary, left: Type, right: Type) -> Type:
        result = rules.binary(node.operator, left, right)
        self._slips.check_operation(node, result)
        return result

    def _call(self, node: tree.Call, arguments: list[Type]) -> Type:
        if node.function not in _TAKES_TEXT:
            for argument, type_ in zip(node.arguments, arguments, strict=True):
                if not (node.function in _TAKES_LISTS and "list" in type_.kinds):
                    self._slips.check_numeric(argument)
        return rules.call(node.function, arguments)

    def _list_call(self, node: tree.Call, known: _Known) -> Type:
        types: list[Type] = []
        for argument in node.arguments:
            if isinstance(argument, tree.Arrow):
                outer = self._items
                self._items = {**outer, argument.parameter: rules.item_of(types[0])}
                types.append(self.type_of(argument.body, known))
                self._items = outer
                if node.function != "map":
                    self._slips.check_condition(argument.body)
            else:
                types.append(self.type_of(argument, known))
        self._slips.check_subject(node)
        return rules.list_call(node.function, types)

    def _logical(self, node: tree.Logical, known: _Known) -> Type:
        left = self.type_of(node.left, known)
        if node.operator == "&&":
            right = self.type_of(node.right, {**known, **self._shown_by(node.left)})
            kept, goes_on = falsy_part(left), left.can_be_truthy
        elif node.operator == "||":
            right = self.type_of(node.right, known)
            kept, goes_on = truthy_part(left), left.can_be_falsy
            # The slip in `type == 1 || 2`.
            if left.kinds == {"boolean"} and isinstance(node.left, tree.Binary):
                self._slips.check_condition(node.right, literals_too=True)
        else:
            right = self.type_of(node.right, known)
            kept, goes_on = present_part(left), bool(left.kinds & {"null", "undefined"})
        return kept | right if goes_on else kept

    def _conditional(self, node: tree.Conditional, known: _Known) -> Type:
        condition = self.type_of(node.condition, known)
        self._slips.check_condition(node.condition)
        then = self.type_of(node.then, {**known, **self._shown_by(node.condition)})
        otherwise = self.type_of(node.otherwise, known)
        if condition.can_be_truthy and condition.can_be_falsy:
            return then | otherwise
        return then if condition.can_be_truthy else otherwise

    def _shown_by(self, condition: tree.Node) -> _Known:
        """What holds of the names in a condition where it is true."""
        if not self._types[id(condition)].can_be_truthy:
            return {}
        if isinstance(condition, tree.Logical) and condition.operator == "&&":
            return {**self._shown_by(condition.left), **self._shown_by(condition.right)}
        if isinstance(condition, tree.Binary) and condition.operator in COMPARISONS:
            operator, left, right = condition.operator, condition.left, condition.right
            if path_of(right):
                operator, left, right = _MIRRORED.get(operator, operator), right, left
            path, bound = path_of(left), rules.only_value(self._types[id(right)])
            if path and bound and is_number(bound[0]) and math.isfinite(bound[0]):
                return {path: rules.satisfying(self._types[id(left)], operator, bound[0])}
        return {}


def _collection(node: tree.Node, parts: list[Type]) -> Type:
    if isinstance(node, tree.Array):
        return Type.list(union(case for part in parts for case in cases(part)))
    names = [rules.constant_text(key) for key in parts[::2]]
    fields = {
        name: value for name, value in zip(names, parts[1::2], strict=True) if name is not None
    }
    return Type.object(None if None in names else fields)
