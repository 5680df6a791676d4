"""Where an arrow may stand, and which names in its body are its parameter."""

from dataclasses import replace

from . import _messages as messages
from . import _tree as tree
from ._errors import SourceError
from ._functions import Function
from ._tree import Node


def check_placement(function: Function, arguments: tuple[Node, ...]) -> None:
    for position, argument in enumerate(arguments):
        wants_arrow = function.takes_arrow and position == 1
        if isinstance(argument, tree.Arrow) and not wants_arrow:
            if function.takes_arrow:
                raise SourceError(messages.arrow_goes_second(function), argument.span.start)
            raise SourceError(messages.STRAY_ARROW, argument.sign)
        if wants_arrow and not isinstance(argument, tree.Arrow):
            raise SourceError(messages.arrow_goes_second(function), argument.span.start)


def bind(node: Node, parameters: frozenset[str] = frozenset()) -> Node:
    """Turns each use of a parameter into an `Item`, so that every `Name` left is the scope's."""

    def bound(part: Node) -> Node:
        return bind(part, parameters)

    match node:
        case tree.Name(span, name) if name in parameters:
            return tree.Item(span, name)
        case tree.Arrow():
            return replace(node, body=bind(node.body, parameters | {node.parameter}))
        case tree.Member(span, owner, key):
            return tree.Member(span, bound(owner), bound(key))
        case tree.Call(span, function, arguments):
            return tree.Call(span, function, tuple(map(bound, arguments)))
        case tree.Unary(span, operator, operand):
            return tree.Unary(span, operator, bound(operand))
        case tree.Binary() | tree.Logical():
            return replace(node, left=bound(node.left), right=bound(node.right))
        case tree.Conditional(span, condition, then, otherwise):
            return tree.Conditional(span, bound(condition), bound(then), bound(otherwise))
        case tree.Array(span, parts) | tree.Statements(span, parts):
            return type(node)(span, tuple(map(bound, parts)))
        case tree.Object(span, entries):
            return tree.Object(span, tuple((bound(key), bound(value)) for key, value in entries))
        case tree.Literal() | tree.Name() | tree.Item() | tree.This():
            return node
