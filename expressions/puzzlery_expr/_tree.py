"""The parsed form of an expression."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ._values import Undefined


class Span(NamedTuple):
    """`source[start:end]` is a node's text, with any round brackets written around it."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Literal:
    span: Span
    value: float | str | bool | Undefined | None


@dataclass(frozen=True, slots=True)
class Name:
    span: Span
    name: str


@dataclass(frozen=True, slots=True)
class Item:
    """A use of the parameter of an arrow that it is inside."""

    span: Span
    name: str


@dataclass(frozen=True, slots=True)
class This:
    """The whole scope."""

    span: Span


@dataclass(frozen=True, slots=True)
class Member:
    """`owner[key]`, or `owner.key`, whose key is a text literal."""

    span: Span
    owner: Node
    key: Node


@dataclass(frozen=True, slots=True)
class Call:
    """A known function, with a number of arguments that it takes."""

    span: Span
    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Arrow:
    """`parameter => body`, which is only ever the second argument of a call."""

    span: Span
    parameter: str
    body: Node
    sign: int
    """The offset of the `=>`."""


@dataclass(frozen=True, slots=True)
class Unary:
    span: Span
    operator: str
    operand: Node


@dataclass(frozen=True, slots=True)
class Binary:
    """Arithmetic or a comparison."""

    span: Span
    operator: str
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Logical:
    """`&&`, `||` or `??`, whose right side is evaluated only when needed."""

    span: Span
    operator: str
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Conditional:
    span: Span
    condition: Node
    then: Node
    otherwise: Node


@dataclass(frozen=True, slots=True)
class Array:
    span: Span
    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Object:
    span: Span
    entries: tuple[tuple[Node, Node], ...]


@dataclass(frozen=True, slots=True)
class Statements:
    """Two or more expressions between semicolons. Only the last one matters."""

    span: Span
    statements: tuple[Node, ...]


Node: TypeAlias = (
    Literal
    | Name
    | Item
    | This
    | Member
    | Call
    | Arrow
    | Unary
    | Binary
    | Logical
    | Conditional
    | Array
    | Object
    | Statements
)


def children(node: Node) -> tuple[Node, ...]:
    """A node's direct parts, in source order."""
    match node:
        case Literal() | Name() | Item() | This():
            return ()
        case Member(_, left, right) | Binary(_, _, left, right) | Logical(_, _, left, right):
            return (left, right)
        case Call(_, _, parts) | Array(_, parts) | Statements(_, parts):
            return parts
        case Arrow():
            return (node.body,)
        case Unary():
            return (node.operand,)
        case Conditional():
            return (node.condition, node.then, node.otherwise)
        case Object():
            return tuple(part for entry in node.entries for part in entry)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in children(node):
        yield from walk(child)
