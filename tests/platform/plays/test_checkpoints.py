import pytest

from puzzlery.client import ApiError
from support.puzzles import slidefive
from support.sites import board, deeds, finish, standings

STEPS = [
    {"title": "Words", "incrementExp": "wordsFound", "targetCount": 3, "liveUpdate": True},
    {"title": "More", "incrementExp": "wordsFound", "targetCount": 5},
]


def places(checklists):
    return [(each.done, each.count) for each in checklists]


def test_a_tutorial_advances_in_play_and_is_remembered_between_plays(start_site):
    site = start_site({"checklists": [{"stableID": "a", "items": STEPS}]})
    ada, bo = site.player(), site.player()
    play = ada.play(site.puzzle())
    assert places(play.checklists) == [(0, 0)]
    for _ in range(2):
        assert places(ada.checkpoint(play.id, deeds(words_found=2)).checklists) == [(0, 2)]
    ada.complete(play.id, deeds(words_found=2))
    play = ada.play(site.puzzle())
    assert places(play.checklists) == [(0, 2)]
    assert places(ada.checkpoint(play.id, deeds(words_found=9)).checklists) == [(1, 0)]
    ada.complete(play.id, deeds(words_found=9))
    assert ada.play(site.puzzle()).checklists == []

    with pytest.raises(ApiError, match="404"):
        bo.checkpoint(play.id)
    with pytest.raises(ApiError, match="no such checklist"):
        bo.dismiss_checklist("demo", "b")
    bo.dismiss_checklist("demo", "a")
    assert bo.play(site.puzzle()).checklists == []


def test_a_refereed_game_brings_its_own_deeds_to_a_checkpoint(start_site):
    config = {"checklists": [{"stableID": "a", "items": [{**STEPS[0], "incrementExp": "moves"}]}]}
    site = start_site(files={"augmentations/slidefive.json": config})
    ada = site.player()
    play = ada.play(slidefive(site))
    ada.move(play.id, 0, {"word": "sloth"})
    assert places(ada.checkpoint(play.id).checklists) == [(0, 1)]
    with pytest.raises(ApiError, match="refereed"):
        ada.checkpoint(play.id, deeds(moves=9))


def test_a_post_completion_board_counts_each_plays_best_later_checkpoint(start_site):
    weekly = {"rotation": "Weekly", "scoreTechnique": "AggregateOfAll", "postCompletion": True}
    site = start_site({"leaderboards": [board(), board("extra", **weekly)]})
    ada, puzzle = site.player("Ada"), site.puzzle()
    play = ada.play(puzzle)
    assert ada.checkpoint(play.id, deeds(points=90)).leaderboards == []
    assert [b.display_name for b in finish(ada, puzzle, points=1).leaderboards] == ["points"]
    for points, best in ((5, 5), (5, 5), (7, 7), (2, 7)):
        [result] = ada.checkpoint(play.id, deeds(points=points)).leaderboards
        assert (result.value, result.rank, result.total) == (best, 1, 1)
    assert standings(ada.leaderboard("game-demo:points")) == [(1, "Ada", 1)]

    site.clock.advance(days=1)
    assert ada.checkpoint(play.id, deeds(points=99)).leaderboards == []
    finish(ada, second := site.puzzle(), points=1)
    ada.checkpoint(ada.play(second).id, deeds(points=10))
    assert standings(ada.leaderboard("game-demo:extra")) == [(1, "Ada", 17)]
    site.admin.void_play(ada.play(second).id)
    ada.checkpoint(ada.play(second).id, deeds(points=50))
    assert standings(ada.leaderboard("game-demo:extra")) == [(1, "Ada", 7)]
