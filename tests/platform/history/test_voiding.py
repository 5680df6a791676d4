import pytest

from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._catalog.revisions import store as revisions
from puzzlery._history import queue, voiding
from support.history import (
    assert_all_verified,
    badges_of,
    deploy,
    pass_days,
    settle,
    site_stats,
    verify,
)
from support.sites import board, finish, standings

RECORD = {"stableID": "record", "displayName": "Record", "valueExp": "max(prior || 0, points)"}
CONFIG = {
    "leaderboards": [board(rotation="AllTime")],
    "userAggregateStats": [{"stableID": "total", "deedID": "points"}],
    "siteStats": [RECORD, {"stableID": "all", "displayName": "All", "deedID": "points"}],
    "news": [
        {
            "stableID": "best",
            "displayName": "Best",
            "deedID": "points",
            "filterExp": "points > (previousBest.points || 0)",
        }
    ],
    "completionNotables": [{"notableName": "perfect", "valueExp": "perfect"}],
    "achievements": [
        {"stableID": "rich", "name": "Rich", "unlockExp": "game.player.total >= 10000"}
    ],
}


@pytest.fixture
def site(start_site):
    return start_site(CONFIG)


def play(site, player, **values):
    puzzle = site.puzzle()
    finish(player, puzzle, **values)
    return puzzle, player.play(puzzle).id


def news(site):
    return site.sql("select stable_id, value from news order by created_at, stable_id")


def test_voiding_a_cheat_moves_its_badge_to_the_honest_play_and_takes_back_the_total(site):
    ada = site.player()
    _, cheat = play(site, ada, points=1_000, perfect=True)
    honest, _ = play(site, ada, points=500, perfect=True)
    play(site, ada, points=9_000)
    assert badges_of(ada) == ["demo:rich", "perfect"]

    assert site.admin.void_play(cheat).not_undone == []
    assert badges_of(ada) == ["perfect"]
    assert [badge.name for badge in ada.play(honest).completion.notables] == ["perfect"]
    assert news(site) == [("best", 500), ("perfect", None), ("best", 9_000)]
    assert_all_verified(site)


def test_voiding_the_play_that_holds_a_site_record_leaves_the_best_that_remains(site):
    _, cheat = play(site, site.player(), points=900)
    _, second = play(site, site.player(), points=7)
    play(site, site.player(), points=5)
    site.admin.void_play(cheat)
    assert site_stats(site) == {"record": 7, "all": 12}
    site.admin.void_play(second)
    assert site_stats(site) == {"record": 5, "all": 5}
    assert_all_verified(site)


def test_a_site_record_is_recomputed_without_the_deeds_of_earlier_days(start_site):
    site = start_site({"siteStats": [RECORD | {"valueExp": "max(prior || 0, frogs)"}]})
    _, old = play(site, site.player(), frogs=8)
    pass_days(site, 2)
    _, cheat = play(site, site.player(), frogs=900)
    play(site, site.player(), frogs=3)
    assert (site.admin.void_play(cheat).not_undone, site_stats(site)) == ([], {"record": 8})
    pass_days(site, 2)
    assert site.admin.void_play(old).not_undone == ["the site stat record"]
    assert site_stats(site) == {"record": 8}
    page = site.http.get(
        "/studio/backfill", headers={"Authorization": f"Bearer {site.admin.token}"}
    )
    assert "the site stat record" in page.text
    assert verify(site).differences == []


def test_a_voided_puzzle_leaves_no_record_news_or_best_but_its_stats_stay(site):
    ada = site.player("Ada")
    broken, _ = play(site, ada, points=900, perfect=True)
    play(site, ada, points=7)
    assert site.admin.void_puzzle(broken).pending is False

    assert site_stats(site) == {"record": 7, "all": 7}
    assert news(site) == [("best", 7)]
    stats = ada.my_stats("demo")
    assert [best.value for best in stats.bests] == [7]
    assert (stats.played, stats.stats, badges_of(ada)) == (2, {"total": 907}, ["perfect"])
    assert standings(ada.leaderboard("game-demo:points")) == [(1, "Ada", 7)]
    assert_all_verified(site)


