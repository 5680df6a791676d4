"""The page's figures, as numbers to download and as queries.

A query can read the fitted ratings. The fitted curve, and the intervals of μ and σ, are only in the
downloads.
"""

import math
from statistics import NormalDist

import numpy as np
from msgspec.structs import replace

from puzzlery._base.wire.difficulty import Difficulty, PuzzleRating
from puzzlery._base.wire.query import MAX_MEASURES, Query
from puzzlery._features.analytics.charts import Cell
from puzzlery._features.analytics.dashboards.dashboard import Table
from puzzlery._features.analytics.difficulty.study import LEAST_SECONDS, MOST_SECONDS, Fits

_IS_FITTED = f"solved && time >= {LEAST_SECONDS} && time <= {MOST_SECONDS}"
_ADJUSTED = "Allowing for who played"


def tables(found: Difficulty, fits: Fits, finished: Query) -> dict[str, Table]:
    """By title. `finished` is the plays of the game and days that were studied."""
    fitted = replace(finished, filter=_IS_FITTED)
    hardest_first = sorted(found.puzzles, key=lambda puzzle: -puzzle.adjusted.value)
    every = (
        _fit(fits, finished),
        _histogram(fits, fitted),
        _quantiles(fits, fitted),
        _ratings("Difficulty by day", found.puzzles, fitted),
        _cut_offs(fits, fitted),
        _ratings("Hardest first", hardest_first, replace(fitted, order_by=f"-{_ADJUSTED}")),
    )
    return {table.title: table for table in every}


def _table(title: str, about: str, rows: list[dict[str, Cell]], query: Query) -> Table:
    return Table(title, about, dict.fromkeys(rows[0], ""), [[*r.values()] for r in rows], query)


def _fit(fits: Fits, finished: Query) -> Table:
    logs = f"{_IS_FITTED} ? log(time) : undefined"
    figures = {
        "Plays fitted": (fits.plays, f"sum({_IS_FITTED})"),
        "Unsolved": (fits.unsolved, "sum(!solved)"),
        "No time above 0": (fits.untimed, "sum(solved && !(time > 0))"),
        "Implausible time": (fits.implausible, f"sum(solved && time > 0 && !({_IS_FITTED}))"),
        "μ": (fits.mu.value, f"avg({logs})"),
        "σ": (fits.sigma.value, f"stddev({logs})"),
    }
    row: dict[str, Cell] = {name: value for name, (value, _) in figures.items()}
    for name, estimate in ("μ", fits.mu), ("σ", fits.sigma):
        row |= {f"{name} low": estimate.low, f"{name} high": estimate.high}
    measures = {name: measure for name, (_, measure) in figures.items()}
    about = "The query leaves out the intervals."
    return _table("The fit", about, [row], replace(finished, measures=measures))


def _histogram(fits: Fits, fitted: Query) -> Table:
    bins = fits.histogram
    low = math.log(bins[0].low)
    width = (math.log(bins[-1].high) - low) / len(bins)
    bar = f"min(floor((log(time) - {low}) / {width}) + 1, {len(bins)})"
    measures = {"Plays": "count()", "Quickest": "min(time)", "Slowest": "max(time)"}
    headings = "Bar", "From", "To", "Plays", "Fitted curve"
    return _table(
        "Solve times",
        "The query gives each bar’s plays and their range of times, without the fitted curve.",
        [dict(zip(headings, (at, *each), strict=True)) for at, each in enumerate(bins, 1)],
        replace(fitted, group_by={"Bar": bar}, measures=measures),
    )


def _quantiles(fits: Fits, fitted: Query) -> Table:
    quantiles, measures = fits.quantiles, {}
    for place in np.linspace(0, len(quantiles) - 1, MAX_MEASURES).round().astype(int):
        share = quantiles[place].share
        # The plot puts the first play half a step above 0, and `percentile` puts it at 0.
        fraction = min(max((fits.plays * share - 0.5) / (fits.plays - 1), 0), 1)
        measures[f"{share:.2%}"] = f"percentile(time, {fraction:.12g})"
    return _table(
        "Q-Q plot",
        f"The query gives the real time at {MAX_MEASURES} of these points.",
        [dict(zip(("Share", "Fitted time", "Real time"), each, strict=True)) for each in quantiles],
        replace(fitted, measures=measures),
    )


def _ratings(title: str, puzzles: list[PuzzleRating], fitted: Query) -> Table:
    return _table(
        title,
        "",
        [
            {
                "Date": str(each.date),
                "Puzzle": each.id,
                "Variant": each.variant,
                "Plays": each.plays,
                "Raw": each.raw,
                _ADJUSTED: each.adjusted.value,
                "Low": each.adjusted.low,
                "High": each.adjusted.high,
            }
            for each in puzzles
        ],
        replace(
            fitted,
            group_by={"Date": "date", "Puzzle": "puzzle", "Variant": "variant"},
            measures={
                # The query page draws its first measure.
                _ADJUSTED: "max($puzzle.rating)",
                "Low": "max($puzzle.ratingLow)",
                "High": "max($puzzle.ratingHigh)",
                "Raw": "max($puzzle.rawRating)",
                "Plays": "count()",
            },
        ),
    )


def _cut_offs(fits: Fits, fitted: Query) -> Table:
    curve = NormalDist(fits.mu.value, fits.sigma.value)
    rows: list[dict[str, Cell]] = []
    measures = {}
    for tier in fits.tiers:
        on_curve = math.exp(curve.inv_cdf(tier.percent / 100))
        for kind, cut_off, test in (
            ("Time", tier.time, f"time <= {tier.time.value}"),
            ("Points", tier.points, tier.points and f"points >= {tier.points.value}"),
            ("Curve score", tier.curve, f"time <= {on_curve}"),
        ):
            if cut_off:
                name = f"{kind}, top {tier.percent}%"
                rows.append({"Cut-off": name, "At": cut_off.value, "Gives, in %": cut_off.percent})
                measures[name] = f"round(100 * avg({test}), 2)"
    about = "The query gives the percentage of plays that reach each."
    return _table("Cut-offs", about, rows, replace(fitted, measures=measures))
