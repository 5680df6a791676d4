import datetime as dt
import json

import pytest

from puzzlery._history import merging, recomputing
from puzzlery.client import MergedPuzzle
from support.history import assert_all_verified, badges_of, merge, pass_days, settle, verify
from support.sites import NOON, board, deeds, finish, running, standings

CONFIG = {
    "leaderboards": [board(), board("sum", rotation="AllTime", scoreTechnique="AggregateOfAll")],
    "userAggregateStats": [{"stableID": "last", "valueExp": "deeds.points"}],
}
FROGS = {
    "userAggregateStats": [{"stableID": "frogs", "valueExp": "(prior || 0) * 10 + deeds.frogs"}]
}


@pytest.fixture
def site(start_site):
    return start_site(CONFIG)


def test_a_finished_play_beats_one_that_was_opened_earlier_and_the_page_says_so(site):
    ada, guest, puzzle = site.player("Ada"), site.player(), site.puzzle()
    guest.play(puzzle)
    finish(ada, puzzle, points=100)
    merged = merge(guest, ada)

    assert merged.puzzles == [MergedPuzzle("demo", NOON.date(), "player", "finished")]
    assert (merged.plays, merged.both_played, merged.pending) == (0, 1, False)
    assert ada.play(puzzle).status == "complete"
    assert standings(ada.leaderboard("game-demo:points")) == [(1, "Ada", 100)]
    assert ada.my_stats("demo").streak == 1
    page = site.http.get("/account?done=useCode", headers={"Authorization": f"Bearer {ada.token}"})
    assert "we kept your account’s play, because you finished it." in page.text
    assert_all_verified(site)


def test_of_two_finished_plays_the_first_finish_counts_whichever_began_first(site):
    ada, guest, puzzle = site.player("Ada"), site.player(), site.puzzle()
    ada.play(puzzle)
    finish(guest, puzzle, points=3)
    finish(ada, puzzle, points=100)
    [both] = merge(guest, ada).puzzles
    assert (both.kept, both.reason) == ("guest", "finished-first")
    assert standings(ada.leaderboard("game-demo:sum")) == [(1, "Ada", 3)]
    assert_all_verified(site)


def test_of_two_unfinished_plays_the_earlier_start_counts(site):
    ada, guest, puzzle = site.player(), site.player(), site.puzzle()
    first = guest.play(puzzle)
    ada.play(puzzle)
    assert merge(guest, ada).puzzles[0].reason == "started-first"
    assert ada.play(puzzle).id == first.id


def test_stats_follow_commit_order_and_each_plays_events(start_site):
    event = {
        "displayName": "Boost",
        "from": "2025-03-12",
        "to": "2025-03-12",
        "names": {"boost": 5},
    }
    boosted = {"stableID": "boosted", "valueExp": "(prior || 0) + deeds.points * (boost || 1)"}
    config = {"userAggregateStats": [*CONFIG["userAggregateStats"], boosted]}
    site = start_site(config, files={"events/boost.json": event})
    ada, guest = site.player(), site.player()
    for player, points in ((guest, 1), (ada, 10), (ada, 20)):
        finish(player, site.puzzle(), points=points)
        pass_days(site)
    merge(guest, ada)
    assert ada.my_stats("demo").stats == {"last": 20, "boosted": 35}
    assert_all_verified(site)


def test_a_merge_awards_the_badge_that_the_two_histories_earn_together(start_site):
    total = {"stableID": "total", "deedID": "points"}
    badge = {"stableID": "ten", "name": "Ten", "unlockExp": "game.player.total >= 10"}
    site = start_site({"userAggregateStats": [total], "achievements": [badge]})
    ada, guest = site.player(), site.player()
    finish(guest, site.puzzle(), points=6)
    finish(ada, site.puzzle(), points=6)
    merge(guest, ada)
    assert badges_of(ada) == ["demo:ten"]
    assert_all_verified(site)


def test_a_formula_goes_on_from_its_last_known_value_when_older_deeds_are_wiped(start_site):
    site = start_site(FROGS)
    ada = site.player()
    finish(ada, site.puzzle(), frogs=1)
    for frogs in (2, 3):
        pass_days(site, 2)
        guest = site.player()
        finish(guest, site.puzzle(), frogs=frogs)
        assert merge(guest, ada).not_recomputed == []
    assert ada.my_stats("demo").stats == {"frogs": 123}


