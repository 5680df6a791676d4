"""One SQL statement in the making: its parameters, and the layers that name shared values."""

import re
from typing import Any

# PostgreSQL allows 1,664 columns, and plans each layer separately.
MAX_KEPT = 400
_KEPT = re.compile(r"\bv\d+\b")
_PARAMETER = re.compile(r"\$(\d+)")
_PLAIN = re.compile(r"\(*[\w$.:]+\)*")


class TooInvolvedError(Exception):
    pass


class Statement:
    """Users' numbers and text enter only through `parameter`."""

    def __init__(self) -> None:
        self._parameters: list[Any] = []
        self._kept: dict[str, str] = {}
        self._conditions: list[tuple[int, str]] = []
        # By kept value, its layer, counted from the innermost.
        self._layers: dict[str, int] = {}
        self._floor = 0

    def parameter(self, value: object, sql_type: str) -> str:
        self._parameters.append(value)
        return f"${len(self._parameters)}::{sql_type}"

    def keep(self, sql: str) -> str:
        """A name for a value that is needed twice. Repeating its text would grow exponentially."""
        if _PLAIN.fullmatch(sql):
            return sql
        if sql not in self._kept:
            if len(self._kept) == MAX_KEPT:
                raise TooInvolvedError
            name = self._kept[sql] = f"v{len(self._kept)}"
            self._layers[name] = self._layer_for(sql)
        return self._kept[sql]

    def where(self, condition: str) -> None:
        """Whatever is kept from here on is worked out only for the rows that pass."""
        self._floor = self._layer_for(condition)
        self._conditions.append((self._floor, condition))

    def select(self, outputs: list[str], rows: str) -> tuple[str, list[Any]]:
        top = max([self._floor, *(layer + 1 for layer in self._layers.values())])
        for layer in range(top + 1):
            kept = [f"{sql} as {v}" for sql, v in self._kept.items() if self._layers[v] == layer]
            conditions = " and ".join(sql for at, sql in self._conditions if at == layer)
            columns = ", ".join(outputs if layer == top else ["*", *kept])
            rows = f"select {columns} from ({rows}) l{layer} where {conditions or 'true'}"
            # It stops the planner from copying a kept value's text into each of its uses.
            # Written as a plain 0, it would also rule out a parallel plan.
            rows += " offset '0'::bigint" if layer < top else ""
        return self._numbered(rows)

    def _numbered(self, sql: str) -> tuple[str, list[Any]]:
        """PostgreSQL refuses a parameter that goes unused, as one in a dead branch does."""
        used = {old: new for new, old in enumerate(dict.fromkeys(_PARAMETER.findall(sql)), 1)}
        values = [self._parameters[int(old) - 1] for old in used]
        return _PARAMETER.sub(lambda found: f"${used[found[1]]}", sql), values

    def _layer_for(self, sql: str) -> int:
        return max([self._floor, *(self._layers[name] + 1 for name in _KEPT.findall(sql))])
