"""A type is every value that an expression might have, as a union of cases."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ._values import LISTS, UNDEFINED, Undefined, is_number, truthy

_LARGEST = sys.float_info.max
# Past this many, ranges and texts are merged, which keeps checking quick.
_MOST_CASES = 8


@dataclass(frozen=True, slots=True)
class Exactly:
    value: str | bool | Undefined | None


@dataclass(frozen=True, slots=True)
class Between:
    """Numbers, with both ends included."""

    low: float
    high: float


@dataclass(frozen=True, slots=True)
class NotANumber:
    pass


@dataclass(frozen=True, slots=True)
class AnyText:
    pass


@dataclass(frozen=True, slots=True, eq=False)
class ListOf:
    # None is anything: a type cannot hold itself.
    item: Type | None


@dataclass(frozen=True, slots=True, eq=False)
class ObjectOf:
    # None is any fields at all.
    fields: Mapping[str, Type] | None
    others: Type | None


Case: TypeAlias = Exactly | Between | NotANumber | AnyText | ListOf | ObjectOf

TRUE, FALSE, NULL, MISSING = Exactly(True), Exactly(False), Exactly(None), Exactly(UNDEFINED)
NAN = NotANumber()
ANY_NUMBER = (Between(-math.inf, math.inf), NAN)
_ANYTHING = (*ANY_NUMBER, AnyText(), TRUE, FALSE, NULL, MISSING, ListOf(None), ObjectOf(None, None))

_DESCRIBED = {
    "number": "a number",
    "text": "text",
    "boolean": "true or false",
    "list": "a list",
    "object": "an object",
    "null": "null",
    "undefined": "undefined",
}


@dataclass(frozen=True, slots=True)
class Type:
    """Make one with the class methods, and join two with `|`."""

    _cases: frozenset[Case]

    @classmethod
    def number(cls, low: float = -math.inf, high: float = math.inf) -> Type:
        """A finite number."""
        return union([Between(float(max(low, -_LARGEST)), float(min(high, _LARGEST)))])

    @classmethod
    def text(cls) -> Type:
        return union([AnyText()])

    @classmethod
    def boolean(cls) -> Type:
        return union([TRUE, FALSE])

    @classmethod
    def missing(cls) -> Type:
        return union([MISSING])

    @classmethod
    def any(cls) -> Type:
        return _ANY

    @classmethod
    def list(cls, item: Type | None = None) -> Type:
        return union([ListOf(item)])

    @classmethod
    def object(
        cls, fields: Mapping[str, Type] | None = None, *, others: Type | None = None
    ) -> Type:
        """A field that is not in `fields` is a mistake, unless `others` gives it a type."""
        return union([ObjectOf({} if fields is None and others else fields, others)])

    @classmethod
    def of(cls, sample: _Value) -> Type:
        """Values of the same kind as a sample."""
        if isinstance(sample, bool):
            return cls.boolean()
        if is_number(sample):
            return cls.number()
        if isinstance(sample, str):
            return cls.text()
        if isinstance(sample, LISTS):
            items = [case for item in sample for case in cases(cls.of(item))]
            return cls.list(union(items) if items else None)
        if isinstance(sample, Mapping):
            return cls.object({name: cls.of(value) for name, value in sample.items()})
        return cls.any()

    def __or__(self, other: Type) -> Type:
        return union(self._cases | other._cases)

    @property
    def kinds(self) -> frozenset[str]:
        """Of number, text, boolean, list, object, null and undefined."""
        return frozenset(map(kind_of, self._cases))

    @property
    def low(self) -> float:
        """No number of this type is lower. Infinity if there is no number."""
        return min((c.low for c in self._cases if isinstance(c, Between)), default=math.inf)

    @property
    def high(self) -> float:
        return max((c.high for c in self._cases if isinstance(c, Between)), default=-math.inf)

    @property
    def can_be_finite(self) -> bool:
        ranges = (case for case in self._cases if isinstance(case, Between))
        return any(case.low < math.inf and case.high > -math.inf for case in ranges)

    @property
    def can_be_true(self) -> bool:
        return TRUE in self._cases

    @property
    def can_be_false(self) -> bool:
        return FALSE in self._cases

    @property
    def can_be_truthy(self) -> bool:
        return bool(truthy_part(self)._cases)

    @property
    def can_be_falsy(self) -> bool:
        return bool(falsy_part(self)._cases)

    def describe(self) -> str:
        """In words, such as "a number or undefined"."""
        kinds = self.kinds
        if len(kinds) == len(_DESCRIBED):
            return "anything"
        words = dict(_DESCRIBED)
        if not self.can_be_finite:
            words["number"] = "infinite or NaN"
        if self.can_be_true != self.can_be_false:
            words["boolean"] = "true" if self.can_be_true else "false"
        return " or ".join(word for kind, word in words.items() if kind in kinds) or "nothing"


_ANY = Type(frozenset(_ANYTHING))
_Value: TypeAlias = object


def cases(type_: Type) -> frozenset[Case]:
    return type_._cases


def union(parts: Iterable[Case]) -> Type:
    unique = frozenset(parts)
    if len(unique) > _MOST_CASES and unique != _ANY._cases:
        ranges = {case for case in unique if isinstance(case, Between)}
        for kind, merged in ("text", AnyText()), ("list", ListOf(None)), ("object", _ANYTHING[-1]):
            alike = {case for case in unique if kind_of(case) == kind}
            unique = unique if len(alike) < 2 else unique - alike | {merged}
        if ranges:
            hull = Between(min(r.low for r in ranges), max(r.high for r in ranges))
            unique = unique - ranges | {hull}
    return Type(unique)


def case_of(value: object) -> Case:
    """For a value that is not a list or an object."""
    if is_number(value):
        return NAN if math.isnan(value) else Between(float(value), float(value))
    assert value is None or isinstance(value, (str, bool, Undefined))
    return Exactly(value)


def constant(case: Case) -> tuple[object] | None:
    """The case's value, if it has only one."""
    match case:
        case Exactly(value):
            return (value,)
        case Between(low, high) if low == high:
            return (low,)
        case NotANumber():
            return (math.nan,)
    return None


def kind_of(case: Case) -> str:
    match case:
        case Between() | NotANumber():
            return "number"
        case AnyText() | Exactly(str()):
            return "text"
        case ListOf():
            return "list"
        case ObjectOf():
            return "object"
        case Exactly(bool()):
            return "boolean"
    return "null" if case == NULL else "undefined"


def truthy_part(type_: Type) -> Type:
    return union(c for c in type_._cases if (only := constant(c)) is None or truthy(only[0]))


def falsy_part(type_: Type) -> Type:
    parts: list[Case] = []
    for case in type_._cases:
        if only := constant(case):
            parts += [] if truthy(only[0]) else [case]
        elif isinstance(case, Between) and case.low <= 0 <= case.high:
            parts.append(Between(0.0, 0.0))
        elif isinstance(case, AnyText):
            parts.append(Exactly(""))
    return union(parts)


def present_part(type_: Type) -> Type:
    return union(type_._cases - {NULL, MISSING})
