"""What the dashboards share. Each figure comes with a query that gives the same numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.query import MAX_MEASURES, Query
from puzzlery._features.analytics.charts import Axis, Cell, Chart, Unit, bars, shown
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.bins import bins_for

HEADLINES = "Headlines"


class Headline(NamedTuple):
    name: str
    value: float | None
    query: Query
    unit: Unit = ""

    @property
    def text(self) -> str:
        return shown(self.value, self.unit)


class Table(NamedTuple):
    title: str
    about: str
    columns: dict[str, Unit]
    rows: Sequence[Sequence[Cell]]
    query: Query

    @property
    def queries(self) -> list[Query]:
        """The query, in parts if it has more measures than one may."""
        measures = list(self.query.measures.items())
        return [
            replace(self.query, measures=dict(measures[start : start + MAX_MEASURES]))
            for start in range(0, len(measures), MAX_MEASURES)
        ]

    def numbers(self) -> list[list[Cell]]:
        return [list(self.columns), *map(list, self.rows)]

    def table(self) -> list[list[str]]:
        units = self.columns.values()
        return [list(self.columns), *(list(map(shown, row, units)) for row in self.rows)]


class Dashboard(NamedTuple):
    headlines: list[Headline]
    charts: list[Chart]
    table: Table | None = None

    def downloads(self) -> dict[str, list[list[Cell]]]:
        """By title, each figure's numbers with their headings first."""
        figures: list[Chart | Table] = [each for each in self.charts if not each.is_empty]
        figures += [self.table] if self.table else []
        headlines: list[list[Cell]] = [
            [each.name for each in self.headlines],
            [each.value for each in self.headlines],
        ]
        return {HEADLINES: headlines} | {each.title: each.numbers() for each in figures}


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def percent(part: int, whole: int) -> str:
    return shown(share(part, whole), "share")


def headline(
    name: str, value: float | None, plays: Query, measure: str, unit: Unit = ""
) -> Headline:
    return Headline(name, value, replace(plays, measures={name: measure}), unit)


def narrowed(query: Query, condition: str) -> Query:
    return replace(query, filter=" && ".join(filter(None, (query.filter, condition))))


async def histogram(
    connection: Connection,
    plays: store.Rows,
    column: str,
    *,
    title: str,
    about: str,
    axis: str,
    query: Query,
    expression: str,
    not_lost: str = "Solved",
) -> Chart:
    """`query` and `expression` say in the query language what `plays` and `column` say in SQL."""
    edges, labels = bins_for(await store.percentiles(connection, plays, column))
    counts = await store.tally(connection, plays, column, edges)
    taken = {place for place, _ in counts}
    places = [at for at in range(len(labels)) if at in taken or (taken and 0 < at < len(edges))]
    series = [
        bars(name, [labels[at] for at in places], [counts.get((at, lost), 0) for at in places])
        for name, lost in ((not_lost, False), ("Lost", True))
    ]
    lost = "!solved" if query.of == "completions" else "$play.finished && !solved"
    query = replace(
        narrowed(query, f"{expression} !== undefined"),
        group_by={f"{axis}, from": _lower_edge(expression, edges)},
        measures={not_lost: f"sum(!({lost}))", "Lost": f"sum({lost})"},
    )
    axes = Axis(axis, "category"), Axis("Plays")
    ends: list[Cell] = [None, *edges, None]
    keys: dict[str, Sequence[Cell]] = {
        axis: [labels[at] for at in places],
        "From": [ends[at] for at in places],
        "Under": [ends[at + 1] for at in places],
    }
    return Chart(title, about, *axes, series, stacked=True, query=query, keys=keys)


def _lower_edge(value: str, edges: Sequence[float]) -> str:
    """Whatever lies beyond the edges goes in one more bin at that side."""
    step = round(edges[1] - edges[0], 2)
    width, least, most = (f"{each:.15g}" for each in (step, round(edges[0] - step, 2), edges[-1]))
    within = f"min(max({value}, {least}), {most})"
    if step >= 1:
        return f"floor({within} / {width}) * {width}"
    # `floor` would not do, because 0.3 / 0.1 is just under 3.
    nearest = f"round({within} / {width})"
    return f"round(({nearest} - ({within} < round({nearest} * {width}, 2))) * {width}, 2)"
