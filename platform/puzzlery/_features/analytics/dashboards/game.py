"""How a game's plays end, and how its variants compare."""

import datetime as dt

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.charts import Axis, Chart, Unit, bars
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.dashboard import (
    Dashboard,
    Headline,
    Table,
    headline,
    histogram,
    share,
)
from puzzlery._features.analytics.dashboards.medals import medal_charts


async def game_dashboard(
    connection: Connection, game: str, first: dt.date, last: dt.date
) -> Dashboard:
    plays = store.finished(game, first, last)
    query = Query(game=game, first=str(first), last=str(last), measures={})
    whole, variants = await store.summaries(connection, plays)
    headlines = headlines_of(whole, query)
    charts = await result_charts(connection, plays, query, whole.finished)
    if len(variants) < 2:
        return Dashboard(headlines, charts)
    names = [variant_name(each.variant, each.subvariant) or "No variant" for each in variants]
    groups = ["variant", "subvariant"] if any(each.subvariant for each in variants) else ["variant"]
    query = replace(query, group_by={group: group for group in groups})
    columns = list(zip(*(headlines_of(each, query) for each in variants), strict=True))
    for cells, about in (columns[-2], "Over finished plays."), (columns[-1], "Over solved plays."):
        title = cells[0].name
        charts.append(
            Chart(
                f"{title} by variant",
                f"{about} Variants fall on different days, so who played may differ too.",
                Axis("Variant", "category"),
                Axis(title, unit=cells[0].unit),
                [bars(title, names, [cell.value for cell in cells])],
                query=cells[0].query,
            )
        )
    measures = {each.name: each.query.measures[each.name] for each in headlines}
    units: dict[str, Unit] = {"Variant": "", "Puzzles": ""}
    table = Table(
        "Variants side by side",
        "Finished plays of the puzzles dated in this range, by their variant’s slug.",
        units | {each.name: each.unit for each in headlines},
        [
            [name, variant.puzzles, *(column[place].value for column in columns)]
            for place, (name, variant) in enumerate(zip(names, variants, strict=True))
        ],
        replace(query, measures={"Puzzles": "distinct(puzzle)"} | measures),
    )
    return Dashboard(headlines, charts, table)


def variant_name(variant: str | None, subvariant: str | None) -> str:
    return " / ".join(filter(None, (variant, subvariant)))


def headlines_of(summary: store.Summary, plays: Query) -> list[Headline]:
    solve_time = "median(solved ? time : undefined)"
    return [
        headline("Plays finished", summary.finished, plays, "count()"),
        headline("Players", summary.players, plays, "players()"),
        headline("Solved", share(summary.solved, summary.finished), plays, "avg(solved)", "share"),
        headline("Median score", summary.median_points, plays, "median(points)"),
        headline("Median solve time", summary.median_time, plays, solve_time, "seconds"),
    ]


async def result_charts(
    connection: Connection, plays: store.Rows, query: Query, finished: int
) -> list[Chart]:
    charts = [
        await histogram(
            connection,
            plays,
            deed,
            title=title,
            about=f"Finished plays that have a {deed} deed. A bar includes its lower end only, "
            "and far-out values share a bar at the side.",
            axis=axis,
            query=query,
            expression=deed,
        )
        for deed, title, axis in (("points", "Scores", "Points"), ("time", "Times", "Seconds"))
    ]
    return charts + await medal_charts(connection, plays, query, finished)
