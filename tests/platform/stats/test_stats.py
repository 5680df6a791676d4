import datetime as dt

import pytest

from puzzlery._rules.fold.streaks import streaks
from puzzlery.client import ApiError
from support.sites import board, finish

TOTAL = {"userAggregateStats": [{"stableID": "total", "deedID": "points"}]}


@pytest.mark.parametrize(
    ("days", "lost_today", "expected"),
    [
        ("", False, (0, 0)),
        ("###", False, (3, 3)),
        ("###.", False, (3, 3)),
        ("###.", True, (0, 3)),
        ("###..", False, (0, 3)),
        ("###.##", False, (2, 3)),
    ],
)
def test_a_streak_is_consecutive_solved_days_up_to_today(days, lost_today, expected):
    today = dt.date(2024, 3, 2)
    solved = {today - dt.timedelta(back) for back, day in enumerate(days[::-1]) if day == "#"}
    assert streaks(solved, today, lost_today=lost_today) == expected


def test_a_loss_ends_a_streak_once_the_day_has_no_puzzle_left(start_site):
    site = start_site({})
    ada = site.player()
    for _ in range(2):
        finish(ada, site.puzzle(), time=30)
        site.clock.advance(days=1)
    first, second = site.puzzle(), site.puzzle()
    finish(ada, first, solved=False)
    assert ada.my_stats("demo").streak == 2
    finish(ada, second, solved=False, time=0.5)
    stats = ada.my_stats("demo")
    assert (stats.played, stats.streak, stats.best_streak, stats.seconds_played) == (4, 0, 2, 60.5)


def test_personal_bests_need_no_config_and_giving_up_is_no_best_time(start_site):
    site = start_site({})
    ada = site.player()
    assert finish(ada, site.puzzle(), points=10, time=90).personal_bests == []
    assert finish(ada, site.puzzle(), points=10, time=5, solved=False).personal_bests == []
    bests = finish(ada, site.puzzle(), points=1200, time=61).personal_bests
    assert [(best.title, best.formatted, best.previous) for best in bests] == [
        ("Points", "1,200", "10"),
        ("Time", "1:01", "1:30"),
    ]
    assert {best.id: best.value for best in ada.my_stats("demo").bests} == {
        "points": 1200,
        "time": 61,
    }


def test_a_board_brings_a_personal_best_of_its_own_which_is_told_once(start_site):
    site = start_site(
        {"leaderboards": [board("score"), board("sum", scoreTechnique="AggregateOfAll")]}
    )
    ada = site.player()
    finish(ada, site.puzzle(), points=1)
    assert [best.title for best in finish(ada, site.puzzle(), points=2).personal_bests] == ["score"]
    assert [best.id for best in ada.my_stats("demo").bests] == ["game-demo:score"]


def test_displays_come_in_order_and_obey_their_hide_expressions(start_site):
    def display(number, stat="total", **fields):
        return {"displayID": number, "userAggregateStatStableID": stat, **fields}

    config = {
        "userAggregateStats": [
            *TOTAL["userAggregateStats"],
            {"stableID": "rare", "deedID": "rare"},
        ],
        "userStatDisplays": [
            display(0, formatString="%@ last", order=2),
            display(1, formatString="%@ first", order=1, hideExp="value > 5000"),
            display(2, hideExp="value < 5000"),
            display(3, "rare"),
        ],
    }
    site = start_site(config)
    ada = site.player()
    finish(ada, site.puzzle(), points=1200)
    assert [line.formatted for line in ada.my_stats("demo").displays] == [
        "1,200 first",
        "1,200 last",
    ]


def test_variants_feed_their_game_and_unique_stats_keeps_a_players_apart(start_site):
    files = {
        "variants/demo/easy.json": {"augmentations": {"leaderboards": [board("easy")]}},
        "variants/demo/pro.json": {"uniqueStats": True},
    }
    site = start_site({**TOTAL, "leaderboards": [board()]}, files=files)
    ada = site.player()
    finish(ada, site.puzzle(), points=1)
    easy = finish(ada, site.puzzle(variant={"slug": "easy"}), points=10)
    finish(ada, site.puzzle(variant={"slug": "pro"}), points=100)
    assert [result.display_name for result in easy.leaderboards] == ["points", "easy"]
    assert ada.leaderboard("game-demo:points").me.value == 100
    assert ada.my_stats("demo").stats == {"total": 11}
    assert ada.my_stats("demo", variant="pro").stats == {"total": 100}
    with pytest.raises(ApiError, match="uniqueStats"):
        ada.my_stats("demo", variant="easy")


def test_a_stat_can_read_the_players_stats_in_another_game(start_site):
    both = {"userAggregateStats": [{"stableID": "both", "valueExp": "pileUp.total + deeds.points"}]}
    site = start_site(both, files={"augmentations/pile-up.json": TOTAL})
    ada = site.player()
    finish(ada, site.puzzle("pile-up"), points=40)
    assert finish(ada, site.puzzle(), points=2).user_stats == {"both": 42}


def test_a_best_on_rounded_points_is_not_told_again_as_points(start_site):
    site = start_site({"leaderboards": [board("Score", valueExp="round(points, 2)")]})
    ada = site.player()
    finish(ada, site.puzzle(), points=1.234)
    assert [best.title for best in finish(ada, site.puzzle(), points=2.345).personal_bests] == [
        "Score"
    ]
    assert [best.title for best in ada.my_stats("demo").bests] == ["Score"]
