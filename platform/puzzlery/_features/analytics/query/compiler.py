"""An expression's tree as SQL, with the meaning that the evaluator gives it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import puzzlery_expr as expr
from puzzlery._features.analytics.query import functions, lists, operators
from puzzlery._features.analytics.query.lists import Items
from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.values import Value, any_of, choose, first_of
from puzzlery_expr import _tree as tree

_ORDERINGS = frozenset({"<", "<=", ">", ">="})
_EQUALITIES = frozenset({"==", "!=", "===", "!=="})
# Which letters these change would depend on the database's locale.
_NEEDS_A_LOCALE = frozenset({"lower", "upper"})
_NOT_PLAIN = "it is a list or an object"
_NEVER_NULL = "a missing value there is `undefined`, never `null`"
_WITH_AN_ARROW: dict[str, Callable[[Statement, Items, lists.OfItem], Items | Value]] = {
    "filter": lists.filtered,
    "map": lists.mapped,
    "any": lists.any_item,
    "all": lists.all_items,
}
_OF_A_LIST = {"unique": lists.unique, "sort": lists.sort}

# What a name stands for, such as `points` or `$play.hour`. None if the node is not such a name.
Reader = Callable[[tree.Node], Value | Items | None]


class NotCompilableError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


def fits(text: str) -> bool:
    """Whether the database can hold it."""
    return not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text)


@dataclass(frozen=True)
class Compiler:
    source: str
    statement: Statement
    read: Reader
    # The parameters of the arrows that the node is inside.
    items: Mapping[str, Value] = field(default_factory=dict)

    def value(self, node: tree.Node) -> Value:
        """It may be a stored list or object, but not a list that is worked out."""
        value = self.anything(node)
        if isinstance(value, Items):
            raise self._refusal(node, _NOT_PLAIN)
        return value

    def plain(self, node: tree.Node) -> Value:
        value = self.value(node)
        if value.json and not value.parts:
            raise self._refusal(node, _NOT_PLAIN)
        return value.plain()

    def listed(self, node: tree.Node) -> Items:
        found = self.anything(node)
        if isinstance(found, Items):
            return found
        return Items.stored_in(Value({}, json=found.json).kept(self.statement))

    def anything(self, node: tree.Node) -> Value | Items:
        if (named := self.read(node)) is not None:
            return named
        if not any(isinstance(part, tree.Name | tree.This | tree.Item) for part in tree.walk(node)):
            return self._constant(node)
        match node:
            case tree.Item(_, name):
                return self.items[name]
            case tree.Unary(_, operator, operand):
                read = self.value if operator == "!" else self.plain
                return operators.unary(operator, read(operand))
            case tree.Binary():
                return operators.binary(self.statement, node.operator, *self._sides(node))
            case tree.Logical(_, operator, left, right):
                sides = self.value(left), self.value(right)
                return operators.logical(self.statement, operator, *sides)
            case tree.Conditional(_, condition, then, otherwise):
                test = self.value(condition).is_truthy()
                return choose(self.statement, test, self.value(then), self.value(otherwise))
            case tree.Call():
                return self._call(node)
            case tree.Member():
                return self._member(node)
            case tree.Array(_, parts):
                return Items.of([self._not_null(part, self.value(part)) for part in parts])
            case tree.Statements(_, statements):
                return self.anything(statements[-1])
        raise self._refusal(node, _NOT_PLAIN)

    def _constant(self, node: tree.Node) -> Value | Items:
        try:
            whole = expr.compile(self._text(node)).evaluate({})
        except expr.ExpressionError as error:
            raise NotCompilableError(error.message, node.span.start) from None
        values = whole if isinstance(whole, list) else [whole]
        if any(isinstance(value, list | dict) for value in values):
            raise self._refusal(node, _NOT_PLAIN)
        if any(isinstance(value, str) and not fits(value) for value in values):
            raise self._refusal(node, "the database cannot hold a NUL or half a character")
        constants = [Value.constant(value, self.statement) for value in values]
        if not isinstance(whole, list):
            return constants[0]
        return Items.of([self._not_null(node, each) for each in constants])

    def _sides(self, node: tree.Binary) -> tuple[Value, Value]:
        if node.operator not in _EQUALITIES:
            left, right = self.plain(node.left), self.plain(node.right)
            if node.operator in _ORDERINGS:
                return self._not_null(node.left, left), self._not_null(node.right, right)
            return left, right
        left, right = self.value(node.left), self.value(node.right)
        for side, value, other in (node.left, left, right), (node.right, right, left):
            # A list can be tested for being missing, and for nothing else.
            if value.json and not value.parts and (other.parts or other.json):
                raise self._refusal(side, _NOT_PLAIN)
            if len(node.operator) == 3 and not other.certain:
                self._not_null(side, value)
        return left, right

    def _not_null(self, node: tree.Node, value: Value) -> Value:
        """For the few places where the language tells null from undefined."""
        if value.nullable:
            raise self._refusal(node, _NEVER_NULL)
        return value

    def _body(self, arrow: tree.Arrow, *, makes_items: bool) -> lists.OfItem:
        def of_item(inner: Statement, item: Value) -> Value:
            within = replace(self, statement=inner, items={**self.items, arrow.parameter: item})
            value = within.value(arrow.body)
            return self._not_null(arrow.body, value) if makes_items else value

        return of_item

    def _member(self, node: tree.Member) -> Value:
        owner = self.anything(node.owner)
        match node.key, owner:
            case tree.Literal(_, "length"), Items():
                return lists.length(owner)
            case tree.Literal(_, "length"), Value():
                return self._length(owner)
            case tree.Literal(_, str(name)), Value(json=str(json)) if not name.isdecimal():
                return Value.stored(f"({json}) -> {self.statement.parameter(name, 'text')}")
        key = self.plain(node.key)
        if key.parts.keys() - {"number"}:
            reason = "only `.length`, a numbered item or a field of an object can be read"
            raise self._refusal(node, reason)
        number = self.statement.keep(key.as_number())
        is_index = f"{number} between 0 and 1e9 and {number} = floor({number})"
        index = self.statement.keep(f"case when {is_index} then ({number})::integer end")
        if isinstance(owner, Items):
            return lists.item_at(self.statement, owner, index)
        return self._stored_item(owner.kept(self.statement), index)

    def _length(self, owner: Value) -> Value:
        lengths = [f"expr.length({owner.parts['text']})"] if "text" in owner.parts else []
        if owner.json:
            json = self.statement.keep(owner.json)
            is_list = f"jsonb_typeof({json}) = 'array'"
            lengths.append(f"case when {is_list} then jsonb_array_length({json})::float8 end")
        return Value.number(first_of(lengths, "float8"), wild=False)

    def _stored_item(self, owner: Value, index: str) -> Value:
        """An item of a list, or a character of a text."""
        found = []
        if json := owner.json:
            found.append(f"case when jsonb_typeof({json}) = 'array' then {json} -> {index} end")
        if text := owner.parts.get("text"):
            # The language counts an emoji as two halves, which the database cannot hold.
            is_whole = f'expr.length("left"({text}, {index} + 1)) = {index} + 1'
            character = f"nullif(substr({text}, {index} + 1, 1), '')"
            found.append(f"case when {is_whole} then to_jsonb({character}) end")
        item = Value.stored(self.statement.keep(first_of(found, "jsonb")))
        return item if owner.json else Value({"text": item.parts["text"]})

    def _call(self, node: tree.Call) -> Value | Items:
        name, arguments, statement = node.function, node.arguments, self.statement
        if name in _NEEDS_A_LOCALE:
            raise self._refusal(node, f"`{name}` would depend on the database's locale")
        if name in functions.OF_MANY:
            return self._of_many(name, arguments)
        if name in _OF_A_LIST:
            return _OF_A_LIST[name](statement, self.listed(arguments[0]))
        match name, arguments:
            case _, (subject, tree.Arrow() as arrow):
                body = self._body(arrow, makes_items=name == "map")
                return _WITH_AN_ARROW[name](statement, self.listed(subject), body)
            case "includes", (within, item):
                return self._includes(within, item)
            case "reverse", (subject,):
                return lists.reverse(statement, self.anything(subject))
            case "letters", (text,):
                return lists.letters(statement, self.plain(text))
            case "join", (subject, *given):
                separator = self.plain(given[0]) if given else Value.constant(",", statement)
                return lists.join(statement, self.listed(subject), separator)
        return functions.call(statement, name, [self.plain(each) for each in arguments])

    def _includes(self, subject: tree.Node, sought: tree.Node) -> Value:
        item = self.plain(sought).kept(self.statement)

        def is_it(inner: Statement, each: Value) -> Value:
            if not each.certain:
                self._not_null(sought, item)
            return Value.boolean(operators.strictly_equal(inner, item, each))

        if isinstance(subject, tree.Array):
            written = (self._not_null(each, self.plain(each)) for each in subject.items)
            return Value.boolean(
                any_of(is_it(self.statement, each).is_truthy() for each in written)
            )
        within = self.anything(subject)
        if isinstance(within, Items):
            return lists.any_item(self.statement, within, is_it)
        within = within.kept(self.statement)
        tests = [functions.call(self.statement, "includes", [within, item])]
        if within.json:
            tests.append(lists.any_item(self.statement, Items.stored_in(within), is_it))
        return Value.boolean(any_of(test.is_truthy() for test in tests))

    def _of_many(self, name: str, arguments: tuple[tree.Node, ...]) -> Value:
        found: list[Value | Items] = []
        for each in arguments:
            is_written = isinstance(each, tree.Array)
            found += map(self.plain, tree.children(each)) if is_written else [self.anything(each)]
        if name == "sum" and any(isinstance(each, tree.Array) for each in arguments):
            found.append(Value.constant(0, self.statement))  # A list is there, even if empty.
        plain = [each for each in found if isinstance(each, Value) and not each.json]
        if len(plain) < len(found):
            return lists.of_many(self.statement, name, found)
        return functions.call(self.statement, name, plain or [Value({})])

    def _text(self, node: tree.Node) -> str:
        return self.source[node.span.start : node.span.end]

    def _refusal(self, node: tree.Node, reason: str) -> NotCompilableError:
        message = f"A query cannot use `{self._text(node)}`: {reason}."
        return NotCompilableError(message, node.span.start)
