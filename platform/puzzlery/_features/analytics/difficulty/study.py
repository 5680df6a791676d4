"""From a request to the whole answer."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlery._base.date_range import read_span
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.difficulty import Difficulty, Estimate, PuzzleRating, Tier
from puzzlery._features.analytics.difficulty import lognormal, store
from puzzlery._features.analytics.difficulty.lognormal import Bin, Quantile
from puzzlery._features.analytics.difficulty.ratings import Rating, Ratings, rate
from puzzlery._features.analytics.difficulty.sample import Sample
from puzzlery._features.analytics.difficulty.tiers import persisted_deeds, propose, read_percents
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.site import Site

FEWEST_PLAYS = 20
MAX_PLAYS = 2_000_000
MAX_PUZZLES = 1_200
# A reported game may say anything, and one time of 1e300 would swamp σ.
LEAST_SECONDS, MOST_SECONDS = 0.1, 86_400
_LEAST_SIGMA = 0.001
# The gap between the fitted and real shares that is worth a warning, if chance cannot explain it.
_POOR_FIT = 0.05
# Lilliefors' 1% point, times the root of the number of plays.
_CHANCE_GAP = 1.035


@dataclass(frozen=True)
class Fits:
    plays: int
    unsolved: int
    untimed: int
    implausible: int
    mu: Estimate
    sigma: Estimate
    histogram: list[Bin]
    quantiles: list[Quantile]
    puzzle_ids: list[int]
    ratings: Ratings
    tiers: list[Tier]
    warnings: list[str]


async def study(
    site: Site, game: str, since: str, until: str, percents: str
) -> tuple[Difficulty, Fits]:
    first, last = read_span(site.calendar, since, until)
    wanted = read_percents(percents)
    async with reading(site) as connection:
        content = (await site.revisions.production(connection)).content
        plays = await store.plays(connection, game, first, last, MAX_PLAYS + 1)
        if not len(plays):
            content.config(game)  # It refuses an unknown game, with the nearest name.
        # Holding the connection lets the pool's size bound how many fits are in memory.
        fits = await asyncio.to_thread(fit_plays, plays, wanted)
        puzzles = await store.puzzles(connection, fits.puzzle_ids)
    ratings = [
        PuzzleRating(puzzle, *puzzles[puzzle], rating.plays, rating.raw, rating.adjusted)
        for puzzle, rating in zip(fits.puzzle_ids, fits.ratings.puzzles, strict=True)
    ]
    difficulty = Difficulty(
        plays=fits.plays,
        left_out=len(plays) - fits.plays,
        mu=fits.mu,
        sigma=fits.sigma,
        puzzles=sorted(ratings, key=lambda rating: (rating.date, rating.id)),
        tiers=fits.tiers,
        persisted_deeds=persisted_deeds(fits.tiers),
        warnings=fits.warnings,
    )
    return difficulty, fits


async def rate_puzzles(
    connection: Connection, game: str, first: dt.date, last: dt.date
) -> tuple[dict[int, Rating], list[str]]:
    """Only the ratings of a study, by puzzle id, and the warnings that bear on them."""
    plays = await store.plays(connection, game, first, last, MAX_PLAYS + 1)
    sample, _ = await asyncio.to_thread(_sample, plays)
    ratings = await asyncio.to_thread(rate, sample)
    return dict(zip(sample.puzzle_ids, ratings.puzzles, strict=True)), _rating_warnings(ratings)


def _sample(plays: NDArray[Any]) -> tuple[Sample, NDArray[np.bool_]]:
    """The plays that can be fitted, and which of `plays` they are."""
    _refuse_past(MAX_PLAYS, len(plays), "plays")
    is_plausible = (plays["seconds"] >= LEAST_SECONDS) & (plays["seconds"] <= MOST_SECONDS)
    kept = plays["solved"] & is_plausible
    seconds = plays["seconds"][kept].astype(np.float64)
    if len(seconds) < FEWEST_PLAYS:
        raise InvalidError(
            f"A fit needs {FEWEST_PLAYS} solved plays with a time from {LEAST_SECONDS} seconds to "
            f"a day. These days have {len(seconds)}, of {len(plays):,} finished. Choose more days.",
            field="from",
            code="too-few-plays",
        )
    sample = Sample.of(plays["player"][kept], plays["puzzle"][kept], seconds)
    _refuse_past(MAX_PUZZLES, len(sample.puzzle_ids), "puzzles")
    if sample.logs.std() < _LEAST_SIGMA:
        message = f"Every play took about {seconds[0]:g} seconds, so there is no spread to fit."
        raise InvalidError(message, field="game", code="equal-times")
    return sample, kept


def fit_plays(plays: NDArray[Any], percents: Sequence[float]) -> Fits:
    sample, kept = _sample(plays)
    timed = plays["solved"] & (plays["seconds"] > 0)
    seconds, points = (plays[name][kept].astype(np.float64) for name in ("seconds", "points"))
    mu, sigma = lognormal.fit(sample)
    # As rounded, so that the shares are those of the figures that a designer copies.
    curve = NormalDist(mu.value, sigma.value)
    quantiles, ratings = lognormal.quantiles(sample.logs, curve), rate(sample)
    solved, with_time = int(plays["solved"].sum()), int(timed.sum())
    return Fits(
        plays=len(seconds),
        unsolved=len(plays) - solved,
        untimed=solved - with_time,
        implausible=with_time - len(seconds),
        mu=mu,
        sigma=sigma,
        histogram=lognormal.histogram(sample.logs, curve),
        quantiles=quantiles,
        puzzle_ids=sample.puzzle_ids,
        ratings=ratings,
        tiers=propose(percents, seconds, points, curve),
        warnings=_curve_warnings(len(seconds), curve, quantiles) + _rating_warnings(ratings),
    )


def _curve_warnings(plays: int, curve: NormalDist, quantiles: Sequence[Quantile]) -> list[str]:
    gap = max(abs(curve.cdf(np.log(each.seconds)) - each.share) for each in quantiles)
    if gap > max(_POOR_FIT, _CHANCE_GAP / plays**0.5):
        return [
            f"These times are not log-normal: the curve misplaces up to {gap:.0%} of plays. "
            "Prefer the time cut-offs to the curve."
        ]
    return []


def _rating_warnings(ratings: Ratings) -> list[str]:
    if not ratings.allows_for_players and len(ratings.puzzles) > 1:
        return [
            "Too few players solved the same puzzles to allow for who played, "
            "so the ratings are the raw figures."
        ]
    return []


def _refuse_past(limit: int, count: int, things: str) -> None:
    if count > limit:
        message = f"These days have over {limit:,} {things}, the limit. Choose fewer days."
        raise InvalidError(message, field="from", code="too-many")
