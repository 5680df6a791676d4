import pytest

from puzzlery._features.operations import day_change
from support.history import assert_all_verified, pass_days
from support.puzzles import slidefive, solve
from support.sites import finish

NEWS = {"news": [{"stableID": "streak", "displayName": "Streak", "valueExp": "streak"}]}


@pytest.fixture
def site(start_site):
    return start_site(NEWS)


def streak(site, player, game="demo"):
    """As the stats count it. The latest news, which the commit works out, must agree."""
    assert_all_verified(site)
    [(told,)] = site.sql("select value from news order by id desc limit 1")
    assert player.my_stats(game).streak == told
    return told


def test_a_day_on_which_the_game_has_no_puzzle_ends_no_streak(site):
    ada = site.player()
    finish(ada, site.puzzle(), points=1)
    pass_days(site, 3)
    assert ada.my_stats("demo").streak == 1
    finish(ada, site.puzzle(), points=1)
    assert streak(site, ada) == 2


def test_a_day_whose_puzzle_was_left_unplayed_ends_it(site):
    ada = site.player()
    finish(ada, site.puzzle(), points=1)
    site.puzzle(date="2025-03-13")
    pass_days(site, 2)
    assert ada.my_stats("demo").streak == 0
    finish(ada, site.puzzle(), points=1)
    assert streak(site, ada) == 1


def test_a_puzzle_that_is_added_to_a_past_day_ends_no_streak(site):
    ada = site.player()
    finish(ada, site.puzzle(), points=1)
    pass_days(site, 2)
    site.puzzle(date="2025-03-13")
    finish(ada, site.puzzle(), points=1)
    assert streak(site, ada) == 2


def test_a_day_on_which_the_site_was_down_ends_no_streak(start_site):
    site = start_site(NEWS, files={"augmentations/slidefive.json": NEWS})
    ada = site.player()
    site.puzzle(date="2025-03-13")
    for days_until_next in (2, 0):
        site.run(day_change.catch_up)
        finish(ada, site.puzzle(), points=1)
        solve(ada, slidefive(site))
        site.clock.advance(days=days_until_next)
    assert len(ada.daily("2025-03-13").puzzles) == 2
    assert (streak(site, ada), streak(site, ada, "slidefive")) == (2, 2)
