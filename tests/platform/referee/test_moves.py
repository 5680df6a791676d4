import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._base.games import refereed
from puzzlery._catalog.dictionaries import lists
from puzzlery._catalog.referee import referee
from puzzlery._play.plays import moving
from puzzlery.client import ApiError
from puzzlery_games import WordList
from support.puzzles import SLIDEFIVE, slidefive, solve
from support.sites import deeds


@pytest.fixture
def site(start_site):
    return start_site(files={"augmentations/slidefive.json": {}, "augmentations/demo.json": {}})


def refusal(call, *arguments):
    with pytest.raises(ApiError) as caught:
        call(*arguments)
    return caught.value.status, caught.value.field, caught.value.code


def test_a_play_resumes_anywhere_and_is_timed_by_the_server(site, start_site):
    ada, puzzle = site.player(), slidefive(site)
    play = ada.play(puzzle)
    assert (play.body, play.moves, "crane" in str(play.view)) == (None, 0, False)
    first = ada.move(play.id, 0, {"word": "CRATE"})
    assert (first.status, first.result, first.completion) == ("playing", {"correct": 4}, None)
    site.clock.advance(seconds=60)
    elsewhere = start_site().client(ada.token)
    resumed = elsewhere.play(puzzle)
    assert (resumed.view, resumed.moves, round(resumed.seconds)) == (first.view, 1, 60)
    last = elsewhere.move(play.id, 1, {"word": "crane"})
    values = {board.stable_id: board.value for board in last.completion.leaderboards}
    assert (last.status, values["game-slidefive:time"]) == ("complete", 60)
    site.clock.advance(seconds=500)
    assert ada.play(puzzle).seconds == 60


def test_a_retry_gets_its_first_reply_even_after_later_moves(site):
    ada = site.player()
    play = ada.play(slidefive(site)).id
    moves = [{"word": word} for word in ("sloth", "crate", "crane")]
    replies = [ada.move(play, index, move) for index, move in enumerate(moves)]
    site.clock.advance(seconds=30)
    assert [ada.move(play, index, move) for index, move in enumerate(moves)] == replies
    assert ada.my_stats("slidefive").played == 1


def test_a_move_that_is_illegal_malformed_or_out_of_turn_changes_nothing(site):
    ada, puzzle = site.player(), slidefive(site)
    play = ada.play(puzzle).id
    ada.move(play, 0, {"word": "sloth"})
    assert refusal(ada.move, play, 1, {"word": "sloth"}) == (422, "move", "repeat")
    assert refusal(ada.move, play, 1, {"word": 5}) == (422, "move.word", "malformed")
    assert refusal(ada.move, play, 0, {"word": "crane"}) == (409, "index", None)
    assert refusal(ada.move, play, 2, {"word": "crane"}) == (409, "index", None)
    assert refusal(site.player().move, play, 1, {"word": "crane"}) == (404, "id", None)
    assert ada.play(puzzle).moves == 1
    solve(ada, puzzle)
    assert refusal(ada.move, play, 2, {"word": "crate"}) == (409, "index", None)


def test_a_play_has_a_limit_of_moves(site, monkeypatch):
    monkeypatch.setattr(moving, "MAX_MOVES", 1)
    assert refusal(solve, site.player(), slidefive(site), "sloth")[0] == 422


def test_each_kind_of_game_refuses_the_others_route(site):
    ada = site.player()
    refereed_play, reported_play = ada.play(slidefive(site)).id, ada.play(site.puzzle()).id
    assert refusal(ada.complete, refereed_play, deeds(points=100))[0] == 409
    assert refusal(ada.move, reported_play, 0, {"word": "crane"})[0] == 409
    assert site.sql("select from completions") == []


