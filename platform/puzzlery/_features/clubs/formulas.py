"""An owner's expression, compiled, with all that it can read known beforehand."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from puzzlery._features.clubs.limits import MAX_STEPS
from puzzlery_expr import _tree as tree
from puzzlery_expr._compiler import compile_tree
from puzzlery_expr._functions import LIST_FUNCTIONS
from puzzlery_expr._parser import parse
from puzzlery_games._caching import MB, cached


class Formula(NamedTuple):
    evaluate: Callable[[Mapping[str, Any]], Any]
    # Each name in order of use, with the fields that are taken from it.
    reads: dict[str, frozenset[str]]
    mentions: Counter[str]
    # The game and deed, if the expression is nothing more.
    sole_deed: tuple[str, str] | None
    # Roughly, in bytes of memory.
    size: int


# Not `expr.compile`, whose cache holds the expressions that completions are waiting for.
@cached(32 * MB, lambda compiled: compiled.size)
def formula(source: str) -> Formula:
    root = parse(source)
    nodes = list(tree.walk(root))
    mentions = Counter(node.name for node in nodes if isinstance(node, tree.Name))
    named: dict[str, list[str]] = {name: [] for name in mentions}
    loose: list[str] = []
    for node in nodes:
        match node:
            case tree.Member(_, owner, tree.Literal(_, str(field))):
                (named[owner.name] if isinstance(owner, tree.Name) else loose).append(field)
    # In `(typeshift || spelltower).time`, the field may be of any name that stands alone.
    reads = {
        name: frozenset(fields + loose if mentions[name] > len(fields) else fields)
        for name, fields in named.items()
    }
    # Only list functions can make much work out of a short expression and a small scope.
    can_grow = any(isinstance(n, tree.Call) and n.function in LIST_FUNCTIONS for n in nodes)
    evaluate = compile_tree(root, MAX_STEPS) if can_grow else compile_tree(root)
    return Formula(evaluate, reads, mentions, _deed_at(root), 10_000 + 500 * len(source))


def _deed_at(node: tree.Node) -> tuple[str, str] | None:
    match node:
        case tree.Member(_, tree.Name(_, name), tree.Literal(_, str(field))):
            return name, field
    return None
