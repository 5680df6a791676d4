import json
from pathlib import Path
from random import Random

import msgspec
import pytest
from click.testing import CliRunner

from puzzlery._cli import main
from puzzlery_games import BodyError, IllegalMoveError, Order, WordList, word_list
from puzzlery_games._spelltower import SpellTower, solution

GAME = SpellTower()
CONFIG = Path(__file__).parents[2] / "augmentations" / "spelltower.json"
PETS = "1\n4x3\nDOG.\nCaT_\nFISH\n"
PROOF = "FISH 2,0 2,1 2,2 2,3\nCAT 2,0 2,1 2,2\nDOG 2,0 2,1 2,2\n"


def begin(body, words=None):
    return GAME.start(GAME.parse(body, words or word_list("en")), Random(0))


def tower(*rows, after=""):
    return begin("\n".join(["1", f"{len(rows[0])}x{len(rows)}", *rows, after]))


def move(state, seconds=1.0, **fields):
    return GAME.apply(state, msgspec.convert(fields, GAME.move_type), seconds)


def deeds_of(state):
    return {deed.id: deed for deed in GAME.outcome(state, 0).deeds}


@pytest.mark.parametrize(
    ("rows", "word", "points"),
    [
        ((".......", "BBBBBBB", "WILdEST"), "wildest", 602),
        ((".....", "KKKKK", "LaNTS"), "lants", 380),
    ],
)
def test_the_published_scores_come_out(rows, word, points):
    body = "\n".join(["1", f"{len(word)}x3", *rows])
    assert move(begin(body, WordList(word.encode())), word=word)[1]["points"] == points


@pytest.mark.parametrize(
    ("before", "word", "after", "points"),
    [
        (("KKKKKK", "KKKKKK", "CRANEK"), "crane", ("......", ".....K", "KKKKKK"), 46 * 5),
        (("KKKKK", "FOXKZ", "BBBBB"), "fox", (".....", "KKKKK", "BBBBB"), 32 * 3),
        (("KKKK", "KKKK", "caTs"), "cat", ("...K", "KKKK", "KKKs"), 7 * 3 * 3),
    ],
)
def test_a_word_clears_scores_and_lets_the_rest_fall(before, word, after, points):
    state, result = move(tower(*before), word=word)
    assert GAME.view(state)["rows"] == list(after)
    assert result["points"] == points


def test_a_short_word_takes_only_the_blanks_that_share_a_side_with_it():
    _, result = move(tower("K_KKK", "K_K_K", "CAT__"), word="cat")
    assert result["cleared"] == [[1, 1], [2, 0], [2, 1], [2, 2], [2, 3]]


def test_a_path_may_cross_itself_and_columns_never_close_up():
    state, result = move(tower("...K", "KFSK", "KHIK"), path=[[1, 1], [2, 2], [1, 2], [2, 1]])
    assert result["word"] == "fish"
    assert GAME.view(state)["rows"] == ["...K", "K..K", "K..K"]


def test_a_typed_word_takes_its_best_path_that_the_minimums_allow():
    rows = ("CAT", "KKK", "CaT")
    assert move(tower(*rows), word="CAT")[1]["points"] == 42
    state, result = move(tower(*rows, after="2,0,4\n1,1,5"), word="cat")
    assert result["points"] == 21
    assert GAME.view(state)["minimums"] == [[1, 1, 5], [2, 0, 4]]


def test_a_minimum_falls_with_its_tile():
    state, _ = move(begin(PETS + "0,1,5\n2,0,4"), word="fish")
    assert GAME.view(state)["minimums"] == [[1, 1, 5]]


