import pytest

from puzzlery._history.backfill import backfilling
from puzzlery.client import ApiError
from support.history import (
    assert_all_verified,
    backfill,
    badges_of,
    deploy,
    pass_days,
    settle,
    site_stats,
)
from support.sites import board, finish, leave_out_jobs, standings

TOTAL = {"stableID": "total", "deedID": "points"}


@pytest.fixture(autouse=True)
def steps_by_hand(monkeypatch):
    leave_out_jobs(monkeypatch, "backfills")


def two_players(site):
    ada, bo = site.player("Ada"), site.player("Bo")
    for player, points in ((ada, 4), (bo, 9), (ada, 7)):
        finish(player, site.puzzle(), points=points)
    return ada, bo


@pytest.mark.parametrize(
    "formula",
    [
        "(prior || 0) + deeds[deeds.points > 5 ? 'frogs' : 'toads']",
        "(prior || 0) + this[deeds.points > 5 ? 'deeds' : 'uas'].frogs",
    ],
)
def test_a_computed_key_needs_every_deed_so_its_backfill_is_refused_by_name(start_site, formula):
    site = start_site({"userAggregateStats": [{"stableID": "pond", "valueExp": formula}]})
    ada = site.player()
    finish(ada, site.puzzle(), points=9, frogs=7, toads=1)
    pass_days(site, 2)
    with pytest.raises(ApiError, match=r"422.*pond needs deeds that were not kept: frogs, toads"):
        site.admin.start_backfill("demo", "pond")
    assert ada.my_stats("demo").stats == {"pond": 7}


def test_badges_are_backfilled_along_with_the_stats_that_they_read(start_site):
    site = start_site({})
    ada, bo = two_players(site)
    ten = {"stableID": "ten", "name": "Ten", "unlockExp": "game.player.total >= 10"}
    high = {"notableName": "high", "valueExp": "points > 8"}
    deploy(
        site, {"userAggregateStats": [TOTAL], "achievements": [ten], "completionNotables": [high]}
    )
    job = backfill(site, "ten")
    assert (job.status, job.section, job.also_rebuilds) == ("done", "achievements", ["total"])
    assert (badges_of(ada), badges_of(bo)) == (["demo:ten"], [])
    assert backfill(site, "high").status == "done"
    assert (badges_of(bo), bo.my_stats("demo").stats) == (["high"], {"total": 9})
    assert_all_verified(site)


def test_a_site_stat_is_backfilled_and_a_void_then_corrects_it(start_site):
    site = start_site({})
    _, bo = two_players(site)
    record = {"stableID": "record", "displayName": "Record", "valueExp": "max(prior || 0, points)"}
    deploy(site, {"siteStats": [record]})
    assert (backfill(site, "record").status, site_stats(site)) == ("done", {"record": 9})
    site.admin.void_play(bo.export_data()["plays"][0]["id"])
    assert site_stats(site) == {"record": 7}
    assert_all_verified(site)


def test_a_badge_that_reads_everyones_totals_is_refused(start_site):
    crowd = {"stableID": "crowd", "name": "Crowd", "unlockExp": "game.everyone.total > 1"}
    site = start_site({"siteStats": [TOTAL | {"displayName": "All"}], "achievements": [crowd]})
    with pytest.raises(ApiError, match=r"422.*crowd reads game\.everyone"):
        site.admin.start_backfill("demo", "crowd")


def test_an_id_that_a_site_stat_shares_still_means_the_player_stat(start_site):
    site = start_site(
        {"userAggregateStats": [TOTAL], "siteStats": [TOTAL | {"displayName": "All"}]}
    )
    assert backfill(site, "total").section == "userAggregateStats"


@pytest.mark.parametrize("steps", [0, 2, 3, 5, 6])
def test_a_cancelled_stat_is_as_it_was_however_far_it_had_come(start_site, steps):
    site = start_site({"userAggregateStats": [TOTAL]})
    ada, bo = two_players(site)
    deploy(site, {"userAggregateStats": [{"stableID": "total", "valueExp": "deeds.points * 100"}]})
    job = site.admin.start_backfill("demo", "total")
    for _ in range(steps):
        site.run(backfilling.step)
    assert ada.my_stats("demo").stats == {"total": 700 if steps >= 5 else 11}

    assert site.admin.cancel_backfill(job.id).cancelled
    settle(site)
    ended = site.admin.cancel_backfill(job.id)
    assert (ended.status, ended.error) == ("failed", "It was cancelled.")
    assert [each.my_stats("demo").stats["total"] for each in (ada, bo)] == [11, 9]
    assert_all_verified(site)


def test_a_cancelled_board_is_as_it_was_and_a_built_one_cannot_be_cancelled(start_site, puzzlery):
    site = start_site({"leaderboards": [board()]})
    ada, _ = two_players(site)
    deploy(site, {"leaderboards": [board(valueExp="points * 2")]})
    site.admin.start_backfill("demo", "game-demo:points")
    site.run(backfilling.step)
    site.run(backfilling.step)
    words = "backfill", "demo", "game-demo:points", "--cancel"
    database = {"DATABASE_URL": site.settings.database_url}
    assert "Cancelled the backfill of game-demo:points." in puzzlery(*words, env=database).output
    assert standings(ada.leaderboard("game-demo:points")) == [(1, "Bo", 9), (2, "Ada", 7)]
    assert_all_verified(site)

    assert "No backfill of demo's game-demo:points is" in puzzlery(*words, env=database).output
    with pytest.raises(ApiError, match=r"409.*too late"):
        site.admin.cancel_backfill(backfill(site, "game-demo:points").id)


def test_deeds_are_not_wiped_while_a_backfill_still_needs_them(start_site):
    site = start_site({})
    ada = site.player()
    finish(ada, site.puzzle(), frogs=3)
    deploy(site, {"userAggregateStats": [{"stableID": "frogs", "deedID": "frogs"}]})
    site.admin.start_backfill("demo", "frogs")
    pass_days(site, 2)
    settle(site)
    assert ada.my_stats("demo").stats == {"frogs": 3}
    pass_days(site)
    assert site.sql("select from transient_deeds") == []
