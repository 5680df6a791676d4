from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ._limits import CACHED_EXPRESSIONS, MAX_STEPS


@dataclass(frozen=True, slots=True)
class Expression:
    """A compiled expression. It keeps no state, so threads and tasks may share it."""

    source: str

    # The generated function itself: a method around it would cost as much as a short formula.
    evaluate: Callable[[Mapping[str, Any]], Any] = field(repr=False, compare=False)
    """Gives the value in a scope of JSON-like values, which it never changes.

    The result is plain data or `UNDEFINED`, and shares no list or object with the scope. A number
    that was worked out is a float. The only error is `ExpressionError`, for too large a value or
    too much work.
    """


@lru_cache(maxsize=CACHED_EXPRESSIONS)
def compile(source: str, *, most_steps: int = MAX_STEPS) -> Expression:  # noqa: A001
    """Raises `ExpressionError`, with the place and the likely fix, for a mistake in the source.

    `most_steps` is the limit on one evaluation's work. Lower it for an expression that runs often.
    """
    # Imported on first use, so that a command with no expressions does not wait for Lark.
    from ._compiler import compile_tree
    from ._parser import parse

    return Expression(source, compile_tree(parse(source), most_steps))