@pytest.mark.parametrize("words", [["crane"] * 8, ["sloth"] * 8, ["crane", "sloth"] * 4])
def test_of_simultaneous_moves_one_is_made_and_its_twins_get_its_reply(site, words):
    ada = site.player()
    path = f"/plays/{ada.play(slidefive(site)).id}/moves"
    with ThreadPoolExecutor(len(words)) as pool:
        bodies = [{"index": 0, "move": {"word": word}} for word in words]
        replies = list(pool.map(lambda body: site.api("POST", path, ada, json=body), bodies))
    [(made,)] = site.sql("select move ->> 'word' from moves")
    assert [r.status_code for r in replies] == [200 if word == made else 409 for word in words]
    assert len({reply.text for reply in replies if reply.is_success}) == 1
    assert len(site.sql("select from completions")) == (made == "crane")


def test_the_last_move_is_stored_with_its_completion_or_not_at_all(site):
    ada, puzzle = site.player(), slidefive(site)
    site.sql("alter table completions add constraint broken check (id < 0)")
    assert refusal(solve, ada, puzzle)[0] == 500
    assert site.sql("select from moves") == []
    site.sql("alter table completions drop constraint broken")
    assert solve(ada, puzzle).kind == "daily"


def test_no_bound_in_a_config_can_keep_a_refereed_play_from_finishing(start_site):
    site = start_site(
        files={"augmentations/slidefive.json": {"deeds": [{"id": "moves", "max": 0}]}}
    )
    assert solve(site.player(), slidefive(site)).leaderboards


def test_an_opened_puzzle_keeps_its_word_list(site, start_site, monkeypatch):
    opened, later = slidefive(site), slidefive(site, "2025-03-13")
    site.player().play(opened)
    smaller = WordList(b"crane\tc\ncrate\n")
    monkeypatch.setattr(lists, "word_list", lambda name: smaller)
    site.clock.advance(days=1)
    ada = start_site().player()
    assert solve(ada, opened, "sloth").kind == "archive"
    assert refusal(solve, ada, later, "sloth") == (422, "move", "not-a-word")


def test_a_body_is_checked_by_its_game_when_it_is_added_or_checked(site, puzzlery, tmp_path):
    broken = "---\n{}\n---\n" + SLIDEFIVE.replace("oaeiurl", "oae")
    with pytest.raises(ApiError, match="puzzle:7:1: error"):
        site.admin.add_puzzle("slidefive", broken)
    (tmp_path / "p.txt").write_text(broken)
    result = puzzlery("check", "p.txt", "--game", "slidefive")
    assert (result.exit_code, "p.txt:7:1: error" in result.output) == (1, True)


def test_only_a_quick_games_early_moves_do_without_a_thread(site, monkeypatch):
    ada, game, threads = site.player(), refereed("slidefive"), []
    play, view = ada.play(slidefive(site)), game.view

    def noted_view(state):
        threads.append(threading.current_thread().name)
        return view(state)

    monkeypatch.setattr(game, "view", noted_view)
    monkeypatch.setattr(referee, "_MOST_REPLAYED_IN_PLACE", 1)
    monkeypatch.setattr("puzzlery._catalog.referee.snapshots._BYTES_A_MOVE", 10**9)
    for index, word in enumerate(["crate", "sloth", "slate"]):
        ada.move(play.id, index, {"word": word})
    assert [name.startswith("quick") for name in threads] == [False, False, True]


def test_slow_game_code_holds_up_no_other_request(site, monkeypatch):
    game, entered, released = refereed("slidefive"), threading.Event(), threading.Event()
    monkeypatch.setattr(game, "is_quick", lambda _puzzle: False)
    ada, puzzle = site.player(), slidefive(site)
    apply = game.apply

    def slow_apply(*arguments):
        entered.set()
        assert released.wait(30)
        return apply(*arguments)

    monkeypatch.setattr(game, "apply", slow_apply)
    with ThreadPoolExecutor(1) as pool:
        finishing = pool.submit(solve, ada, puzzle)
        assert entered.wait(30)
        assert site.player().play(puzzle).status == "playing"
        released.set()
        assert finishing.result().kind == "daily"
