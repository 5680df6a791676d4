"""The limit on one evaluation's work.

An expression has no loops, so it can be slow only by reading long lists or texts many times.
"""

from collections.abc import Callable

from ._errors import ExpressionError
from ._limits import CHARACTERS_PER_STEP, MAX_STEPS
from ._operators import member
from ._values import LISTS, Undefined

FREE_TYPES = frozenset({int, float, bool, dict, type(None), Undefined})
"""No operator or function takes longer over one value of these types than over another."""


class Meter:
    """Made when an evaluation first meets a list or a long text, so most never pay for one."""

    _steps = 0

    def apply(self, operate: Callable[..., object], *operands: object) -> object:
        """Counts before it acts, so that a refusal is quick."""
        unread = [*operands]
        if operate is member and isinstance(operands[0], LISTS):
            del unread[0]  # Picking one item reads none of the others.
        while unread:
            value = unread.pop()
            if isinstance(value, LISTS):
                self._steps += len(value)
                if not FREE_TYPES.issuperset(map(type, value)):
                    unread += value
            elif isinstance(value, str):
                self._steps += len(value) // CHARACTERS_PER_STEP
            if self._steps > MAX_STEPS:
                raise ExpressionError(
                    f"This expression reads too much. The limit is {MAX_STEPS:,} list items in "
                    f"all, and {CHARACTERS_PER_STEP} characters of text count as one."
                )
        return operate(*operands)
