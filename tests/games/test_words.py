import re
from pathlib import Path

import pytest

import puzzlery_games
from puzzlery_games import word_list
from puzzlery_games._targets import plain_words

WORDS = word_list("en")
POLITE = set(WORDS.polite())


def test_the_list_holds_all_of_scowl_to_size_80_in_order():
    accepted = WORDS.accepted()
    assert (len(accepted), len(WORDS.accepted(5))) == (247_258, 11_399)
    assert list(accepted) == sorted(accepted)
    assert re.fullmatch("(?:[a-z]{3,15} )+", " ".join(accepted) + " ")
    assert {"color", "colour"} <= set(accepted)


@pytest.mark.parametrize(
    "word", ["bitch", "whore", "raped", "sluts", "pimping", "squaw", "gypsy", "darky", "dagoes"]
)
def test_an_offensive_word_may_be_played_but_is_never_offered(word):
    assert word in WORDS
    assert word not in POLITE
    assert word not in plain_words(WORDS, len(word))


@pytest.mark.parametrize(
    "word", ["slope", "organ", "spicy", "butter", "assess", "peer", "shatter", "testing", "grape"]
)
def test_an_innocent_word_is_common(word):
    assert word in WORDS.common(len(word))


@pytest.mark.parametrize(
    "word", ["books", "boxes", "flies", "elves", "baked", "tried", "freed", "upped", "stopped"]
)
def test_an_inflection_is_not_plain(word):
    assert word in WORDS.common(len(word))
    assert word not in plain_words(WORDS, len(word))


@pytest.mark.parametrize("word", ["crane", "glass", "focus", "chaos", "speed", "greed", "embed"])
def test_a_word_that_only_ends_like_an_inflection_is_plain(word):
    assert word in plain_words(WORDS, 5)


def test_there_are_plain_words_for_five_years_of_days():
    assert len(plain_words(WORDS, 5)) > 5 * 366


def test_the_notices_ship_with_the_list_and_stand_in_the_docs():
    folder = Path(puzzlery_games.__file__).parent / "word_lists"
    notice = "Copyright (c) J Ross Beresford 1993-1999. All Rights Reserved."
    assert notice in (folder / "scowl.copyright").read_text()
    assert notice in (Path(__file__).parents[2] / "docs/players/games/word-lists.md").read_text()
    assert "Permission is hereby granted" in (folder / "better-profanity.copyright").read_text()