def test_the_search_for_a_word_ends_on_a_tower_of_one_letter():
    with pytest.raises(IllegalMoveError, match="not in the word list"):
        move(tower(*["A" * 12] * 15), word="a" * 20)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"path": [[1, 0], [1, 1]]}, "too-short"),
        ({"word": ""}, "too-short"),
        ({"path": [[1, 0], [1, 1], [1, 0]]}, "bad-path"),
        ({"path": [[1, 0], [1, 2], [1, 1]]}, "bad-path"),
        ({"path": [[1, 1], [1, 2], [1, 3]]}, "bad-path"),
        ({"path": [[0, 1], [0, 2], [0, 3]]}, "bad-path"),
        ({"word": "zebra"}, "bad-path"),
        ({"word": "\ufb01sh"}, "bad-path"),
        ({"word": "dog"}, "minimum"),
        ({"word": "hsif"}, "not-a-word"),
    ],
)
def test_a_refusal_names_its_cause(fields, code):
    with pytest.raises(IllegalMoveError) as refusal:
        move(begin(PETS + "0,0,4"), **fields)
    assert refusal.value.code == code
    assert refusal.value.unknown_word == ("hsif" if code == "not-a-word" else None)


@pytest.mark.parametrize(
    ("first", "code"), [({"word": "cat"}, "repeat"), ({"done": True}, "finished")]
)
def test_no_word_is_played_twice_or_after_the_end(first, code):
    state, _ = move(tower("CAT", "KKK", "CAT"), **first)
    with pytest.raises(IllegalMoveError) as refusal:
        move(state, word="cat")
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "fields", [{}, {"done": False}, {"word": "cat", "done": True}, {"word": "a" * 41}]
)
def test_a_move_is_one_bounded_thing(fields):
    with pytest.raises(msgspec.ValidationError):
        move(begin(PETS), **fields)


def test_a_full_clear_ends_the_play_and_reports_every_deed():
    state = begin(PETS + PROOF)
    for word, seconds in (("fish", 9.9), ("cat", 20), ("dog", 70)):
        assert GAME.outcome(state, seconds) is None
        state, _ = move(state, seconds, word=word)
    deeds = deeds_of(state)
    assert {id: deed.value for id, deed in deeds.items()} == {
        "time": 70,
        "hints": 0,
        "points": 48 + 42 + 21 + 1000,
        "longest-word": 4,
        "best-word": 48,
        "completion-type": 1,
        "bonus-tiles-used": 1,
        "line-clear-tiles-used": 0,
        "words-longer-than-4": 0,
        "time-before-first-word": 9,
        "words-found": 3,
        "wpm": 2.57,
        "avg-word-length": 3.33,
        "long-word-counts": [0] * 6,
        "partial-clear": 1,
        "par": 1111,
        "words": ["fish", "cat", "dog"],
    }
    assert deeds["best-word"].text == deeds["longest-word"].text == "FISH"
    share = "1,111 points in 3 words (par 1,111)\n" + "🟪" * 10 + " Full clear ✨"
    assert GAME.outcome(state, 70).share == share


def test_long_words_and_rare_letters_are_counted():
    state, _ = move(tower("KKKKKKKKK", "KKKKKKKKK", "EXCELLENT"), word="excellent")
    deeds = deeds_of(move(state, done=True)[0])
    assert deeds["long-word-counts"].value == [1, 0, 0, 0, 0, 0]
    assert deeds["line-clear-tiles-used"].value == deeds["words-longer-than-4"].value == 1


