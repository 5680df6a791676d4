"""What was checked, what differs, and what could not be checked."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, Literal, get_args

import msgspec

from puzzlery._base.languages import english_json
from puzzlery._base.numbers import is_finite

MAX_LISTED = 1_000
_MAX_SHOWN = 200
# Not lists or objects, in which Python would take true for 1.
_PLAIN = frozenset({int, float, str, bool, type(None), dt.date})

Kind = Literal[
    "plays",
    "replays",
    "deeds",
    "contexts",
    "posts",
    "entries",
    "day bests",
    "boards",
    "puzzle stats",
    "player stats",
    "site stats",
    "badges",
    "news",
]


class Cause(StrEnum):
    WIPED = "it rests on deeds that were wiped"
    IMPORTED = "imported plays have no moves"
    NO_RULES = "the game's rules, as the puzzle pinned them, are not installed"
    OWN_WORDS = "a deleted player's own words are gone"
    CHECKPOINT = "a checkpoint's deeds are not kept"
    RECOMPUTING = "it is waiting to be recomputed"
    SITE_UNRECORDED = "release 0.1 did not record the site's stats as the play saw them"
    BACKFILLED = "a backfill by release 0.1 rebuilt a stat that it reads"
    BACKFILLING = "its backfill is running or has failed"
    OVERFLOW = "the sum would not have been a finite number"


class Difference(msgspec.Struct):
    kind: Kind
    subject: str
    stored: str
    expected: str


class Unchecked(msgspec.Struct):
    kind: Kind
    name: str
    cause: str
    count: int
    example: str


class Findings(msgspec.Struct, rename="camel"):
    checked: dict[Kind, int] = msgspec.field(default_factory=dict)
    difference_count: int = 0
    differences: list[Difference] = msgspec.field(default_factory=list)
    unchecked: list[Unchecked] = msgspec.field(default_factory=list)


class Audit:
    """Gathers findings. Each thing counts once: as checked, as different or as unchecked."""

    def __init__(self) -> None:
        self._checked: Counter[Kind] = Counter()
        self._different = 0
        self._differences: list[Difference] = []
        self._unchecked: dict[tuple[Kind, str, Cause], Unchecked] = {}
        self._is_waiting = False

    @contextmanager
    def waiting(self, is_waiting: bool) -> Iterator[None]:
        """While a recomputation is waiting, what differs is listed as not checked."""
        self._is_waiting = is_waiting
        try:
            yield
        finally:
            self._is_waiting = False

    def agree(self, kind: Kind, count: int = 1) -> None:
        self._checked[kind] += count

    def differ(self, kind: Kind, subject: str, stored: object, expected: object) -> None:
        if self._is_waiting:
            self.pass_over(kind, kind, subject, Cause.RECOMPUTING)
            return
        self._different += 1
        if len(self._differences) < MAX_LISTED:
            self._differences.append(Difference(kind, subject, _shown(stored), _shown(expected)))

    def pass_over(self, kind: Kind, name: str, owner: str, cause: Cause) -> None:
        first = Unchecked(kind, name, cause.value, 0, owner)
        self._unchecked.setdefault((kind, name, cause), first).count += 1

    def compare(
        self,
        kind: Kind,
        name: str,
        owner: str,
        stored: object,
        expected: object,
        *,
        excuse: Cause | None = None,
        wiped: bool = False,
    ) -> None:
        """An `excuse` explains a mismatch. If deeds are `wiped`, a match proves too little."""
        if not same(stored, expected):
            if excuse:
                self.pass_over(kind, name, owner, excuse)
            else:
                self.differ(kind, f"{name} of {owner}", stored, expected)
        elif wiped:
            self.pass_over(kind, name, owner, Cause.WIPED)
        elif stored is not None:
            self.agree(kind)

    def add(self, later: "Audit") -> None:
        """The findings of another part of the work."""
        self._checked.update(later._checked)
        self._different += later._different
        self._differences += later._differences[: MAX_LISTED - len(self._differences)]
        for key, left in later._unchecked.items():
            if key in self._unchecked:
                self._unchecked[key].count += left.count
            else:
                self._unchecked[key] = left

    def findings(self) -> Findings:
        unchecked = [self._unchecked[key] for key in sorted(self._unchecked)]
        checked = {kind: self._checked[kind] for kind in get_args(Kind) if self._checked[kind]}
        return Findings(checked, self._different, self._differences, unchecked)


def same(one: Any, other: Any) -> bool:
    """As JSON values, whose numbers are doubles."""
    if type(one) is type(other) and type(one) in _PLAIN and one == other:
        return True
    if is_finite(one) and is_finite(other):
        return float(one) == float(other)
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, str) and isinstance(other, str):
        return one == other  # Text in several languages is stored as its English.
    return type(one) is type(other) and bool(one == other)


def nearly(one: float, other: float) -> bool:
    """For sums of fractions, which round differently in another order."""
    if float(one).is_integer() and float(other).is_integer() and abs(one) < 2**53:
        return one == other
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-6)


def _shown(value: object) -> str:
    if value is None:
        return "nothing"
    text = value if isinstance(value, str) else english_json(value).decode()
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}…"
