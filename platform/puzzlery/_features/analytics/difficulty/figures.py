"""The page's charts."""

import math
from collections.abc import Sequence

from puzzlery._base.wire.difficulty import PuzzleRating
from puzzlery._features.analytics.charts import Axis, Chart, bars, line, scatter
from puzzlery._features.analytics.difficulty.lognormal import Bin, Quantile


def histogram(bins: Sequence[Bin]) -> Chart:
    middles = [math.sqrt(each.low * each.high) for each in bins]
    # Bars on a log axis would differ in width, so each is a category.
    digits = next(d for d in range(12) if len({round(each, d) for each in middles}) == len(bins))
    labels = [f"{each:,.{digits}f} s" for each in middles]
    return Chart(
        "Solve times",
        "Time is on a log scale, where log-normal times make a bell.",
        Axis("Time", "category"),
        Axis("Plays"),
        [
            bars("Plays", labels, [each.plays for each in bins]),
            line("Fitted curve", labels, [round(each.fitted, 1) for each in bins]),
        ],
    )


def quantile_plot(quantiles: Sequence[Quantile]) -> Chart:
    fitted = [each.fitted for each in quantiles]
    return Chart(
        "Q-Q plot",
        "Where the points leave the line, the curve is wrong about those players.",
        Axis("Fitted time", "log", "seconds"),
        Axis("Real time", "log", "seconds"),
        [
            scatter("Plays", fitted, [each.seconds for each in quantiles]),
            line("A perfect fit", fitted, fitted, dashed=True),
        ],
    )


def ratings(puzzles: Sequence[PuzzleRating]) -> Chart:
    dates = [str(each.date) for each in puzzles]
    adjusted = [each.adjusted for each in puzzles]
    ends = [(each.low, each.high) for each in adjusted]
    return Chart(
        "Difficulty by day",
        "With 95% intervals. A puzzle whose interval crosses the line may be an ordinary one.",
        Axis("Day", "date"),
        Axis("× as long as usual"),
        [
            scatter("Allowing for who played", dates, [each.value for each in adjusted], ends),
            scatter("Raw", dates, [each.raw for each in puzzles]),
            line("Usual", dates, [1] * len(dates), dashed=True),
        ],
    )
