"""What a query knows of a play, besides its deeds."""

from collections.abc import Callable
from typing import Any, NamedTuple

from puzzlery._features.analytics.query.values import Kind, Value
from puzzlery_expr import Type

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# Counted from a Monday, which no puzzle comes before.
_WEEKDAY = "(date - date '1900-01-01') % 7"


class Fact(NamedTuple):
    kind: Kind
    about: str
    sql: str
    # Quicker to group by, and in a better order. `show` turns it into the value.
    key: str
    show: Callable[[Any], Any] = lambda key: key
    certain: bool = True

    @property
    def value(self) -> Value:
        return Value({self.kind: self.sql}, certain=self.certain)

    @property
    def type(self) -> Type:
        type_ = {"number": Type.number, "text": Type.text, "boolean": Type.boolean}[self.kind]()
        return type_ if self.certain else type_ | Type.missing()


def _id(about: str, column: str) -> Fact:
    return Fact("number", about, f"{column}::float8", column)


def _day(about: str, sql: str) -> Fact:
    return Fact("text", about, f"({sql})::text", sql, str)


FACTS = {
    "date": _day("The puzzle's date, as '2025-03-12'.", "date"),
    "weekday": Fact(
        "text",
        "Its day, from 'Monday' to 'Sunday'.",
        f"(array{list(WEEKDAYS)})[{_WEEKDAY} + 1]",
        _WEEKDAY,
        WEEKDAYS.__getitem__,
    ),
    "week": _day("The date of that week's Monday.", f"date - {_WEEKDAY}"),
    "month": Fact("text", "As '2025-03'.", "left(date::text, 7)", "left(date::text, 7)"),
    "puzzle": _id("The puzzle's id.", "puzzle_id"),
    "variant": Fact("text", "Its variant's slug, if any.", "variant", "variant", certain=False),
    "subvariant": Fact("text", "Its subvariant's.", "subvariant", "subvariant", certain=False),
    "revision": Fact(
        "number",
        "The revision that it was played under, unless it was imported.",
        "revision_id::float8",
        "revision_id",
        certain=False,
    ),
    "player": _id("The player's id.", "player_id"),
    "solved": Fact("boolean", "False for a loss.", "solved", "solved"),
    "archive": Fact("boolean", "True if it was played after its day.", "archive", "archive"),
}
