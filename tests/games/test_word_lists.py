import hashlib
import pickle
import sys
from functools import partial
from operator import attrgetter
from random import Random
from threading import Barrier, Thread

import pytest

from puzzlery_games import WordList, _stored_words, word_list
from puzzlery_games._balda.languages import LANGUAGES
from puzzlery_games._balda.search import placements
from puzzlery_games._caching import Bounded, cached, size_of
from puzzlery_games._stored_words import base_of, blobs_of, memory_of, read_difference, read_whole
from puzzlery_games._words import Masked


def written(marks):
    return "".join(f"{word}{marks[word]}\n" for word in sorted(marks)).encode()


def reloaded(words, like):
    for _, data in blobs_of(words):
        like = read_difference(data, like) if base_of(data) else read_whole(data, like)
    return like


def assert_same(words, marks, everything):
    whole = WordList(written(marks))
    assert (words.data, words.digest) == (whole.data, hashlib.sha256(whole.data).digest())
    assert {word for word in everything if word in words} == marks.keys()
    for length in (None, 2, 3, 4):
        for kind in ("accepted", "polite", "common"):
            assert getattr(words, kind)(length) == getattr(whole, kind)(length)
    board = "....ab...c......"
    assert placements(words, LANGUAGES["en"], board, 4) == placements(
        whole, LANGUAGES["en"], board, 4
    )


def lacks_aa(word):
    return "aa" not in word


@pytest.mark.parametrize("seed", range(20))
def test_a_list_held_as_differences_is_the_same_as_one_held_whole(seed, monkeypatch):
    monkeypatch.setattr(_stored_words, "_STRIDE", 20)
    random = Random(seed)
    everything = sorted({"".join(random.choices("abcя", k=2 + n % 3)) for n in range(300)})

    def some(count):
        return {
            word: random.choice(["", "\tc", "\tx"]) for word in random.sample(everything, count)
        }

    # A later release's own list has other words, and other marks for some.
    old = some(80)
    later = WordList(written(dict(list(old.items())[3:]) | some(seed)))
    added, removed = some(seed % 7), some(seed % 5 * 4)
    marks = dict.fromkeys(added, "") | old
    marks = {word: marks[word] for word in marks if word not in removed or word not in old}
    edition = WordList(written(old)).amended(added, removed)
    filtered = {word: marks[word] for word in filter(lacks_aa, marks)}
    for words, expected in (
        (edition, marks),
        (WordList(written(marks)), marks),
        (edition.keeping(lacks_aa), filtered),
    ):
        stored = reloaded(words, later)
        for each in (words, stored, pickle.loads(pickle.dumps(stored))):
            assert_same(each, expected, everything)
        assert stored.unfiltered is stored


def test_an_edition_costs_only_its_difference_and_a_filter_is_run_once():
    english, tested = word_list("en-nouns"), []

    def is_short(word):
        tested.append(word)
        return len(word) < 6

    edition = english.amended(["rizzy"], ["sloth"])
    assert [len(blob.data) for blob in blobs_of(edition)] == [len(english.data), 46]
    assert memory_of(read_whole(edition.data, english)) - memory_of(english) < 1_000
    assert len(pickle.dumps(edition.allowing(["yeety"]))) < 300
    assert edition.common(6) is english.common(6)

    _, mask = blobs_of(english.keeping(is_short))
    assert len(mask.data) < len(english.accepted()) / 8 + 40
    tested.clear()
    _, same_mask, change = blobs_of(edition.keeping(is_short))
    assert (same_mask, len(change.data), tested) == (mask, 46, ["rizzy"])


def test_threads_that_first_use_related_lists_at_once_do_not_deadlock(request):
    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(1e-6)
    together, answers = Barrier(4), []

    def ask(words, question):
        together.wait()
        answers.append(question(words))

    for number in range(100):
        base = WordList(b"".join(b"w%d-%04d\n" % (number, n) for n in range(400)))
        masked = Masked(base.amended(["a"], []), b"\xff" * 51)
        asked = [
            (base.amended(["b"], []), attrgetter("digest")),
            (masked, WordList.accepted),
            (masked.amended(["c"], []), WordList.accepted),
            (base.amended(["d"], []), attrgetter("digest")),
        ]
        threads = [Thread(target=ask, args=each, daemon=True) for each in asked]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(60)
            assert not thread.is_alive()
    assert len(answers) == 400


def test_caches_are_bounded_by_the_bytes_of_their_values_and_arguments():
    assert 160_000 < size_of({str(n).zfill(100): [n] for n in range(1_000)}) < 400_000
    calls = []

    @cached(25_000)
    def repeated(text, times):
        calls.append(text[0])
        return text[0] * times

    for text, times in [("a", 10_000), ("b" * 10_000, 1)] * 2 + [("c", 10_000), ("a", 10_000)]:
        assert len(repeated(text, times)) == times
    assert calls == ["a", "b", "c", "a"]

    dropped = []
    kept = Bounded(10, len, dropped.append)
    kept.update(a="four", b="four", c="four", d="more than the bound")
    assert (dropped, list(kept)) == (["a", "b", "c"], ["d"])
