import pytest

from puzzlery._features.operations import day_change
from puzzlery.client import ApiError
from support.sites import board, finish, standings

CONFIG = {
    "leaderboards": [board("frogs", deedID="frogs", rotation="Weekly")],
    "userAggregateStats": [
        {"stableID": "total", "deedID": "points"},
        {"stableID": "frogs", "deedID": "frogs"},
        {"stableID": "top", "valueExp": "deeds.points > (prior || 0) ? deeds.points : prior"},
    ],
    "puzzleAggregateStats": [
        {"stableID": "frogs", "deedID": "frogs"},
        {"stableID": "top", "valueExp": "points > (prior || 0) ? points : prior"},
    ],
}


@pytest.fixture
def cheated(start_site):
    site = start_site(CONFIG)
    ada, bo = site.player("Ada"), site.player("Bo")
    finish(ada, site.puzzle(), points=5, frogs=2)
    site.clock.advance(days=1)
    puzzle = site.puzzle()
    finish(ada, puzzle, points=900, frogs=99)
    finish(bo, puzzle, points=7, frogs=3)
    return site, ada, puzzle, ada.play(puzzle).id


def bests(player):
    return {best.title: best.value for best in player.my_stats("demo").bests}


def test_a_voided_play_leaves_everything_and_cannot_be_played_again(cheated):
    site, ada, puzzle, play = cheated
    assert site.admin.void_play(play).not_undone == []
    assert finish(ada, puzzle, points=900, frogs=99).leaderboards == []
    assert standings(ada.leaderboard("game-demo:frogs")) == [(1, "Bo", 3), (2, "Ada", 2)]
    stats = ada.my_stats("demo")
    assert (stats.played, stats.streak, stats.best_streak) == (1, 0, 1)
    assert stats.stats == {"total": 5, "frogs": 2, "top": 5}
    assert bests(ada) == {"frogs": 2, "Points": 5}
    tally = ada.puzzle_stats(puzzle)
    assert (tally.completions, tally.stats) == (1, {"frogs": 3, "top": 7})
    with pytest.raises(ApiError, match="voided already"):
        site.admin.void_play(play)


def test_what_wiped_deeds_keep_from_being_undone_is_named(cheated):
    site, ada, _, play = cheated
    site.clock.advance(days=2)
    site.run(day_change.catch_up)
    stuck = site.admin.void_play(play).not_undone
    assert stuck == ["the puzzle's stat frogs"]
    # Her receipts still say what the stat was just before the voided play.
    assert ada.my_stats("demo").stats == {"total": 5, "frogs": 2, "top": 5}
    assert bests(ada) == {"frogs": 2, "Points": 5}


def test_a_merge_does_not_bring_a_voided_play_back(cheated):
    site, ada, puzzle, play = cheated
    site.admin.void_play(play)
    account = site.player("Cy")
    account.create_account("cyrus", "a long password")
    ada.sign_in("cyrus", "a long password")
    assert standings(ada.leaderboard("game-demo:frogs")) == [(1, "Bo", 3), (2, "Cy", 2)]
    assert (ada.my_stats("demo").played, ada.play(puzzle).status) == (1, "complete")


def test_the_last_admin_stays_one(start_site):
    site = start_site({})
    ada, bo = site.player("Ada"), site.player("Bo")
    site.admin.set_roles(ada.id, ["admin"])
    with pytest.raises(ApiError, match="Ada is the last admin"):
        ada.set_roles(ada.id, [])
    ada.set_roles(bo.id, ["admin"])
    assert ada.set_roles(ada.id, ["designer"]).roles == ["player", "designer"]
    assert (
        site.api("PUT", f"/admin/players/{bo.id}/roles", ada, json={"roles": []}).status_code == 403
    )
