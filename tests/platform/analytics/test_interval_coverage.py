"""How often intervals are right, on simulated players. `pytest -s` prints the manual's figures."""

import numpy as np
import pytest

from puzzlery._features.analytics.noise.estimates import Totals, difference, estimate
from puzzlery._features.analytics.student import student
from support import clustered

POPULATIONS = {
    "scores": clustered.scores,
    "times": clustered.times,
    "pace": clustered.pace,
    "share 0.5": clustered.share(0.5),
    "share 0.9": clustered.share(0.9),
    "share 0.98": clustered.share(0.98),
}


def coverage(name, players, runs):
    """The percentage of intervals that hold the truth, for one row and for a gap between two."""
    random, held = np.random.default_rng(22), np.zeros(2)
    for _ in range(runs):
        truth, play = POPULATIONS[name](random, players * 3 // 2)
        # Half of each row's players are in the other row too.
        one, other = (
            estimate(play(clustered.visits(random, players) + start), is_share="share" in name)
            for start in (0, players // 2)
        )
        (low, high), gap = one.ends(), difference(one, other)
        held += low <= truth <= high, gap.low <= 0 <= gap.high
    print(name, players, found := (100 * held / runs).round(1))
    return found


@pytest.mark.parametrize("name", POPULATIONS)
def test_95_percent_intervals_cover_the_truth_93_to_97_percent_of_the_time(name):
    for percent in coverage(name, players=300, runs=1500):
        assert 93 <= percent <= 97


@pytest.mark.parametrize("name", POPULATIONS)
def test_intervals_of_few_players_are_seldom_too_narrow(name):
    assert min(coverage(name, players=20, runs=600)) >= 91


def test_counting_each_play_as_a_player_would_fail_these_tests():
    random, held = np.random.default_rng(22), 0
    for _ in range(200):
        who = clustered.visits(random, 100)
        scores = random.normal(random.normal(500, 100, 100)[who], 100)
        low, high = estimate(clustered.totals(np.arange(len(who)), scores), is_share=False).ends()
        held += low <= 500 <= high
    print("by play", held / 2)
    assert held < 140


def test_a_share_of_all_or_none_is_not_certain_and_more_plays_do_not_make_it_so():
    for plays in 1, 50:
        played = np.full(10, float(plays))
        never = estimate(Totals(np.arange(10), 0 * played, played), is_share=True)
        always = estimate(Totals(np.arange(10), played, played), is_share=True)
        # Wilson's bound for 0 of 10 is t² / (10 + t²).
        assert never.ends() == pytest.approx((0, 0.3385), abs=1e-4)
        assert always.ends() == pytest.approx((0.6615, 1), abs=1e-4)


def test_students_t_agrees_with_its_tables_far_into_the_tail():
    asked = (1, 0.05), (2, 0.001), (10, 0.001), (30, 0.01), (1e6, 0.0001)
    tabled = [12.706, 31.599, 4.587, 2.750, 3.891]
    assert [student(*each) for each in asked] == pytest.approx(tabled, abs=0.002)
