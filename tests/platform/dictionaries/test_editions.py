import hashlib

import pytest

from puzzlery._catalog.referee import pinned_words
from puzzlery._features.verify.verifying import verify
from puzzlery._rules.games import word_filter
from puzzlery.client import ApiError
from puzzlery_games import word_list
from support.history import assert_all_verified
from support.puzzles import slidefive, solve
from support.sites import in_own_thread

FILES = {"augmentations/slidefive.json": {}}


def assert_refuses(player, puzzle, word):
    with pytest.raises(ApiError) as refusal:
        player.move(player.play(puzzle).id, 0, {"word": word})
    assert refusal.value.code == "not-a-word"


def pinned_size(site, puzzle):
    query = f"select length(data) from puzzles join blobs on hash = words_hash where id = {puzzle}"
    return site.sql(query)[0][0]


def test_editions_stored_whole_and_as_differences_play_and_verify(start_site, monkeypatch):
    site = start_site(files=FILES)
    # As release 0.1 stored it.
    whole = word_list("en").data.replace(b"\nplate\tc\n", b"\n")
    digest, old = hashlib.sha256(whole).digest(), slidefive(site, "2025-03-11")
    site.sql("insert into blobs values ($1, $2)", digest, whole)
    site.sql("update puzzles set rules_version = 1, words_hash = $1 where id = $2", digest, old)
    site.admin.import_words("list,word,decision\nen,sloth,remove\nen,srote,accept")
    new = slidefive(site, "2025-03-10")
    solve(site.player(), new, "srote", "plate")
    assert pinned_size(site, new) < 60

    monkeypatch.setattr(pinned_words, "CACHED_BYTES", 2_500)
    second = start_site(files=FILES)
    ada, referee = second.player(), second.app.state.site.referee
    for puzzle, refused, allowed in ((new, "sloth", "srote"), (old, "plate", "sloth")):
        assert_refuses(ada, puzzle, refused)
        solve(ada, puzzle, allowed)
    # A puzzle leaves memory with its list.
    assert (old in referee._opened, new in referee._opened) == (True, False)
    assert_all_verified(site)


def test_a_filtered_edition_is_replayed_without_its_filter(start_site, monkeypatch):
    settings = {"forceGameSettings": {"wordFilterExp": "word != 'plate'"}}
    files = {"augmentations/slidefive.json": {"augmentations": settings}}
    site = start_site(files=files)
    site.admin.decide_word("en", "srote", "accept")
    puzzle = slidefive(site, "2025-03-10")
    solve(site.player(), puzzle, "srote")
    assert pinned_size(site, puzzle) < 60

    second = start_site(files=files)
    ada = second.player()
    with pytest.raises(ApiError, match="do not allow PLATE"):
        ada.move(ada.play(puzzle).id, 0, {"word": "plate"})
    monkeypatch.setattr(word_filter, "passes", lambda _: pytest.fail("The filter ran."))
    solve(ada, puzzle, "srote", "sloth")
    assert_all_verified(site)


def test_verify_names_the_plays_whose_stored_list_is_damaged_or_lost(start_site):
    site = start_site(files=FILES)
    site.admin.decide_word("en", "srote", "accept")
    solve(site.player(), slidefive(site, "2025-03-10"), "srote")
    # No foreign key keeps a list that is only beneath differences.
    site.sql("delete from puzzles where id not in (select puzzle_id from plays)")
    for damage in ("update blobs set data = substr(data, 9)", "delete from blobs"):
        site.sql(f"{damage} where hash = $1", word_list("en").digest)
        [found] = in_own_thread(verify(site.settings, site.clock)).differences
        assert (found.kind, found.subject) == ("replays", "word list of play 1")
