"""How a game's plays end, and how its variants compare."""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.charts import Axis, Chart, bars, shown
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.dashboard import Dashboard, histogram, percent

MOST_MEDALS = 12


async def game_dashboard(
    connection: Connection, game: str, first: dt.date, last: dt.date
) -> Dashboard:
    plays = store.finished(game, first, last)
    whole, variants = await store.summaries(connection, plays)
    charts = await result_charts(connection, plays, whole.finished)
    if len(variants) < 2:
        return Dashboard(figures_of(whole), charts)
    names = [variant_name(each.variant, each.subvariant) or "No variant" for each in variants]
    charts += [
        Chart(
            f"{y.title} by variant",
            f"{about} Variants fall on different days, so who played may differ too.",
            Axis("Variant", "category"),
            y,
            [bars(y.title, names, values)],
        )
        for y, about, values in (
            (Axis("Median score"), "Over finished plays.", [v.median_points for v in variants]),
            (
                Axis("Median solve time", unit="seconds"),
                "Over solved plays.",
                [v.median_time for v in variants],
            ),
        )
    ]
    table = [["Variant", "Puzzles", *figures_of(whole)]] + [
        [name, shown(each.puzzles), *figures_of(each).values()]
        for name, each in zip(names, variants, strict=True)
    ]
    return Dashboard(figures_of(whole), charts, table)


def variant_name(variant: str | None, subvariant: str | None) -> str:
    return " / ".join(filter(None, (variant, subvariant)))


def figures_of(summary: store.Summary) -> dict[str, str]:
    return {
        "Plays finished": shown(summary.finished),
        "Players": shown(summary.players),
        "Solved": percent(summary.solved, summary.finished),
        "Median score": shown(summary.median_points),
        "Median solve time": shown(summary.median_time, "seconds"),
    }


async def result_charts(connection: Connection, plays: store.Rows, finished: int) -> list[Chart]:
    charts = [
        await histogram(
            connection,
            plays,
            deed,
            title=title,
            about=f"Finished plays that have a {deed} deed. A bar includes its lower end only, "
            "and far-out values share a bar at the side.",
            axis=axis,
        )
        for deed, title, axis in (("points", "Scores", "Points"), ("time", "Times", "Seconds"))
    ]
    medals, total = await store.medals(connection, plays, MOST_MEDALS)
    if not total:
        return charts
    counts = list(medals.items())
    if others := total - sum(medals.values()):
        counts.append(("All others", others))
    about = f"Shares of the plays that have a medal deed: {total:,} of {finished:,} finished."
    if total < finished:
        about += " A deed that is not persisted is wiped when its day closes."
    shares = bars("Share", [name for name, _ in counts], [count / total for _, count in counts])
    axes = Axis("Medal", "category"), Axis("Share", unit="share")
    return [*charts, Chart("Medals", about, *axes, [shares])]
