"""Shows how an expression came by its value."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from . import _tree as tree
from ._errors import ExpressionError
from ._expression import compile  # noqa: A004
from ._printing import to_text

_LONGEST_VALUE = 60


def explain(source: str, scope: Mapping[str, Any]) -> str:
    """The source with each name's and call's value, then its own: `moves (0) == 1 → false`.

    Raises `ExpressionError` for a mistake in the source.
    """
    pieces = []
    written = 0
    for start, end in _parts_in(source):
        pieces += [source[written:end], f" ({_value(source[start:end], scope)})"]
        written = end
    lines = "".join([*pieces, source[written:]]).splitlines()
    return f"{' '.join(line.strip() for line in lines)} → {_value(source, scope)}"


@lru_cache(maxsize=256)
def _parts_in(source: str) -> tuple[tree.Span, ...]:
    from ._parser import parse  # On first use, as in `compile`.

    return tuple(_parts(parse(source), is_root=True))


def _parts(node: tree.Node, *, is_root: bool = False) -> Iterator[tree.Span]:
    """In the order in which they end."""
    if isinstance(node, tree.Member):
        # `deeds.points` is one part. Its owner's value would only be clutter.
        yield from (span for span in _parts(node.owner) if span != node.owner.span)
        yield from _parts(node.key)
    else:
        for child in tree.children(node):
            yield from _parts(child)
    is_shown = isinstance(node, (tree.Name, tree.Member)) or (
        isinstance(node, tree.Call) and not is_root
    )
    if is_shown and not _parameters_used(node):
        yield node.span


def _parameters_used(node: tree.Node) -> set[str]:
    """Those of the arrows around it. A part that uses one has no single value to show."""
    if isinstance(node, tree.Item):
        return {node.name}
    used = {name for child in tree.children(node) for name in _parameters_used(child)}
    return used - {node.parameter} if isinstance(node, tree.Arrow) else used


def _value(source: str, scope: Mapping[str, Any]) -> str:
    try:
        text = to_text(compile(source).evaluate(scope))
    except ExpressionError:
        return "too large"
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
