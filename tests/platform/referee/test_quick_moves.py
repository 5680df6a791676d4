"""A move that is judged from memory counts only if its play has not changed meanwhile."""

import json

import pytest

from puzzlery._features.verify.verifying import verify
from puzzlery._play.plays import moving
from puzzlery.client import ApiError
from support.puzzles import slidefive
from support.sites import deeds, in_own_thread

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


def test_the_play_is_read_only_for_a_repeat(start_site, monkeypatch):
    site, reads, find = start_site(files=FILES), [], moving._find
    monkeypatch.setattr(moving, "_find", lambda *given: reads.append(given) or find(*given))
    player, play = begin(site, slidefive(site))
    counts = [len(reads)]
    for index, word in ((1, "crate"), (2, "slate"), (2, "slate"), (3, "plate"), (4, "crane")):
        assert guess(player, play, index, word)[index] == word
        counts.append(len(reads))
    assert counts == [0, 0, 0, 1, 1, 1]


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


def test_a_last_move_is_checked_against_the_play_as_it_stands(start_site):
    one, other = start_site(files=FILES), start_site()
    puzzle = slidefive(one)

    player, play = begin(one, puzzle)
    other.client(player.token).pause(play)
    one.clock.advance(seconds=600)
    other.clock.advance(seconds=600)
    assert player.move(play, 1, {"word": "crane"}).seconds < 300

    player, play = begin(one, puzzle)
    guess(other.client(player.token), play, 1, "crate")
    assert refusal(player, play, 1, "crane") == 409

    # A double click, of which each half reaches a server of its own.
    player, play = begin(one, puzzle)
    first = other.client(player.token).move(play, 1, {"word": "crane"})
    assert player.move(play, 1, {"word": "crane"}) == first

    # As after failovers, of which one lost the first move and one replaced it.
    player, play = begin(one, puzzle)
    one.sql("delete from moves where play_id = $1", play)
    assert refusal(player, play, 1, "crane") == 409
    player, play = begin(one, puzzle)
    one.sql("delete from moves where play_id = $1", play)
    guess(other.client(player.token), play, 0, "plate")
    assert guess(player, play, 1, "crane") == ["plate", "crane"]

    player, play = begin(one, puzzle)
    other.admin.void_puzzle(puzzle)
    assert refusal(player, play, 1, "crane") == 404
    assert one.sql("select count(*) from completions") == [(3,)]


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


def test_a_merge_or_a_deletion_between_two_moves_counts(start_site):
    one, other = start_site(files=FILES), start_site()
    puzzle = slidefive(one)

    guest, play = begin(one, puzzle)
    ada = other.player()
    other.client(guest.token).use_code(ada.device_code().code)
    assert guess(one.client(ada.token), play, 1, "crate") == ["sloth", "crate"]

    # The guest began first, so the player's own play is the one that the merge drops.
    guest, _ = begin(one, puzzle)
    one.clock.advance(seconds=5)
    player, play = begin(one, puzzle)
    other.client(guest.token).use_code(player.device_code().code)
    assert refusal(player, play, 1, "crate") == 404

    player, play = begin(one, puzzle)
    other.client(player.token).delete_me()
    assert refusal(player, play, 1, "crate") == 401
    assert len(one.sql("select from moves where play_id = $1", play)) == 1


@pytest.mark.parametrize("made", [0, 1])
def test_an_import_that_finishes_a_begun_play_ends_it(start_site, puzzlery, tmp_path, made):
    site = start_site(files=FILES)
    player, puzzle = site.player(), slidefive(site)
    play = player.play(puzzle).id
    if made:
        guess(player, play, 0, "sloth")
    site.sql("update players set outside_key = 'reader' where id = $1", player.id)
    line = {"player": "reader", "game": "slidefive", "date": "2025-03-12", "puzzle": str(puzzle)}
    (tmp_path / "old.jsonl").write_text(json.dumps(line | {"deeds": deeds(moves=3)}))
    result = puzzlery("import-plays", "old.jsonl", "--database-url", site.settings.database_url)
    assert site.sql("select play_id from completions") == [(play,)], result.output
    assert refusal(player, play, made, "crate") == 409
    assert in_own_thread(verify(site.settings, site.clock)).differences == []