@pytest.mark.parametrize("words", [0, 1])
def test_stopping_is_solved_only_after_a_word(words):
    state = move(begin(PETS), word="cat")[0] if words else begin(PETS)
    state, _ = move(state, 0, done=True)
    deeds = deeds_of(state)
    assert GAME.outcome(state, 0).solved == bool(words)
    assert (deeds["completion-type"].value, deeds["partial-clear"].value) == (0, words)
    assert "par" not in deeds


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("2\n3x3", 1, "version"),
        ("1\n13x3", 2, "3x3 to 12x15"),
        ("1\n3x3\nCAT\nCAT", 4, "needs 3 rows"),
        ("1\n3x3\nCAT\n\nCATS\nCAT", 5, "needs 3 cells"),
        ("1\n3x3\nCAT\nC4T\nCAT", 4, "'4'"),
        ("1\n3x3\nCAT\nC.T\nCAT", 3, "0,1 has nothing under it"),
        ("1\n3x3\n...\n...\n___", 5, "at least 3 letters"),
        (PETS + "1,3,4", 6, "no letter"),
        (PETS + "0,0,2", 6, "from 3 to 15"),
        (PETS + "0,0,4\n0,0,5", 7, "already"),
        (PETS + "DOG", 6, "row,column,minimum"),
        (PETS + "COG 0,0 0,1 0,2", 6, "spells DOG"),
        (PETS + "DOG 0,0 0,1 0,2", 6, "leaves 8"),
        (PETS + "0,0,4\n" + PROOF, 9, "at least 4 letters"),
    ],
)
def test_a_bad_body_is_refused_at_its_line(body, line, cause):
    with pytest.raises(BodyError, match=cause) as refusal:
        begin(body)
    assert refusal.value.line == line


def test_a_body_loads_however_it_was_saved():
    assert begin("\ufeff" + (PETS + PROOF).replace("\n", " \r\n")) == begin(PETS + PROOF)


def test_a_proof_whose_word_left_the_list_sets_no_par():
    assert GAME.view(begin(PETS + PROOF, WordList(b"cat\ndog")))["par"] is None


def test_the_thumbnail_shows_no_letter():
    assert GAME.thumbnail(begin(PETS).puzzle) == ["... ", ".#. ", "...."]


@pytest.mark.parametrize(
    ("variant", "cells", "blanks", "stars", "rare", "minimums"),
    [(None, 117, 12, 3, {2, 3, 4}, 0), ("mini", 42, 4, 2, {1, 2}, 4)],
)
def test_common_words_clear_a_generated_tower_for_par(
    variant, cells, blanks, stars, rare, minimums
):
    common = set(word_list("en").common())
    for seed in range(20):
        state = begin(GAME.generate(Order(random=Random(seed), words=word_list, variant=variant)))
        first = GAME.view(state)
        marks = "".join(first["rows"]).replace(".", "")
        assert (len(marks), marks.count("_"), sum(map(str.islower, marks))) == (
            cells,
            blanks,
            stars,
        )
        assert sum(map(marks.upper().count, "JQXZ")) in rare
        assert len(first["minimums"]) == minimums
        for path in solution(state.puzzle):
            state, result = move(state, path=path)
            assert result["word"] in common
        last = GAME.view(state)
        assert (last["cleared"], last["done"], last["points"]) == (True, True, first["par"])


def test_the_generator_gives_up_on_a_list_with_no_common_words():
    with pytest.raises(BodyError, match="Too few common words"):
        GAME.generate(Order(random=Random(0), words=lambda _: WordList(b"cat")))


def test_puzzmos_deeds_and_board_fit(shared, tmp_path):
    samples = shared / "samples" / "puzzmo" / "spelltower"
    ours = deeds_of(move(begin(PETS), done=True)[0])
    for deed in json.loads((samples / "deeds.json").read_text()):
        assert ours[deed["id"]].persist == deed.get("persist", False)
    board = json.loads((samples / "full-clear-leaderboard.json").read_text())
    theirs = tmp_path / "spelltower.json"
    theirs.write_text(json.dumps({"integrations": {"leaderboards": [board]}}))
    for config in (theirs, CONFIG):
        options = ["--game", "spelltower", "--deeds", str(samples / "deeds.json")]
        result = CliRunner().invoke(main, ["check", *options, str(config)])
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("words", "modest"), [(["cat"], True), (["fish"], True), (["cat", "dog"], False)]
)
def test_one_word_solves_a_tower_but_praise_takes_half_of_it(words, modest):
    state = begin(PETS + PROOF)
    for word in words:
        state, _ = move(state, word=word)
    outcome = GAME.outcome(move(state, done=True)[0], 0)
    assert (outcome.solved, outcome.modest) == (True, modest)
