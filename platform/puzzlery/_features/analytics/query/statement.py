"""One SQL statement in the making: its parameters, and the layers that name shared values."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

# PostgreSQL allows 1,664 columns, and plans each layer separately.
MAX_KEPT = 400
_MAX_CHARACTERS = 4_000_000
_KEPT = re.compile(r"\bv\d+\b")
_PARAMETER = re.compile(r"\$(\d+)")
_PLAIN = re.compile(r"\(*[\w$.:]+\)*")
# It stops the planner from merging a subquery into the query round it.
# Written as a plain 0, it would also rule out a parallel plan.
FENCE = "offset '0'::bigint"


class TooInvolvedError(Exception):
    pass


class Statement:
    """Users' numbers and text enter only through `parameter`."""

    def __init__(self, whole: "Statement | None" = None) -> None:
        """A subquery is given the `whole` statement, whose parameters and names it shares."""
        self._parameters: list[Any] = whole._parameters if whole else []
        self._numbers: count[int] = whole._numbers if whole else count()
        self._kept: dict[str, str] = {}
        self._conditions: list[tuple[int, str]] = []
        self._joins: dict[int, Callable[[str], str]] = {}
        # By kept value, its layer, counted from the innermost.
        self._layers: dict[str, int] = {}
        self._floor = 0

    def parameter(self, value: object, sql_type: str) -> str:
        self._parameters.append(value)
        return f"${len(self._parameters)}::{sql_type}"

    def new_name(self) -> str:
        """A column's name that no other part of the statement has."""
        if (number := next(self._numbers)) == MAX_KEPT:
            raise TooInvolvedError
        return f"v{number}"

    def keep(self, sql: str) -> str:
        """A name for a value that is needed twice. Repeating its text would grow exponentially."""
        if _PLAIN.fullmatch(sql):
            return sql
        if sql not in self._kept:
            name = self._kept[sql] = self.new_name()
            self._layers[name] = self._layer_for(sql)
        return self._kept[sql]

    def where(self, condition: str) -> None:
        """Whatever is kept from here on is worked out only for the rows that pass."""
        self._floor = self._layer_for(condition)
        self._conditions.append((self._floor, condition))

    def join(self, joined: Callable[[str], str]) -> None:
        """`joined` is given the rows that have passed so far, and adds columns to them."""
        top = self._top()
        self._joins[top] = joined
        self._floor = top + 1

    def select(self, outputs: list[str], rows: str) -> str:
        top = self._top()
        for layer in range(top + 1):
            kept = [f"{sql} as {v}" for sql, v in self._kept.items() if self._layers[v] == layer]
            conditions = " and ".join(sql for at, sql in self._conditions if at == layer)
            columns = ", ".join(outputs if layer == top else ["*", *kept])
            rows = f"select {columns} from ({rows}) l{layer} where {conditions or 'true'}"
            if layer in self._joins:
                rows = self._joins[layer](rows)
            elif layer < top:
                # Or the planner would copy a kept value's text into each of its uses.
                rows += f" {FENCE}"
        if len(rows) > _MAX_CHARACTERS:
            raise TooInvolvedError
        return rows

    def numbered(self, sql: str) -> tuple[str, list[Any]]:
        """PostgreSQL refuses a parameter that goes unused, as one in a dead branch does."""
        used = {old: new for new, old in enumerate(dict.fromkeys(_PARAMETER.findall(sql)), 1)}
        values = [self._parameters[int(old) - 1] for old in used]
        return _PARAMETER.sub(lambda found: f"${used[found[1]]}", sql), values

    def _top(self) -> int:
        return max([self._floor, *(layer + 1 for layer in self._layers.values())])

    def _layer_for(self, sql: str) -> int:
        own = (name for name in _KEPT.findall(sql) if name in self._layers)
        return max([self._floor, *(self._layers[name] + 1 for name in own)])
