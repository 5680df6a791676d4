"""Simulated players whose plays resemble each other, with a known truth."""

import math

import numpy as np

from puzzlery._features.analytics.noise.estimates import Totals


def visits(random, players):
    """Whose each play is. Most players come a few times, and some on all of 30 days."""
    return np.repeat(np.arange(players), np.minimum(random.geometric(0.2, players), 30))


def totals(who, tops, bottoms=None):
    return Totals(np.arange(who.max() + 1), np.bincount(who, tops), np.bincount(who, bottoms) * 1.0)


def scores(random, players):
    habit = random.normal(500, 100, players)
    return 500, lambda who: totals(who, random.normal(habit[who], 100))


def times(random, players):
    habit = random.normal(4, 0.5, players)
    return math.exp(4.25), lambda who: totals(who, random.lognormal(habit[who], 0.5))


def pace(random, players):
    habit = random.normal(0, 0.5, players)

    def play(who):
        return totals(
            who, random.normal(500 - 100 * habit[who], 100), random.lognormal(4 + habit[who], 0.5)
        )

    return 500 / math.exp(4.25), play


def share(truth):
    def population(random, players):
        # Two plays by one player have a correlation of 0.25.
        habit = random.beta(3 * truth, 3 * (1 - truth), players)
        return truth, lambda who: totals(who, random.random(len(who)) < habit[who])

    return population
