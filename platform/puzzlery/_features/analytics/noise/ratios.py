"""Which measures can have an interval: those that divide one sum over players by another."""

from collections.abc import Collection
from typing import NamedTuple

from puzzlery_expr import _tree as tree

_SUMS = ("count", "sum", "players")


class Aggregate(NamedTuple):
    function: str
    sql: str
    # It counts plays or players that pass a test, or is the mean of a test.
    is_of_test: bool


class Ratio(NamedTuple):
    """The measure is `shift + scale × top / bottom`. The two are SQL aggregates."""

    top: str
    bottom: str
    may_be_share: bool
    scale: float = 1
    shift: float = 0

    @property
    def reads_as_share(self) -> bool:
        """`1 - avg(solved)` does, but `100 * avg(solved)` is a percentage already."""
        return self.may_be_share and (self.scale, self.shift) in ((1, 0), (-1, 1))

    def scaled(self, share: float) -> float:
        return self.shift + self.scale * share


class _Sum(NamedTuple):
    aggregate: Aggregate
    scale: float = 1


_Part = Ratio | _Sum | float | None


def ratio_of(node: tree.Node, aggregates: dict[str, Aggregate]) -> Ratio | None:
    part = _read(node, aggregates)
    return part if isinstance(part, Ratio) and part.scale else None


def is_estimate(aggregates: Collection[Aggregate]) -> bool:
    """A plain count or total says what happened, so nobody expects it to have an interval."""
    observed = (*_SUMS, "distinct", "min", "max", "mode")
    return any(each.function not in observed for each in aggregates)


def _read(node: tree.Node, aggregates: dict[str, Aggregate]) -> _Part:
    match node:
        case tree.Literal(_, float(number)):
            return number
        case tree.Name(_, name) if aggregates[name].function == "avg":
            values = aggregates[name].sql.removeprefix("avg")
            return Ratio(f"sum{values}", f"count{values}", aggregates[name].is_of_test)
        case tree.Name(_, name) if aggregates[name].function in _SUMS:
            return _Sum(aggregates[name])
        case tree.Unary(_, "-", operand):
            return _combined("*", -1.0, _read(operand, aggregates))
        case tree.Binary(_, operator, left, right):
            return _combined(operator, _read(left, aggregates), _read(right, aggregates))
    return None


def _combined(operator: str, left: _Part, right: _Part) -> _Part:
    match operator, left, right:
        case "/", _Sum(top, scale), _Sum(bottom, divisor) if divisor:
            return Ratio(top.sql, bottom.sql, _may_be_share(top, bottom), scale / divisor)
        case "/", _, float(number) if number:
            return _combined("*", 1 / number, left)
        case ("*", float(number), other) | ("*", other, float(number)):
            return _times(other, number)
        case ("+", float(number), Ratio() as ratio) | ("+", Ratio() as ratio, float(number)):
            return ratio._replace(shift=ratio.shift + number)
        case "-", _, _:
            return _combined("+", left, _times(right, -1.0))
    return None


def _times(part: _Part, number: float) -> _Part:
    if isinstance(part, Ratio):
        return part._replace(scale=part.scale * number, shift=part.shift * number)
    if isinstance(part, _Sum):
        return part._replace(scale=part.scale * number)
    return None if part is None else part * number


def _may_be_share(top: Aggregate, bottom: Aggregate) -> bool:
    are_alike = (top.function == "players") == (bottom.function == "players")
    return top.is_of_test and are_alike and (bottom.is_of_test or bottom.function != "sum")
