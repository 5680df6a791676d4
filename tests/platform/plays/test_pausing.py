import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._features.operations import day_change
from puzzlery.client import ApiError
from support.history import assert_all_verified, verify
from support.puzzles import slidefive, solve

UNPAUSED = {
    "stableID": "game-slidefive:unpaused",
    "displayName": "Fastest without a pause",
    "deedID": "time",
    "filterExp": "!pauses",
    "order": "Lower=better",
    "formatString": "[time]",
}
FILES = {
    "augmentations/slidefive.json": {"leaderboards": [UNPAUSED]},
    "augmentations/balda.json": {},
}


@pytest.fixture
def site(start_site):
    return start_site({}, files=FILES)


def timing(player):
    """Of the player's latest play."""
    deeds = player.export_data()["plays"][-1]["deeds"]
    return [round(deeds[name], 1) for name in ("time", "pauses", "pausedTime")]


def is_on_unpaused_board(completion):
    return UNPAUSED["stableID"] in [board.stable_id for board in completion.leaderboards]


def test_time_leaves_out_pauses_which_a_board_can_rule_out(site):
    ada, bo, puzzle = site.player(), site.player(), slidefive(site)
    play = ada.play(puzzle)
    bo.play(puzzle)
    site.clock.advance(seconds=10)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: ada.pause(play.id), range(4)))) == 1
    site.clock.advance(seconds=100)
    seen = ada.get_play(play.id)
    assert (seen.paused, round(seen.seconds)) == (True, 10)
    resumed = ada.play(puzzle)
    assert (resumed.paused, round(resumed.seconds)) == (False, 10)

    site.clock.advance(seconds=5)
    first = ada.move(play.id, 0, {"word": "sloth"})
    assert site.api("POST", f"/plays/{play.id}/pause", ada).json()["paused"] is True
    site.clock.advance(seconds=200)
    # Neither a retry nor a refused move changes anything.
    assert ada.move(play.id, 0, {"word": "sloth"}) == first
    with pytest.raises(ApiError, match="422"):
        ada.move(play.id, 1, {"word": "zzzzz"})
    assert ada.get_play(play.id).paused
    assert round(ada.move(play.id, 1, {"word": "crate"}).seconds) == 15
    site.clock.advance(seconds=7)

    paused, unpaused = solve(ada, puzzle), solve(bo, puzzle)
    assert (timing(ada), timing(bo)) == ([22, 2, 300], [322, 0, 0])
    assert (is_on_unpaused_board(paused), is_on_unpaused_board(unpaused)) == (False, True)
    late = ada.pause(play.id)
    assert (late.status, late.paused, round(late.seconds)) == ("complete", False, 22)
    [exported] = ada.export_data()["plays"]
    assert (exported["pauses"], round(exported["pausedSeconds"])) == (2, 300)


def test_a_pause_follows_a_merge_and_verify_holds_the_deeds_to_it(site, puzzlery):
    ada, guest, puzzle = site.player("Ada"), site.player(), slidefive(site)
    play = guest.play(puzzle)
    site.clock.advance(seconds=30)
    guest.pause(play.id)
    guest.use_code(ada.device_code().code)
    site.clock.advance(minutes=5)
    ada.move(play.id, 0, {"word": "crane"})
    assert timing(ada) == [30, 1, 300]
    site.clock.advance(days=2)
    site.run(day_change.catch_up)
    assert_all_verified(site)
    site.sql("update plays set pauses = 0")
    [difference] = verify(site).differences
    assert "pauses" in difference.stored


def test_a_pause_that_races_the_last_move_agrees_with_the_deeds(site):
    puzzle, players = slidefive(site), [site.player() for _ in range(6)]
    with ThreadPoolExecutor(2) as pool:
        for player in players:
            play = player.play(puzzle)
            moved = pool.submit(player.move, play.id, 0, {"word": "crane"})
            pool.submit(player.pause, play.id).result()
            [(pauses,)] = site.sql("select pauses from plays where id = $1", play.id)
            moved.result()
            assert timing(player)[1] == pauses
            assert not player.get_play(play.id).paused


def test_help_is_a_pause_only_for_a_player_who_has_finished_the_game_before(site):
    ada, timings = site.player(), []
    for puzzle in (slidefive(site), slidefive(site)):
        play = ada.play(puzzle)
        site.clock.advance(seconds=4)
        ada.pause(play.id, for_help=True)
        site.clock.advance(seconds=60)
        ada.pause(play.id)  # The page was hidden with the help open.
        solve(ada, puzzle)
        timings.append(timing(ada))
    assert timings == [[4, 0, 0], [4, 1, 60]]


def test_a_practice_clock_starts_when_the_play_is_opened(site):
    ada = site.player()
    puzzle = ada.practice("slidefive")
    site.clock.advance(minutes=3)
    play = ada.play(puzzle.id)
    site.clock.advance(seconds=9)
    [(body,)] = site.sql("select body from puzzles where id = $1", puzzle.id)
    ada.move(play.id, 0, {"word": body.split()[-1]})
    assert timing(ada) == [9, 0, 0]


@pytest.mark.parametrize(("is_paused", "expected"), [(True, [40, 1, 60]), (False, [100, 1, 20])])
def test_a_clock_that_steps_back_takes_no_time_off(site, is_paused, expected):
    ada, puzzle = site.player(), slidefive(site)
    play = ada.play(puzzle)
    site.clock.advance(seconds=40)
    ada.pause(play.id)
    site.clock.advance(seconds=20)
    if not is_paused:
        ada.play(puzzle)
    site.clock.now -= dt.timedelta(hours=1)
    solve(ada, puzzle)
    assert timing(ada) == expected


def test_only_your_own_refereed_play_for_one_can_be_paused(site):
    ada = site.player()
    for puzzle in (site.puzzle(), ada.start_match("balda").id):
        with pytest.raises(ApiError) as refusal:
            ada.pause(ada.play(puzzle).id)
        assert (refusal.value.status, refusal.value.code) == (409, "no-clock")
    with pytest.raises(ApiError, match="404"):
        site.player().pause(ada.play(slidefive(site)).id)
