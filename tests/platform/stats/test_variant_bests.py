"""A variant with `uniqueBests` shares its game's stats, but not its personal bests."""

from support.history import assert_all_verified, merge, settle
from support.sites import board, finish

CONFIG = {
    "leaderboards": [
        board("time", deedID="time", order="Lower=better"),
        board("gain", valueExp="$player.best.time - time", scoreTechnique="AggregateOfAll"),
    ],
    "news": [
        {
            "stableID": "best",
            "displayName": "Best",
            "deedID": "time",
            "filterExp": "time < previousBest.time",
            "formatString": {"en": "took %@", "ru": "за %@"},
        }
    ],
}
SMALL = {"variants/demo/small.json": {"displayName": "Small", "uniqueBests": True}}


def test_a_small_boards_times_compete_only_with_each_other_through_a_merge_and_a_void(start_site):
    site = start_site(CONFIG, files=SMALL)
    ada, guest = site.player(), site.player()

    def beaten(player, seconds, **front_matter):
        puzzle = site.puzzle(**front_matter)
        bests = finish(player, puzzle, time=seconds).personal_bests
        return [best.previous for best in bests], player.play(puzzle).id

    def bests():
        settle(site)
        assert_all_verified(site)
        return [(best.title, best.value) for best in ada.my_stats("demo").bests]

    small = {"variant": {"slug": "small"}}
    assert beaten(ada, 100)[0] == []
    assert beaten(ada, 20, **small)[0] == []
    assert beaten(ada, 90)[0] == ["100"]
    assert beaten(ada, 15, **small)[0] == ["20"]
    assert ada.leaderboard("game-demo:gain").me.value == 10 + 5
    assert ada.my_stats("demo").played == 4
    assert bests() == [("time", 90), ("Small · time", 15)]

    _, cheated = beaten(guest, 1, **small)
    merge(guest, ada)
    assert bests() == [("time", 90), ("Small · time", 1)]
    site.admin.void_play(cheated)
    assert bests() == [("time", 90), ("Small · time", 15)]
