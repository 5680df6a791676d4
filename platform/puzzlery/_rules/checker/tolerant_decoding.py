"""Decodes a file in spite of its errors, so that one unknown field does not hide other problems."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args, get_origin

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import Document
from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.files.source import FieldPath, Node, Source
from puzzlery._base.files.spelling import nearest
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.content.fields import Shape, declared_fields

S = TypeVar("S", bound=Shape, covariant=True)

_FIRST_PLACEHOLDER = 2**30


@dataclass(frozen=True)
class Decoded(Generic[S]):
    document: Document
    value: S
    decode_errors: tuple[Problem, ...] = ()
    # Fields that were dropped or given a placeholder. Each has already been reported.
    damaged: frozenset[FieldPath] = frozenset()

    def problems(self, findings: Iterable[Finding]) -> list[Problem]:
        """The errors of decoding, and each finding that does not merely follow from one."""
        problems = list(self.decode_errors)
        holders = {path[:-1] for path in self.damaged} - {()}
        errors = len(problems)
        for path, message, severity, at_key, within in findings:
            if path in holders or any(path[: i + 1] in self.damaged for i in range(len(path))):
                continue
            if errors >= MAX_PROBLEMS:
                stop = f"Stopped here, after {MAX_PROBLEMS} problems."
                return [*problems, self.document.problem(path, stop)]
            errors += severity == "error"
            problems.append(
                self.document.problem(path, message, severity, at_key=at_key, within=within)
            )
        return problems


def decode_leniently(document: Document, kind: type[S]) -> Decoded[S]:
    """Raises FileError only if nothing can be made of the document."""
    try:
        return Decoded(document, document.decode(kind))
    except FileError as error:
        decode_errors = error.problems
    if len(decode_errors) > MAX_PROBLEMS or not isinstance(document.root.value, dict):
        raise FileError(decode_errors)
    repairer = _Repairer(document.source)
    repaired = Document(document.source, repairer.shape(document.root, kind, ()))
    try:
        return Decoded(
            repaired, repaired.decode(kind), tuple(decode_errors), frozenset(repairer.damaged)
        )
    except FileError:
        raise FileError(decode_errors) from None


class _Repairer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.damaged: set[FieldPath] = set()

    def shape(self, node: Node, kind: type[Shape], path: FieldPath) -> Node:
        """The object with misspelt fields respelt, and without those that cannot fit."""
        fields = declared_fields(kind)
        given = node.value if isinstance(node.value, dict) else {}
        if given is not node.value:
            self.damaged.add(path)
        kept: dict[str, Node] = {}
        starts: dict[str, int] = {}
        for key, child in given.items():
            name = key if key in fields else nearest(key, fields.keys() - given.keys())
            if name and (repaired := self._field(child, fields[name].type, (*path, name))):
                kept[name], starts[name] = repaired, node.key_starts[key]
            elif child.value is not None:
                self.damaged.add((*path, name or key))
        for name, field in fields.items():
            if field.required and name not in kept:
                self.damaged.add((*path, name))
                # As in YAML, a bare number fits where either text or a number is wanted.
                number = _FIRST_PLACEHOLDER + node.start
                kept[name] = Node(number, node.start, node.start, bare=str(number))
                starts[name] = node.start
        return Node(kept, node.start, node.end, starts)

    def _field(self, node: Node, wanted: Any, path: FieldPath) -> Node | None:
        kind, many = _shape_in(wanted)
        if kind and many and isinstance(node.value, list):
            items = [self.shape(item, kind, (*path, i)) for i, item in enumerate(node.value)]
            node = Node(items, node.start, node.end)
        elif kind and not many and isinstance(node.value, dict):
            return self.shape(node, kind, path)
        try:
            Document(self.source, node).decode(wanted)
        except FileError:
            return None
        return node


def _shape_in(annotation: Any) -> tuple[type[Shape] | None, bool]:
    """The shape that a field holds, if any, and whether it holds a list of them."""
    if isinstance(annotation, type) and issubclass(annotation, Shape):
        return annotation, False
    for argument in get_args(annotation):
        kind, many = _shape_in(argument)
        if kind:
            return kind, many or get_origin(annotation) is tuple
    return None, False
