"""The limit on one evaluation's work.

An expression can be slow only by reading long lists or texts many times, or by running an arrow
for many items. Both are counted in steps.
"""

from collections.abc import Callable
from functools import partial

from ._errors import ExpressionError
from ._limits import CHARACTERS_PER_STEP
from ._operators import member
from ._values import LISTS, Undefined

FREE_TYPES = frozenset({int, float, bool, dict, type(None), Undefined})
"""No operator or function takes longer over one value of these types than over another."""


class Meter:
    """Made when an evaluation first meets a list or a long text, so most never pay for one."""

    def __init__(self, most_steps: int) -> None:
        self._most_steps = most_steps
        self._steps = 0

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
            if self._steps > self._most_steps:
                raise self._refusal()
        return operate(*operands)

    def repeat(
        self, operate: Callable[..., object], items: object, body: Callable[..., object], cost: int
    ) -> object:
        """Runs a function that takes an arrow. Every item is paid for before the first is seen."""
        if isinstance(items, LISTS):
            self._steps += len(items) * cost
            if self._steps > self._most_steps:
                raise self._refusal()
        return operate(items, partial(body, self))

    def _refusal(self) -> ExpressionError:
        return ExpressionError(
            f"This expression reads too much. The limit is {self._most_steps:,} list items in "
            f"all, and {CHARACTERS_PER_STEP} characters of text count as one."
        )
