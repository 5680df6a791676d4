"""What the dashboards share."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.charts import Axis, Chart, bars, shown
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.bins import bins_for


class Dashboard(NamedTuple):
    figures: dict[str, str]
    charts: list[Chart]
    # Headings first.
    table: Sequence[Sequence[str]] = ()


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def percent(part: int, whole: int) -> str:
    return shown(share(part, whole), "share")


async def histogram(
    connection: Connection,
    plays: store.Rows,
    column: str,
    *,
    title: str,
    about: str,
    axis: str,
    not_lost: str = "Solved",
) -> Chart:
    edges, labels = bins_for(await store.percentiles(connection, plays, column))
    counts = await store.tally(connection, plays, column, edges)
    taken = {place for place, _ in counts}
    places = [at for at in range(len(labels)) if at in taken or (taken and 0 < at < len(edges))]
    series = [
        bars(name, [labels[at] for at in places], [counts.get((at, lost), 0) for at in places])
        for name, lost in ((not_lost, False), ("Lost", True))
    ]
    return Chart(title, about, Axis(axis, "category"), Axis("Plays"), series, stacked=True)
