import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from puzzlery._features.operations.day_change import catch_up
from puzzlery.client import ApiError
from support.sites import board, deeds, finish, standings

BOARDS = [
    board(),
    board("best", rotation="AllTime"),
    board("sum", rotation="AllTime", scoreTechnique="AggregateOfAll"),
    board("days", rotation="AllTime", scoreTechnique="AggregateOfBest"),
]
STATS = [
    {"stableID": "total", "deedID": "points"},
    {"stableID": "words", "deedID": "words"},
    {"stableID": "top", "valueExp": "deeds.points > (prior || 0) ? deeds.points : prior"},
]
CONFIG = {"leaderboards": BOARDS, "userAggregateStats": STATS}


def merge(guest, player):
    guest.use_code(player.device_code().code)


def summary(player):
    entries = [
        (entry["stableID"], entry["starts"], entry["value"])
        for entry in player.export_data()["entries"]
    ]
    return sorted(entries, key=str), player.my_stats("demo")


@pytest.mark.parametrize("seed", range(3))
def test_a_merged_player_equals_one_who_made_only_the_first_finishes(start_site, seed):
    rng = random.Random(seed)
    site = start_site(CONFIG, keep_transient_days=30)
    ada, guest, twin = map(site.player, ("Ada", "Guest", "Twin"))
    for _ in range(4):
        site.clock.advance(days=1)
        for puzzle in (site.puzzle(), site.puzzle()):
            is_first = True
            for player in rng.sample([ada, guest], rng.choice([1, 2, 2])):
                values = {"points": rng.randrange(1, 99), "time": rng.randrange(9), "words": 3}
                player.play(puzzle)
                if rng.random() < 0.8:
                    for each in (player, twin) if is_first else (player,):
                        finish(each, puzzle, **values)
                    is_first = False
    completions = site.sql("select count(*) from completions")
    merge(guest, ada)
    assert summary(ada) == summary(twin)
    for player in (ada, twin):
        finish(player, site.puzzle(), points=50, time=1, words=1)
    assert summary(ada) == summary(twin)
    page = ada.leaderboard("game-demo:days")
    assert (page.total, [entry.rank for entry in page.entries]) == (2, [1, 1])
    assert site.sql("select count(*) - 2 from completions") == completions


def test_sums_survive_a_merge_after_a_reported_games_deeds_are_wiped(start_site):
    site = start_site(CONFIG)
    ada, guest = site.player(), site.player()
    finish(ada, site.puzzle(), points=1, words=10)
    finish(guest, site.puzzle(), points=2, words=20)
    site.clock.advance(days=2)
    site.run(catch_up)
    assert site.sql("select from transient_deeds") == []
    shared = site.puzzle()
    finish(guest, shared, points=4, words=40)
    finish(ada, shared, points=8, words=80)
    merge(guest, ada)
    assert ada.my_stats("demo").stats == {"total": 7, "words": 70, "top": 4}


def test_follows_move_and_the_guests_tokens_end(start_site):
    site = start_site(CONFIG)
    ada, guest, bo, fan = map(site.player, ("Ada", "Guest", "Bo", "Fan"))
    ada.create_account("ada", "correct horse")
    for follower, followed in ((guest, bo), (guest, ada), (fan, guest), (fan, ada), (bo, guest)):
        follower.follow(followed.id)
    old = site.client(guest.token)
    guest.sign_in("ada", "correct horse")
    following = [
        [each["name"] for each in who.export_data()["following"]] for who in (ada, fan, bo)
    ]
    assert following == [["Bo"], ["Ada"], ["Ada"]]
    with pytest.raises(ApiError, match="401"):
        old.me()


def test_an_account_that_switches_to_another_is_not_merged(start_site):
    site = start_site(CONFIG)
    ada, bo = site.player("Ada"), site.player("Bo")
    bo.create_account("bo", "correct horse")
    finish(bo, site.puzzle(), points=3)
    merge(bo, ada)
    assert standings(ada.leaderboard("game-demo:points")) == [(1, "Bo", 3)]


def test_a_hidden_guest_cannot_unhide_its_scores_by_merging(start_site):
    site = start_site(CONFIG)
    ada, guest = site.player("Ada"), site.player()
    finish(ada, site.puzzle(), points=1)
    site.clock.advance(days=1)
    finish(guest, site.puzzle(), points=99)
    site.admin.set_hidden(guest.id)
    merge(guest, ada)
    assert site.sql("select sum(size) from rank_ranges") == [(0,)]
    site.admin.set_hidden(ada.id, False)
    assert standings(ada.leaderboard("game-demo:sum")) == [(1, "Ada", 100)]


def test_finishes_that_race_a_merge_or_a_deletion_count_once_or_not_at_all(start_site):
    site = start_site(CONFIG)
    puzzles = [site.puzzle() for _ in range(8)]
    ada, guest, leaver = map(site.player, ("Ada", "Guest", "Leaver"))
    plays = [(site.client(p.token), p.play(id_).id) for id_ in puzzles for p in (guest, leaver)]

    def complete(client, play_id):
        with suppress(ApiError):
            client.complete(play_id, deeds(points=1))

    code = ada.device_code().code
    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(complete, *play) for play in plays[:4]]
        jobs += [pool.submit(guest.use_code, code), pool.submit(leaver.delete_me)]
        jobs += [pool.submit(complete, *play) for play in plays[4:]]
    for job in jobs:
        job.result()
    for puzzle in puzzles:
        finish(guest, puzzle, points=1)
    page = ada.leaderboard("game-demo:sum")
    assert (page.total, standings(page)) == (1, [(1, "Ada", 8)])
    assert ada.my_stats("demo").stats["total"] == 8


def test_a_refereed_play_is_replayed_for_its_wiped_deeds(start_site):
    words = {"stableID": "words", "valueExp": "(prior || 0) + deeds.guessableWords"}
    site = start_site(files={"augmentations/slidefive.json": {"userAggregateStats": [words]}})
    ada, guest = site.player(), site.player()
    for player in (ada, guest):
        site.clock.advance(days=1)
        [puzzle] = [each.id for each in player.daily().puzzles if each.game == "slidefive"]
        [([target],)] = site.sql("select targets from puzzles where id = $1", puzzle)
        player.move(player.play(puzzle).id, 0, {"word": target})
    site.clock.advance(days=2)
    site.run(catch_up)
    assert site.sql("select from transient_deeds") == []
    apart = [player.my_stats("slidefive").stats["words"] for player in (ada, guest)]
    merge(guest, ada)
    assert ada.my_stats("slidefive").stats["words"] == sum(apart) > max(apart)