def test_a_formula_that_cannot_be_worked_out_keeps_the_players_value_and_says_so(start_site):
    site = start_site(FROGS)
    ada, guest = site.player(), site.player()
    for player, frogs in ((ada, 1), (guest, 2), (ada, 3)):
        finish(player, site.puzzle(), frogs=frogs)
    pass_days(site, 2)
    assert merge(guest, ada).not_recomputed == ["the player's stat frogs in demo"]
    assert (ada.my_stats("demo").played, ada.my_stats("demo").stats) == (3, {"frogs": 13})
    assert verify(site).differences == []


def test_a_long_history_gets_its_token_first_and_its_results_after_a_restart(
    start_site, puzzlery, tmp_path, monkeypatch
):
    site, plays = start_site(CONFIG), 2 * merging.MOST_PLAYS_AWAITED
    lines = [
        {"player": "old", "game": "demo", "date": str(NOON.date() - dt.timedelta(days=n + 1))}
        | {"deeds": deeds(points=2)}
        for n in range(plays)
    ]
    (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    database = "--database-url", site.settings.database_url
    assert puzzlery("import-plays", "old.jsonl", *database).exit_code == 0
    ada, guest = site.player("Ada"), site.player()
    site.sql(
        "update tokens set player_id = (select max(player_id) from plays) where player_id = $1",
        guest.id,
    )
    finish(ada, site.puzzle(), points=1)

    with monkeypatch.context() as patch:
        # As if the server were killed after one step.
        patch.setattr(recomputing.queue, "lease", nothing_to_lease)
        merged = merge(guest, ada)
        assert (merged.plays, merged.pending, guest.me().id) == (plays, True, ada.id)
        site.run(lambda inner: recomputing.advance(inner, recomputing.Subject(ada.id)))
        finish(guest, site.puzzle(), points=4)
        assert ada.my_stats("demo").played == 2
        findings = verify(site)
        assert findings.differences == []
        assert "it is waiting to be recomputed" in {each.cause for each in findings.unchecked}

    with running(site.settings, site.clock) as restarted:
        settle(restarted)
    assert (ada.my_stats("demo").played, ada.my_stats("demo").stats) == (plays + 2, {"last": 4})
    assert standings(ada.leaderboard("game-demo:sum")) == [(1, "Ada", 2 * plays + 5)]
    assert_all_verified(site)


async def nothing_to_lease(*_, **__):
    return None


@pytest.mark.parametrize("then", ["merge", "delete"])
def test_a_player_whose_merge_is_still_waiting_can_merge_again_or_leave(site, monkeypatch, then):
    first, second, ada = site.player(), site.player(), site.player("Ada")
    for player, points in ((first, 1), (second, 2), (ada, 4)):
        finish(player, site.puzzle(), points=points)
    with monkeypatch.context() as patch:
        patch.setattr(recomputing.queue, "lease", nothing_to_lease)
        patch.setattr(merging, "MOST_PLAYS_AWAITED", 0)
        merge(first, second)
        merge(second, ada) if then == "merge" else second.delete_me()
    settle(site)
    assert standings(ada.leaderboard("game-demo:sum")) == [(1, "Ada", 7 if then == "merge" else 4)]
    assert_all_verified(site)


def test_a_formula_that_cannot_be_worked_out_keeps_the_longer_historys_value(start_site):
    site = start_site(FROGS)
    ada, guest = site.player(), site.player()
    for player, frogs in ((guest, 1), (ada, 2), (guest, 3)):
        finish(player, site.puzzle(), frogs=frogs)
    pass_days(site, 2)
    assert merge(guest, ada).not_recomputed == ["the player's stat frogs in demo"]
    assert ada.my_stats("demo").stats == {"frogs": 13}


@pytest.mark.parametrize("later_plays", [0, 1])
def test_a_badge_stays_when_its_play_loses_a_merge_after_a_wipe(start_site, later_plays):
    pair = {"stableID": "pair", "name": "Pair", "unlockExp": "game.player.frogs > 10"}
    site = start_site({**FROGS, "achievements": [pair]})
    ada, guest, shared = site.player(), site.player(), site.puzzle()
    for player, puzzle in ((ada, site.puzzle()), (guest, shared), (ada, shared)):
        finish(player, puzzle, frogs=1)
        site.clock.advance(seconds=1)
    for _ in range(later_plays):
        finish(ada, site.puzzle(), frogs=1)
    pass_days(site, 2)
    assert "the badge demo:pair" in merge(guest, ada).not_recomputed
    assert badges_of(ada) == ["demo:pair"]
    assert verify(site).differences == []
