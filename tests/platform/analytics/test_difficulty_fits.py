"""Every play here is simulated, from known parameters."""

from statistics import NormalDist

import msgspec
import numpy as np
import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._features.analytics.difficulty import figures, lognormal, ratings, store, study
from puzzlery._features.analytics.difficulty.sample import Sample
from puzzlery._features.analytics.difficulty.tiers import propose, read_percents
from puzzlery._features.analytics.student import student

MU, DAYS, PLAYERS, NOISE = 5.5, 0.3, 0.6, 0.5
SIGMA = (DAYS**2 + PLAYERS**2 + NOISE**2) ** 0.5


def simulate(random, players=150, days=20, picky=0.0):
    """Many players come once or twice. With `picky`, quick ones choose hard days."""
    hardness, pace = random.normal(0, DAYS, days), random.normal(0, PLAYERS, players)
    keenness = random.choice([-3, 0.5], (players, 1))
    odds = np.exp(keenness - picky * np.outer(pace / PLAYERS, hardness / DAYS))
    who, day = np.nonzero(random.random(odds.shape) < odds / (1 + odds))
    logs = MU + hardness[day] + pace[who] + random.normal(0, NOISE, len(who))
    sample = Sample.of(who, day, np.exp(logs))
    return sample, np.exp(hardness - hardness[day].mean())[sample.puzzle_ids]


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def rows(seconds, puzzles=1, points=np.nan):
    plays = np.zeros(len(seconds), store._ROW)
    plays["player"], plays["puzzle"] = np.divmod(np.arange(len(seconds)), puzzles)
    plays["solved"], plays["seconds"], plays["points"] = True, seconds, points
    return plays


def test_mu_and_sigma_are_recovered_and_the_charts_agree():
    sample, _ = simulate(np.random.default_rng(1), players=3000, days=200)
    mu, sigma = lognormal.fit(sample)
    assert (mu.value, sigma.value) == pytest.approx((MU, SIGMA), abs=0.06)
    curve = NormalDist(mu.value, sigma.value)
    bins = lognormal.histogram(sample.logs, curve)
    assert sum(each.plays for each in bins) == len(sample.logs)
    assert sum(abs(each.plays - each.fitted) for each in bins) < 0.04 * len(sample.logs)
    quantiles = lognormal.quantiles(sample.logs, curve)
    assert len(quantiles) == lognormal.MOST_QUANTILES
    assert all(each.seconds == pytest.approx(each.fitted, rel=0.1) for each in quantiles)


def test_intervals_cover_the_truth_about_95_times_in_100():
    random, mus, sigmas, days = np.random.default_rng(2), [], [], []
    for _ in range(400):
        sample, truth = simulate(random)
        mu, sigma = lognormal.fit(sample)
        mus.append(covers(mu, MU))
        sigmas.append(covers(sigma, SIGMA))
        days += map(covers, (each.adjusted for each in ratings.rate(sample).puzzles), truth)
    assert np.mean([mus, sigmas], axis=1) == pytest.approx(0.95, abs=0.03)
    assert np.mean(days) == pytest.approx(0.95, abs=0.01)


def test_ratings_see_through_quick_players_choosing_hard_days():
    random, raw, adjusted, covered = np.random.default_rng(3), [], [], []
    for _ in range(100):
        sample, truth = simulate(random, picky=1)
        rated = ratings.rate(sample).puzzles
        raw += [*np.log([each.raw for each in rated] / truth)]
        adjusted += [*np.log([each.adjusted.value for each in rated] / truth)]
        covered += map(covers, (each.adjusted for each in rated), truth)
    assert np.std(adjusted) < 0.1 < 0.2 < np.std(raw)
    assert np.mean(covered) > 0.88


def test_the_equations_match_the_textbook_matrices(monkeypatch):
    monkeypatch.setattr(ratings, "_BLOCK_CELLS", 600)
    sample, _ = simulate(np.random.default_rng(4), players=60, days=40)
    x, z = np.eye(40)[sample.puzzles], np.eye(sample.players.max() + 1)[sample.players]
    weighted = x.T @ np.linalg.inv(np.eye(len(x)) + z @ z.T / 0.7)
    matrix, right = ratings._equations(sample, sample.logs, 0.7)
    assert matrix == pytest.approx(weighted @ x)
    assert right == pytest.approx(weighted @ sample.logs)
    assert [student(n) for n in (5, 10, 100)] == pytest.approx([2.571, 2.228, 1.984], abs=0.003)


def test_cut_offs_give_the_wanted_shares_or_say_what_ties_allow():
    seconds = np.random.default_rng(5).lognormal(5.5, 1.1, 20_000)
    points = np.repeat([3, 2, 1, np.nan], [1000, 5000, 10_000, 4000])
    tiers = propose(read_percents("65% 1; 26.5,1"), seconds, points, NormalDist(5.5, 1.1))
    for tier in tiers:
        assert tier.time.percent == pytest.approx(
            100 * np.mean(seconds <= tier.time.value), abs=0.01
        )
        assert (tier.time.percent, tier.curve.percent) == pytest.approx([tier.percent] * 2, rel=0.1)
    assert [(each.points.value, each.points.percent) for each in tiers] == [
        (3, 5),
        (2, 30),
        (1, 80),
    ]


@pytest.mark.parametrize("puzzles", [1, 2, 15, 30])
@pytest.mark.parametrize(
    "seconds",
    [[0.1, 86_400] * 15, [60] * 29 + [61], [*range(1, 27), 1e308, 5e-324, -1, np.nan]],
    ids=["extremes", "nearly equal", "absurd"],
)
def test_odd_times_give_finite_answers(seconds, puzzles):
    plays = rows(seconds, puzzles, points=[1.79e308, -1.79e308, 0] * 10)
    fits = study.fit_plays(plays, [0.01, 50, 99.99])
    assert b"null" not in msgspec.json.encode(fits)
    assert all(covers(each.adjusted, each.adjusted.value) for each in fits.ratings.puzzles)
    assert len(set(figures.histogram(fits.histogram).series[0].x)) == len(fits.histogram)


def test_doubtful_fits_warn_and_impossible_ones_are_refused(monkeypatch):
    sound = np.random.default_rng(6).lognormal(4, 1, 300)
    assert study.fit_plays(rows(sound, 5), [10]).warnings == []
    assert "not log-normal" in study.fit_plays(rows([5, 500] * 50), [10]).warnings[0]
    strangers = rows(sound, 5)
    strangers["player"] = range(300)
    fits = study.fit_plays(strangers, [10])
    assert "raw figures" in fits.warnings[0]
    assert all(each.raw == each.adjusted.value for each in fits.ratings.puzzles)
    monkeypatch.setattr(study, "MAX_PLAYS", 2000)
    for plays, message in (
        (rows([]), "have 0, of 0"),
        (rows([*range(20)]), "have 19, of 20"),
        (rows([7] * 30), "about 7 seconds"),
        (rows([7] * 2001), "over 2,000 plays"),
        (rows([7] * 1201, 1201), "over 1,200 puzzles"),
    ):
        with pytest.raises(InvalidError, match=message):
            study.fit_plays(plays, [10])
    for typed in ("", "0", "100", "nan", "ten", "-5", "1 " * 11):
        with pytest.raises(InvalidError, match="percents: "):
            read_percents(typed)
