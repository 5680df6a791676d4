"""An expression's tree as SQL, with the meaning that the evaluator gives it."""

from collections.abc import Callable

import puzzlery_expr as expr
from puzzlery._features.analytics.query import functions, operators
from puzzlery._features.analytics.query.names import FACTS
from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.values import Value, any_of, choose
from puzzlery_expr import _tree as tree

_TELLS_NULL_APART = frozenset({"<", "<=", ">", ">=", "===", "!=="})
# Which letters these change would depend on the database's locale.
_NEEDS_A_LOCALE = frozenset({"lower", "upper"})
_NOT_PLAIN = "it is a list or an object"

# A deed's value, or None for a list or an object.
DeedReader = Callable[[str], Value | None]


class NotCompilableError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


def deed_name(node: tree.Node) -> str | None:
    """`deeds.date` reaches a deed whose name is one of ours."""
    match node:
        case tree.Name(_, name) if name not in FACTS and name != "deeds":
            return name
        case tree.Member(_, tree.Name(_, "deeds"), tree.Literal(_, str(name))):
            return name
    return None


def fits(text: str) -> bool:
    """Whether the database can hold it."""
    return not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text)


class Compiler:
    def __init__(self, source: str, statement: Statement, read_deed: DeedReader) -> None:
        self._source = source
        self._statement = statement
        self._read_deed = read_deed

    def value(self, node: tree.Node) -> Value:
        if name := deed_name(node):
            return self._deed(node, name)
        if not any(isinstance(part, tree.Name | tree.This) for part in tree.walk(node)):
            return self._constant(node)
        match node:
            case tree.Name(_, name) if name in FACTS:
                return FACTS[name].value
            case tree.Unary(_, operator, operand):
                return operators.unary(operator, self.value(operand))
            case tree.Binary(_, operator, left, right):
                read = self._not_null if operator in _TELLS_NULL_APART else self.value
                return operators.binary(self._statement, operator, read(left), read(right))
            case tree.Logical(_, operator, left, right):
                sides = self.value(left), self.value(right)
                return operators.logical(self._statement, operator, *sides)
            case tree.Conditional(_, condition, then, otherwise):
                test = self.value(condition).is_truthy()
                return choose(self._statement, test, self.value(then), self.value(otherwise))
            case tree.Call():
                return self._call(node)
            case tree.Member():
                return self._member(node)
            case tree.Statements(_, statements):
                return self.value(statements[-1])
        raise self._refusal(node, _NOT_PLAIN)

    def _deed(self, node: tree.Node, name: str) -> Value:
        if (value := self._read_deed(name)) is None:
            raise self._refusal(node, _NOT_PLAIN)
        return value

    def _constant(self, node: tree.Node) -> Value:
        value = expr.compile(self._text(node)).evaluate({})
        if isinstance(value, list | dict):
            raise self._refusal(node, _NOT_PLAIN)
        if isinstance(value, str) and not fits(value):
            raise self._refusal(node, "the database cannot hold a NUL or half a character")
        return Value.constant(value, self._statement)

    def _not_null(self, node: tree.Node) -> Value:
        value = self.value(node)
        if value.nullable:
            raise self._refusal(node, "a missing value there is `undefined`, never `null`")
        return value

    def _member(self, node: tree.Member) -> Value:
        owner = self.value(node.owner)
        if not (isinstance(node.key, tree.Literal) and node.key.value == "length"):
            raise self._refusal(node, "only a text's `.length` can be read from it")
        return Value.number(f"expr.length({owner.parts.get('text', 'null')})", wild=False)

    def _call(self, node: tree.Call) -> Value:
        name, arguments = node.function, node.arguments
        if name in _NEEDS_A_LOCALE:
            raise self._refusal(node, f"`{name}` would depend on the database's locale")
        if name == "includes" and isinstance(arguments[0], tree.Array):
            item = self._not_null(arguments[1]).kept(self._statement)
            tests = (
                operators.strictly_equal(self._statement, item, self._not_null(each))
                for each in arguments[0].items
            )
            return Value.boolean(any_of(tests))
        if name not in functions.OF_MANY:
            return functions.call(self._statement, name, [self.value(each) for each in arguments])
        lists = [each.items if isinstance(each, tree.Array) else (each,) for each in arguments]
        values = [self.value(item) for items in lists for item in items]
        if name == "sum" and any(isinstance(each, tree.Array) for each in arguments):
            values.append(Value.constant(0, self._statement))  # A list is there, even if empty.
        return functions.call(self._statement, name, values or [Value({})])

    def _text(self, node: tree.Node) -> str:
        return self._source[node.span.start : node.span.end]

    def _refusal(self, node: tree.Node, reason: str) -> NotCompilableError:
        message = f"A query cannot use `{self._text(node)}`: {reason}."
        return NotCompilableError(message, node.span.start)
