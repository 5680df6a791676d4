"""A move that is judged from memory counts only if its play has not changed meanwhile."""

import pytest

from puzzlery._play.plays import moving
from puzzlery.client import ApiError
from support.puzzles import slidefive

FILES = {"augmentations/slidefive.json": {}}


def guess(player, play, index, word):
    return [each["word"] for each in player.move(play, index, {"word": word}).view["guesses"]]


def refusal(player, play, index, word):
    with pytest.raises(ApiError) as raised:
        guess(player, play, index, word)
    return raised.value.status


def begin(site, puzzle):
    player = site.player()
    play = player.play(puzzle).id
    guess(player, play, 0, "sloth")
    return player, play


def test_the_play_is_read_only_for_a_repeat_and_the_last_move(start_site, monkeypatch):
    site, reads, find = start_site(files=FILES), [], moving._find
    monkeypatch.setattr(moving, "_find", lambda *given: reads.append(given) or find(*given))
    player, play = begin(site, slidefive(site))
    counts = [len(reads)]
    for index, word in ((1, "crate"), (2, "slate"), (2, "slate"), (3, "plate"), (4, "crane")):
        assert guess(player, play, index, word)[index] == word
        counts.append(len(reads))
    assert counts == [0, 0, 0, 1, 1, 2]


def test_a_first_move_is_checked_against_the_play_as_it_stands(start_site):
    one, other = start_site(files=FILES), start_site()
    puzzle = slidefive(one)

    def opened():
        player = one.player()
        return player, player.play(puzzle).id

    player, play = opened()
    guess(other.client(player.token), play, 0, "crate")
    assert refusal(player, play, 0, "slate") == 409
    assert guess(player, play, 1, "slate") == ["crate", "slate"]

    player, play = opened()
    assert refusal(player, play, 0, "zzzzz") == 422
    assert guess(player, play, 0, "crane") == ["crane"]

    # Looking at a paused play leaves it paused, so the move must still resume it.
    player, play = opened()
    player.pause(play)
    assert one.api("GET", f"/plays/{play}", player).json()["paused"]
    guess(player, play, 0, "slate")
    assert one.sql("select pause from plays where id = $1", play) == [(None,)]

    player, play = opened()
    other.admin.void_puzzle(puzzle)
    assert refusal(player, play, 0, "crate") == 404


def test_what_another_server_did_meanwhile_counts(start_site):
    one, other = start_site(files=FILES), start_site()
    puzzle = slidefive(one)

    player, play = begin(one, puzzle)
    other.client(player.token).pause(play)
    one.clock.advance(seconds=600)
    other.clock.advance(seconds=600)
    assert player.move(play, 1, {"word": "crate"}).seconds < 300
    assert one.sql("select pause from plays where id = $1", play) == [(None,)]

    player, play = begin(one, puzzle)
    guess(other.client(player.token), play, 1, "crate")
    assert [refusal(player, play, 1, word) for word in ("slate", "zzzzz")] == [409, 409]
    assert refusal(one.player(), play, 1, "slate") == 404

    # As after a failover, which lost the first move.
    player, play = begin(one, puzzle)
    one.sql("delete from moves where play_id = $1", play)
    other.clock.advance(seconds=5)
    guess(other.client(player.token), play, 0, "plate")
    assert guess(player, play, 1, "crate") == ["plate", "crate"]

    player, play = begin(one, puzzle)
    other.admin.void_puzzle(puzzle)
    assert refusal(player, play, 1, "crate") == 404
    assert len(one.sql("select from moves where play_id = $1", play)) == 1
