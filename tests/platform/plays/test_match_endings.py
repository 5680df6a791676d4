from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery.client import ApiError, Rematch
from support.history import assert_all_verified

PASS = {"pass": True}


@pytest.fixture
def site(start_site):
    return start_site(files={"augmentations/balda.json": {}})


def begun(site, **choices):
    ada, bo = site.player("Ada"), site.player("Bo")
    return ada, bo, bo.play(bo.join_match(ada.start_match("balda", **choices).invitation).id)


def code_of(call, *arguments):
    with pytest.raises(ApiError) as refusal:
        call(*arguments)
    return refusal.value.code


def today(site, player):
    return site.http.get("/", headers={"Authorization": f"Bearer {player.token}"}).text


def test_resigning_ends_the_match_for_both_and_the_first_to_resign_loses(site):
    ada, bo, play = begun(site)
    ada.move(play.id, 0, PASS)
    assert code_of(ada.rematch, play.id) == "not-over"
    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(bo.get_play, play.id, moves=1)
        resigned = ada.resign(play.id)
    for seen in (resigned, watching.result(), ada.resign(play.id), bo.resign(play.id)):
        assert (seen.status, seen.completion) == ("complete", None)
        assert (seen.match.ending, seen.match.winner) == ("resigned", 1)
    assert code_of(bo.move, play.id, 1, PASS) == "resigned"
    assert [each.export_data()["plays"][0]["resigned"] for each in (ada, bo)] == [True, False]
    ada.delete_me()
    [listed] = bo.matches()
    assert (listed.match.ending, listed.match.winner, listed.match.rematch) == ("resigned", 1, None)
    assert code_of(bo.rematch, play.id) == "no-rival"
    assert_all_verified(site)


@pytest.mark.parametrize("ending", ["resigned", "abandoned"])
@pytest.mark.parametrize(("has_move", "seconds"), [(True, 20), (False, 0)])
def test_the_clock_of_a_match_that_ended_early_stays_at_its_last_move(
    site, ending, has_move, seconds
):
    ada, bo, play = begun(site)
    site.clock.advance(seconds=20)
    if has_move:
        ada.move(play.id, 0, PASS)
    site.clock.advance(seconds=30)
    assert bo.get_play(play.id).seconds == 50
    if ending == "resigned":
        ada.resign(play.id)
    else:
        ada.delete_me()
    site.clock.advance(seconds=40)
    seen = bo.get_play(play.id)
    assert (seen.match.ending, seen.seconds) == (ending, seconds)


def test_of_a_last_move_and_a_resignation_only_one_counts(site):
    with ThreadPoolExecutor(1) as pool:
        for _ in range(4):
            ada, bo, play = begun(site)
            ada.move(play.id, 0, PASS)
            moving = pool.submit(bo.move, play.id, 1, PASS)
            ada.resign(play.id)
            was_refused, seen = moving.exception() is not None, ada.get_play(play.id)
            assert (seen.match.ending, seen.completion is None) == (
                ("resigned", True) if was_refused else ("played", False)
            )


def test_resigning_before_anyone_joins_cancels_the_invitation(site):
    ada = site.player()
    invited = ada.start_match("balda")
    seen = ada.resign(ada.play(invited.id).id).match
    assert (seen.ending, seen.winner, seen.invitation, seen.rematch) == ("cancelled", *[None] * 3)
    assert code_of(site.player().join_match, invited.invitation) == "withdrawn"
    assert code_of(ada.resign, ada.play(ada.practice("balda").id).id) == "not-a-match"


def test_a_rematch_is_offered_withdrawn_and_accepted_with_the_same_options(site):
    ada, bo, play = begun(site, options={"size": "7x7"})
    ada.move(play.id, 0, PASS)
    last = bo.move(play.id, 1, PASS).match
    assert (last.ending, last.winner, last.rematch) == ("played", None, Rematch("possible"))

    offered = bo.rematch(play.id)
    assert bo.rematch(play.id) == offered
    waiting = bo.play(offered.id)
    assert (waiting.match.invited.name, waiting.match.invitation) == ("Ada", None)
    assert bo.get_play(play.id).match.rematch == Rematch("sent", offered.id)
    assert ada.get_play(play.id).match.rematch == Rematch("received")
    assert "Bo" in today(site, ada)
    bo.resign(waiting.id)
    assert ada.get_play(play.id).match.rematch == Rematch("possible")
    assert "Your matches" not in today(site, ada)

    offered = bo.rematch(play.id)
    accepted = ada.play(ada.rematch(play.id).id)
    assert [player.name for player in accepted.match.players] == ["Bo", "Ada"]
    assert (len(accepted.view["rows"]), accepted.match.invited) == (7, None)
    assert ada.get_play(play.id).match.rematch == Rematch("accepted", offered.id)


def test_today_shows_an_offer_whoever_was_to_move_when_the_match_ended(site):
    for asking_seat in (0, 1):
        *players, play = begun(site)
        players[0].resign(play.id)
        players[asking_seat].rematch(play.id)
        assert "Your matches" in today(site, players[1 - asking_seat])


def test_a_block_takes_an_offer_off_today_and_allows_no_other(site):
    ada, bo, play = begun(site)
    bo.resign(play.id)
    offered = bo.rematch(play.id)
    ada.block(bo.id)
    assert "Your matches" not in today(site, ada)
    bo.resign(bo.play(offered.id).id)
    assert code_of(bo.rematch, play.id) == "no-rival"
    assert ada.get_play(play.id).match.rematch is None


@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_players_who_ask_at_once_get_one_rematch(site, is_from_first_release):
    ada, bo, play = begun(site, options={"size": "7x7"})
    if is_from_first_release:
        site.sql("update plays set choices = null")
    ada.resign(play.id)
    with ThreadPoolExecutor(4) as pool:
        [puzzle] = set(pool.map(lambda who: who.rematch(play.id).id, [ada, bo, ada, bo]))
    seen = ada.play(puzzle)
    assert {player.name for player in seen.match.players} == {"Ada", "Bo"}
    assert len(seen.view["rows"]) == 7
    assert site.sql("select count(*) from puzzles where date is null") == [(2,)]


@pytest.mark.parametrize("fate", ["is deleted", "becomes the asker", "signs in"])
def test_an_offer_follows_what_becomes_of_the_player_who_was_asked(site, fate):
    ada, bo, play = begun(site)
    ada.resign(play.id)
    offered = ada.rematch(play.id)
    if fate == "is deleted":
        bo.delete_me()
    else:
        account = ada if fate == "becomes the asker" else site.player("Cy")
        bo.use_code(account.device_code().code)
    seen = ada.play(offered.id).match
    if fate == "signs in":
        assert (seen.invited.name, account.rematch(play.id)) == ("Cy", offered)
    else:
        assert (seen.ending, ada.get_play(play.id).match.rematch) == ("abandoned", None)
