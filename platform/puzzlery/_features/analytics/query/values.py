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
        return replace(self, parts={kind: statement.keep(sql) for kind, sql in self.parts.items()})

    def without(self, kind: Kind) -> Self:
        parts = {other: sql for other, sql in self.parts.items() if other != kind}
        return replace(self, parts=parts, certain=self.certain and kind not in self.parts)

    def is_present(self) -> str:
        if self.certain:
            return "true"
        return f"({any_of(f'({sql}) is not null' for sql in self.parts.values())})"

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
        return f"({any_of(forms[kind].format(sql) for kind, sql in self.parts.items())}) is true"

    def passes(self) -> str:
        """As a filter: true, or a number above 0."""
        number = f"nullif({{}}, {NAN}) > 0" if self.wild else "({}) > 0"
        forms = {"number": number, "boolean": "({})"}
        tests = (forms[kind].format(sql) for kind, sql in self.without("text").parts.items())
        return f"({any_of(tests)})"


def any_of(tests: Iterable[str]) -> str:
    return " or ".join(tests) or "false"


def first_of(choices: Iterable[str], sql_type: str) -> str:
    listed = list(choices) or [f"null::{sql_type}"]
    return listed[0] if len(listed) == 1 else f"coalesce({', '.join(listed)})"


def choose(statement: Statement, condition: str, then: Value, otherwise: Value) -> Value:
    kinds = then.parts | otherwise.parts
    if len(kinds) > 1:
        condition = statement.keep(condition)
    return Value(
        {
            kind: f"case when {condition} then {then.parts.get(kind, 'null')} "
            f"else {otherwise.parts.get(kind, 'null')} end"
            for kind in kinds
        },
        wild=then.wild or otherwise.wild,
        nullable=then.nullable or otherwise.nullable,
        certain=then.certain and otherwise.certain,
    )