def test_a_puzzles_voiding_that_is_cut_short_finishes_by_itself(site):
    ada = site.player()
    broken, _ = play(site, ada, points=900)

    async def only_mark(inner):
        async with inner.database.transaction() as connection:
            await voiding.mark_puzzle_voided(connection, broken)

    site.run(only_mark)
    assert verify(site).differences == []
    settle(site)
    assert (ada.leaderboard("game-demo:points").total, site_stats(site)) == (0, {})
    assert_all_verified(site)


def test_a_badge_for_everyones_total_stays_when_another_players_cheat_is_voided(start_site):
    crowd = {"stableID": "crowd", "name": "Crowd", "unlockExp": "game.everyone.all > 100"}
    site = start_site(CONFIG | {"achievements": [crowd]})
    ada = site.player()
    _, cheat = play(site, site.player(), points=900)
    play(site, ada, points=1)
    site.admin.void_play(cheat)
    site.admin.void_play(play(site, ada, points=2)[1])
    assert badges_of(ada) == ["demo:crowd"]
    assert_all_verified(site)


@pytest.mark.parametrize(("is_perfect", "badges"), [(True, ["perfect"]), (False, [])])
def test_a_badge_moves_to_an_honest_play_whose_deeds_are_wiped(site, is_perfect, badges):
    ada = site.player()
    _, cheat = play(site, ada, points=1, perfect=True)
    play(site, ada, points=1, perfect=is_perfect)
    pass_days(site, 2)
    assert site.admin.void_play(cheat).not_undone == []
    assert badges_of(ada) == badges
    assert verify(site).differences == []


def test_a_badge_stays_and_is_named_if_the_later_plays_are_of_the_first_release(site):
    ada = site.player()
    _, cheat = play(site, ada, points=1, perfect=True)
    play(site, ada, points=1, perfect=False)
    pass_days(site, 2)
    site.sql(f"update completions c set receipt = ({RECEIPT}::jsonb - 'qualified')::json")
    assert site.admin.void_play(cheat).not_undone == ["the badge perfect"]
    assert badges_of(ada) == ["perfect"]


def test_two_of_todays_plays_are_voided_exactly_after_a_wiped_history(start_site):
    most = {"stableID": "most", "valueExp": "max(prior || 0, deeds.frogs)"}
    site = start_site({"userAggregateStats": [most]})
    ada = site.player()
    play(site, ada, frogs=6)
    pass_days(site, 2)
    cheats = [play(site, ada, frogs=frogs)[1] for frogs in (500, 7)]
    for cheat, left in zip(cheats, (7, 6), strict=True):
        assert site.admin.void_play(cheat).not_undone == []
        assert ada.my_stats("demo").stats == {"most": left}


def test_a_history_that_moves_a_site_stat_queues_the_site_once(start_site, monkeypatch):
    stat = {"stableID": "earlier", "displayName": "Earlier", "valueExp": "$player.played"}
    site = start_site({"siteStats": [stat]})
    ada = site.player()
    for _ in range(4):
        finish(ada, site.puzzle(), points=1)
    queued, add = [], queue.add

    def noting(connection, subject, *rest, **options):
        queued.append(subject)
        return add(connection, subject, *rest, **options)

    monkeypatch.setattr(queue, "add", noting)
    site.admin.void_play(site.sql("select min(play_id) from completions")[0][0])
    settle(site)
    assert site_stats(site) == {"earlier": 0 + 1 + 2}
    # Once for the voided play, and once for all the later plays whose `$player` it changed.
    assert queued.count(queue.SITE) == 2


def test_loading_many_old_revisions_keeps_production_decoded(start_site, monkeypatch):
    monkeypatch.setattr(revisions, "_CACHED_BYTES", 3)
    site = start_site({})
    for name in ("a", "b", "c"):
        deploy(site, {"leaderboards": [board(name)]})

    async def read_in_turn(inner):
        cache, seen = revisions.Revisions(), []
        async with inner.database.connection() as connection:
            for old in (1, 2, 3):
                seen.append(await cache.production(connection))
                await cache.get(connection, old)
        return seen

    first, *later = site.run(read_in_turn)
    assert all(each is first for each in later)
