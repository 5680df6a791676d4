"""Charts as plain data. analytics/charts.html lays one out, and analytics/charts.js draws it.

A page with charts extends analytics/charted.html and is rendered with `charts=True`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from puzzlery._base.wire.query import Query

Label = str | float
Cell = Label | None
Mark = Literal["bars", "line", "dashes", "points", "cells"]
Scale = Literal["category", "date", "linear", "log"]
Unit = Literal["", "share", "seconds"]


@dataclass(frozen=True)
class Axis:
    title: str
    scale: Scale = "linear"
    # A share runs from 0 to 1, and is shown as a percentage.
    unit: Unit = ""


@dataclass(frozen=True)
class Series:
    name: str
    mark: Mark
    x: Sequence[Label]
    # None leaves a gap.
    y: Sequence[float | None]
    # The low and high end for each point.
    intervals: Sequence[tuple[float, float] | None] = ()
    # For cells: what stands in each that has no value.
    blanks: Sequence[str] = ()


@dataclass(frozen=True)
class Chart:
    """Series of any marks may share a chart, except cells. Every text is shown as text."""

    title: str
    about: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    stacked: bool = False
    # It gives the same numbers.
    query: Query | None = None
    # A file's first columns, for a chart whose labels hold numbers that a spreadsheet cannot read.
    keys: Mapping[str, Sequence[Cell]] | None = None

    @property
    def is_empty(self) -> bool:
        return not any(
            any(each.blanks) or any(y is not None for y in each.y) for each in self.series
        )

    def table(self) -> list[list[str]]:
        """The numbers behind it, headings first."""
        if self.series[0].mark == "cells":
            headings = [self.y.title, *(shown(x) for x in self.series[0].x)]
            return [headings, *([each.name, *self._cells(each)] for each in self.series)]
        if all(list(each.x) == list(self.series[0].x) for each in self.series):
            labels = [shown(x, self.x.unit) for x in self.series[0].x]
            rows = zip(labels, *map(self._cells, self.series), strict=True)
            return [[self.x.title, *(each.name for each in self.series)], *map(list, rows)]
        return [
            ["Series", self.x.title, self.y.title],
            *(
                [each.name, shown(x, self.x.unit), cell]
                for each in self.series
                for x, cell in zip(each.x, self._cells(each), strict=True)
            ),
        ]

    def numbers(self) -> list[list[Cell]]:
        """The same unrounded, for a file. The series must share their `x`."""
        across = self.series[0].x
        if self.series[0].mark == "cells":
            keys = self.keys or {self.y.title: [each.name for each in self.series]}
            headings = [f"{self.x.title}: {x}" for x in across]
            columns = [[each.y[at] for each in self.series] for at in range(len(across))]
        else:
            keys = self.keys or {self.x.title: across}
            headings = [each.name for each in self.series]
            columns = [list(each.y) for each in self.series]
        return [[*keys, *headings], *map(list, zip(*keys.values(), *columns, strict=True))]

    def _cells(self, series: Series) -> list[str]:
        cells = [shown(y, self.y.unit) for y in series.y]
        for place, ends in enumerate(series.intervals):
            if ends:
                cells[place] += f" ({' to '.join(shown(end, self.y.unit) for end in ends)})"
        for place, blank in enumerate(series.blanks):
            cells[place] = blank or cells[place]
        return cells


def bars(name: str, x: Sequence[Label], y: Sequence[float | None]) -> Series:
    return Series(name, "bars", x, y)


def line(
    name: str, x: Sequence[Label], y: Sequence[float | None], *, dashed: bool = False
) -> Series:
    return Series(name, "dashes" if dashed else "line", x, y)


def scatter(
    name: str,
    x: Sequence[Label],
    y: Sequence[float | None],
    intervals: Sequence[tuple[float, float] | None] = (),
) -> Series:
    return Series(name, "points", x, y, intervals)


def heatmap_row(name: str, x: Sequence[Label], cells: Sequence[float | str]) -> Series:
    """A chart of these is a heatmap. A text marks a cell that has no value."""
    values = [None if isinstance(cell, str) else cell for cell in cells]
    blanks = [cell if isinstance(cell, str) else "" for cell in cells]
    return Series(name, "cells", x, values, blanks=blanks)


def shown(value: Label | None, unit: Unit = "") -> str:
    if value is None:
        return "–"
    if isinstance(value, str):
        return value
    if unit == "share":
        return f"{value:.1%}"
    if abs(value) >= 1e15 or 0 < abs(value) < 1:
        digits = f"{value:.3g}"
    else:
        digits = f"{value:,.2f}".rstrip("0").rstrip(".")
    return f"{digits} s" if unit == "seconds" else digits
