"""The language's values as SQL, and its conversions between them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from puzzlery._base.numbers import is_number
from puzzlery._features.analytics.query.statement import Statement

Kind = Literal["number", "text", "boolean"]

NAN = "'NaN'::float8"
INFINITY = "'Infinity'::float8"
# By kind: its JSON type, and how it is read from JSON of that type.
FROM_JSON: dict[Kind, tuple[str, str]] = {
    "number": ("number", "({})::float8"),
    "text": ("string", "(({}) #>> '{{}}')"),
    "boolean": ("boolean", "({})::boolean"),
}


@dataclass(frozen=True)
class Value:
    """SQL for each kind that it may be. In any row, all are null but one, or it is missing."""

    parts: dict[Kind, str]
    # It may be infinite or NaN. PostgreSQL's NaN equals itself and beats every number.
    wild: bool = False
    # If missing, it may be null, which a few operators tell from undefined.
    nullable: bool = False
    # It is never missing.
    certain: bool = False
    # Where it may be a stored list or object, its JSON. The parts are null in those rows.
    json: str | None = None

    @classmethod
    def stored(cls, json: str) -> Self:
        """JSON of any type. Its `null` counts as undefined."""
        return cls({kind: from_json(json, kind) for kind in FROM_JSON}, json=json)

    @classmethod
    def number(cls, sql: str, *, wild: bool, certain: bool = False) -> Self:
        return cls({"number": sql}, wild=wild, certain=certain)

    @classmethod
    def boolean(cls, sql: str) -> Self:
        """SQL's unknown is false."""
        return cls({"boolean": f"({sql}) is true"}, certain=True)

    @classmethod
    def constant(cls, value: object, statement: Statement) -> Self:
        if isinstance(value, bool):
            return cls({"boolean": str(value).lower()}, certain=True)
        if isinstance(value, str):
            return cls({"text": statement.parameter(value, "text")}, certain=True)
        if is_number(value):
            sql = statement.parameter(float(value), "float8")
            return cls.number(sql, wild=not math.isfinite(value), certain=True)
        return cls({}, nullable=value is None)

    @property
    def may_be_nan(self) -> bool:
        """Once it is made a number."""
        return self.wild or "text" in self.parts

    def kept(self, statement: Statement) -> Self:
        parts = {kind: statement.keep(sql) for kind, sql in self.parts.items()}
        return replace(self, parts=parts, json=self.json and statement.keep(self.json))

    def plain(self) -> Self:
        """With a list or an object counted as missing."""
        return replace(self, json=None, certain=False) if self.json else self

    def whole_text(self) -> str:
        """A list or an object as JSON text, and null for anything else."""
        return f"case when {any_of(self._is_nested())} then ({self.json})::text end"

    def without(self, kind: Kind) -> Self:
        parts = {other: sql for other, sql in self.parts.items() if other != kind}
        return replace(self, parts=parts, certain=self.certain and kind not in self.parts)

    def is_present(self) -> str:
        if self.certain:
            return "true"
        tests = [f"({sql}) is not null" for sql in self.parts.values()]
        return f"({any_of(tests + self._is_nested())})"

    def as_number(self) -> str:
        """Null where it is missing."""
        forms = {"number": "({})", "boolean": "({})::integer::float8", "text": "expr.to_number({})"}
        return first_of((forms[kind].format(sql) for kind, sql in self.parts.items()), "float8")

    def as_text(self) -> str:
        """Null where it is missing."""
        forms = {"number": "expr.to_text({})", "boolean": "({})::text", "text": "({})"}
        return first_of((forms[kind].format(sql) for kind, sql in self.parts.items()), "text")

    def is_truthy(self) -> str:
        number = f"({{}}) not in (0, {NAN})" if self.wild else "({}) <> 0"
        forms = {"number": number, "boolean": "({})", "text": "({}) <> ''"}
        tests = [forms[kind].format(sql) for kind, sql in self.parts.items()]
        return f"({any_of(tests + self._is_nested())}) is true"

    def passes(self) -> str:
        """As a filter: true, or a number above 0."""
        number = f"nullif({{}}, {NAN}) > 0" if self.wild else "({}) > 0"
        forms = {"number": number, "boolean": "({})"}
        tests = (forms[kind].format(sql) for kind, sql in self.without("text").parts.items())
        return f"({any_of(tests)})"

    def _is_nested(self) -> list[str]:
        return [f"(jsonb_typeof({self.json}) in ('array', 'object')) is true"] if self.json else []


def from_json(json: str, kind: Kind) -> str:
    """Null unless it is of this kind."""
    json_type, form = FROM_JSON[kind]
    return f"case when jsonb_typeof({json}) = '{json_type}' then {form.format(json)} end"


def any_of(tests: Iterable[str]) -> str:
    return " or ".join(tests) or "false"


def first_of(choices: Iterable[str], sql_type: str) -> str:
    listed = list(choices) or [f"null::{sql_type}"]
    return listed[0] if len(listed) == 1 else f"coalesce({', '.join(listed)})"


def choose(statement: Statement, condition: str, then: Value, otherwise: Value) -> Value:
    kinds = then.parts | otherwise.parts
    json = None
    if len(kinds) > 1 or then.json or otherwise.json:
        condition = statement.keep(condition)
    if then.json or otherwise.json:
        first, second = then.json or "null", otherwise.json or "null"
        json = f"case when {condition} then {first} else {second} end"
    return Value(
        {
            kind: f"case when {condition} then {then.parts.get(kind, 'null')} "
            f"else {otherwise.parts.get(kind, 'null')} end"
            for kind in kinds
        },
        wild=then.wild or otherwise.wild,
        nullable=then.nullable or otherwise.nullable,
        certain=then.certain and otherwise.certain,
        json=json,
    )
