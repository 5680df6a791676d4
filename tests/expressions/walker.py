"""A plain tree-walking evaluator, with no fast paths, to hold the compiler to."""

from puzzlery_expr import UNDEFINED
from puzzlery_expr import _tree as tree
from puzzlery_expr._functions import FUNCTIONS
from puzzlery_expr._operators import ARITHMETIC, COMPARISONS, SIGNS, member
from puzzlery_expr._parser import parse
from puzzlery_expr._values import as_text, is_missing, truthy

NEEDS_RIGHT_SIDE = {"&&": truthy, "||": lambda value: not truthy(value), "??": is_missing}
UNARY = {**SIGNS, "!": lambda value: not truthy(value)}
BINARY = ARITHMETIC | COMPARISONS


def walk(source, scope):
    """The scope must hold no ints: here every number is a float from the start."""

    items = {}

    def arrow(node):
        def apply(item):
            outer = dict(items)
            items[node.parameter] = item
            result = value(node.body)
            items.update(outer)
            return result

        return apply

    def value(node):
        return rules[type(node)](node)

    def logical(node):
        left = value(node.left)
        return value(node.right) if NEEDS_RIGHT_SIDE[node.operator](left) else left

    rules = {
        tree.Literal: lambda n: n.value,
        tree.Name: lambda n: scope.get(n.name, UNDEFINED),
        tree.Item: lambda n: items[n.name],
        tree.Arrow: arrow,
        tree.This: lambda n: scope,
        tree.Member: lambda n: member(value(n.owner), value(n.key)),
        tree.Call: lambda n: FUNCTIONS[n.function].implementation(*map(value, n.arguments)),
        tree.Unary: lambda n: UNARY[n.operator](value(n.operand)),
        tree.Binary: lambda n: BINARY[n.operator](value(n.left), value(n.right)),
        tree.Logical: logical,
        tree.Conditional: lambda n: value(n.then if truthy(value(n.condition)) else n.otherwise),
        tree.Array: lambda n: [value(item) for item in n.items],
        tree.Object: lambda n: {as_text(value(key)): value(item) for key, item in n.entries},
        tree.Statements: lambda n: [value(statement) for statement in n.statements][-1],
    }
    return value(parse(source))
