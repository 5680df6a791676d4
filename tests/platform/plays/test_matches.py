from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery.client import ApiError

PASS = {"pass": True}


@pytest.fixture
def site(start_site):
    return start_site(files={"augmentations/balda.json": {}, "augmentations/slidefive.json": {}})


def test_two_people_take_turns_over_days_through_two_servers(site, start_site):
    ada, bo = site.player("Ada"), start_site().player("Bo")
    invited = ada.start_match("balda", options={"size": "7x7"})
    play = ada.play(invited.id)
    first = ada.move(play.id, 0, PASS)
    assert (first.match.turn, first.match.players[1], len(first.view["turns"])) == (1, None, 1)
    with pytest.raises(ApiError) as refusal:
        ada.move(play.id, 1, PASS)
    assert refusal.value.code == "not-your-turn"

    site.clock.advance(days=3)
    seen = bo.play(bo.join_match(invited.invitation).id)
    assert (seen.id, seen.view, seen.match.seat, seen.match.invitation) == (
        play.id,
        first.view,
        1,
        None,
    )
    [listed] = ada.matches()
    assert (listed.status, listed.match.turn, listed.match.players[1].name) == ("playing", 1, "Bo")
    last = bo.move(play.id, 1, PASS)
    assert (last.status, last.completion.kind, last.completion.table) == (
        "complete",
        "practice",
        [],
    )
    assert ada.get_play(play.id).status == bo.matches()[0].status == "complete"
    assert site.sql("select from entries") == site.sql("select from player_stats") == []


def test_one_of_those_who_accept_together_is_seated_and_the_rest_see_nothing(site):
    ada, others = site.player(), [site.player() for _ in range(5)]
    invited = ada.start_match("balda")
    assert ada.join_match(invited.invitation).id == invited.id
    path = f"/me/matches/{invited.invitation}"
    with ThreadPoolExecutor(5) as pool:
        statuses = list(pool.map(lambda who: site.api("PUT", path, who).status_code, others))
    assert sorted(statuses) == [200, 409, 409, 409, 409]
    outsider = others[statuses.index(409)]
    for peek, target in ((outsider.play, invited.id), (outsider.get_play, ada.play(invited.id).id)):
        with pytest.raises(ApiError, match="404"):
            peek(target)


def test_a_wrong_invitation_or_a_game_for_one_is_refused(site):
    ada = site.player()
    invited = ada.start_match("balda")
    for wrong in (invited.invitation[:-1], f"{invited.id}-", "é", "9" * 30 + "-a"):
        with pytest.raises(ApiError, match="404"):
            site.player().join_match(wrong)
    with pytest.raises(ApiError, match="not a game for two"):
        ada.start_match("slidefive")


def test_watching_waits_for_the_other_players_move(site):
    ada, bo = site.player(), site.player()
    play = bo.play(bo.join_match(ada.start_match("balda").invitation).id)
    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(bo.get_play, play.id, moves=0)
        with pytest.raises(TimeoutError):
            watching.result(0.7)
        ada.move(play.id, 0, PASS)
        assert (watching.result().moves, watching.result().match.turn) == (1, 1)


def test_a_guests_seat_follows_them_when_they_sign_in(site):
    ada, guest, bo = site.player(), site.player(), site.player("Bo")
    bo.create_account("bo-handle", "correct horse")
    puzzle = guest.join_match(ada.start_match("balda").invitation)
    guest.sign_in("bo-handle", "correct horse")
    assert (bo.play(puzzle.id).match.seat, ada.matches()[0].match.players[1].name) == (1, "Bo")


@pytest.mark.parametrize("seat", [0, 1])
def test_a_match_ends_when_either_player_is_deleted_and_every_page_works(site, seat):
    players = [site.player("Ada"), site.player("Bo")]
    invited = players[0].start_match("balda")
    play = players[1].play(players[1].join_match(invited.invitation).id)
    players[0].move(play.id, 0, PASS)
    leaver = players.pop(seat)
    leaver.delete_me()
    [stayer] = players

    [listed] = stayer.matches()
    assert (listed.status, listed.match.abandoned) == ("complete", True)
    assert listed.match.players[seat].name == "Deleted player"
    assert listed.match.players[seat].id != leaver.id
    seen = stayer.get_play(play.id, moves=1)
    assert (seen.status, seen.completion) == ("complete", None)
    with pytest.raises(ApiError, match=r"409.*This match is over"):
        stayer.move(play.id, 1, PASS)
    with pytest.raises(ApiError, match="404"):
        site.player().join_match(invited.invitation)
    headers = {"Authorization": f"Bearer {stayer.token}"}
    for path in ("/", "/practice", f"/play/{invited.id}", f"/internal/plays/{play.id}/ending"):
        assert site.http.get(path, headers=headers).status_code == 200, path
    assert [each["id"] for each in stayer.export_data()["plays"]] == [play.id]


def test_a_match_ends_when_one_of_its_players_signs_in_as_the_other(site):
    ada, guest = site.player("Ada"), site.player()
    guest.join_match(ada.start_match("balda").invitation)
    guest.use_code(ada.device_code().code)
    [listed] = ada.matches()
    assert (listed.status, listed.match.abandoned) == ("complete", True)
