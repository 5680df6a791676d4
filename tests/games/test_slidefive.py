from random import Random

import msgspec
import pytest

from puzzlery_games import BodyError, IllegalMoveError, Order, WordList, word_list
from puzzlery_games._slidefive import Slidefive, scoring
from puzzlery_games._slidefive.board import shuffled
from puzzlery_games._targets import plain_words

GAME = Slidefive()
WORDS = word_list("en")
BODY = "1\nFPACBSD\nWRLATHP\nOEYTIUA\nMNULCEZ\nKMSARGL\nDATUM\n"
ORIGINAL = "FPACBSDWRLATHPOEYTIUAMNULCEZKMSARGLDATUM"
PUZZLE = GAME.parse(BODY, WORDS)


def play(*words, seconds=60.0, puzzle=PUZZLE):
    state, results = GAME.start(puzzle, Random(0)), []
    for word in words:
        state, result = GAME.apply(state, msgspec.convert({"word": word}, GAME.move_type), seconds)
        results.append(result)
    return state, results


def generate(seed, used=(), words=WORDS):
    return GAME.generate(Order(random=Random(seed), words=lambda _: words, used=used))


@pytest.mark.parametrize(
    ("seconds", "points"),
    [(0, 100), (18, 100), (30, 98.18), (60, 90.94), (120, 75.14), (600, 21.74), (1e9, 1)],
)
def test_the_score_follows_the_published_curve(seconds, points):
    assert scoring.score(seconds) == pytest.approx(points, abs=0.005)


def test_a_medal_starts_exactly_at_its_score():
    scores = [69.99, 70, 79.99, 80, 89.99, 90, 99.99, 100]
    assert [scoring.medal(points) for points in scores] == [0, 1, 1, 2, 2, 3, 3, 4]


def test_a_hard_board_allows_more_time_up_to_double():
    typical = scoring.TYPICAL_PAR
    for par, like in [(typical, 120), (typical * 1.5, 80), (typical * 9, 60), (1, 240)]:
        assert scoring.adjusted_score(120, par) == pytest.approx(scoring.score(like))


def test_par_is_half_the_list_when_no_count_tells_words_apart():
    rhymes = [letter + "ight" for letter in "efilmnrst"]
    assert scoring.par("light", rhymes) == pytest.approx(5, abs=0.4)
    assert scoring.par("light", []) == 1


def test_a_guess_is_told_only_how_many_letters_are_in_place():
    state, results = play("CLOCK", "drums", "Dates")
    assert results == [{"correct": 0}, {"correct": 1}, {"correct": 3}]
    view = GAME.view(state)
    assert set(view) == {"columns", "guesses", "solved"}
    assert view["guesses"][2] == {"word": "dates", "correct": 3}
    assert view["solved"] is False
    assert GAME.outcome(state, 60) is None


def test_the_target_ends_the_game_with_its_deeds():
    state, _ = play("clock", "dates", "datum")
    view, outcome = GAME.view(state), GAME.outcome(state, 60)
    assert (view["solved"], round(view["score"], 2), view["medal"]) == (True, 90.94, 3)
    deeds = {deed.id: deed for deed in outcome.deeds}
    expected = {"time": 60, "hints": 0, "moves": 3, "medal": 3, "wrong-letters": 7}
    expected |= {"points": view["score"], "zero-guesses": 1}
    assert {id: deeds[id].value for id in expected} == expected
    assert deeds["medal"].text == "Gold"
    assert {id for id in deeds if deeds[id].persist} == {"points", "time", "hints", "moves"}
    assert list(deeds) == [deed["id"] for deed in GAME.augmentations["deeds"]]
    assert outcome.solved
    assert outcome.share == "🥇 90.9 in 1:00\n0️⃣3️⃣5️⃣"


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ([""], "length"),
        (["clocks"], "length"),
        (["zebra"], "not-on-board"),
        (["cloc\N{KELVIN SIGN}"], "not-on-board"),
        (["fwomk"], "not-a-word"),
        (["clock", "CLOCK"], "repeat"),
        (["datum", "clock"], "finished"),
    ],
)
def test_a_refusal_says_why(words, code):
    with pytest.raises(IllegalMoveError) as refusal:
        play(*words)
    assert refusal.value.code == code


def test_a_move_has_no_other_field():
    with pytest.raises(msgspec.ValidationError, match="seconds"):
        msgspec.convert({"word": "clock", "seconds": 1}, GAME.move_type)


def test_each_player_gets_the_same_letters_in_another_order():
    first, second = (GAME.view(GAME.start(PUZZLE, Random(seed)))["columns"] for seed in (1, 2))
    assert first != second
    assert list(map(sorted, first)) == list(map(sorted, second))
    assert list(map(sorted, first)) == list(map(sorted, BODY.lower().split()[1:6]))


def test_a_hand_made_board_takes_its_unlisted_target_and_never_starts_on_it():
    puzzle = GAME.parse("qqqqqqa" * 5 + "qqqqq", WORDS)
    assert play("qqqqq", puzzle=puzzle)[1] == [{"correct": 5}]
    for seed in range(30):
        columns = GAME.view(GAME.start(puzzle, Random(seed)))["columns"]
        assert [column[3] for column in columns] != list("qqqqq")


@pytest.mark.parametrize(
    "body",
    [
        BODY.lower().rstrip(),
        "\ufeff\n" + BODY.replace("\n", " \r\n\r\n\t"),
        " ".join(BODY),
        ORIGINAL,
        f"\n{ORIGINAL.lower()}\n",
    ],
)
def test_a_body_reads_however_it_was_saved(body):
    assert GAME.parse(body, WORDS) == PUZZLE


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        (" \n", 1, "empty"),
        ("1", 1, "Column 1 is missing"),
        ("\n2" + BODY[1:], 2, "must be the version, not '2'"),
        (BODY.replace("WRLATHP", "\nWRLATH"), 4, "Column 2 needs 7 letters, and has 6"),
        (BODY.replace("OEY", "OÉY"), 4, "Column 3 may hold only letters A to Z, not 'É'"),
        (BODY.replace("DATUM", ""), 6, "The target is missing"),
        (BODY.replace("DATUM", "DATUX"), 7, "column 5 has no X"),
        (BODY + "MORE", 8, "Nothing may follow"),
        (ORIGINAL[1:], 1, "needs 40 letters, and has 39"),
    ],
)
def test_a_bad_body_is_refused_with_its_line_and_cause(body, line, cause):
    with pytest.raises(BodyError, match=cause) as error:
        GAME.parse(body, WORDS)
    assert error.value.line == line


@pytest.mark.parametrize("seed", range(40))
def test_a_generated_board_keeps_every_guarantee(seed):
    _, *columns, target = generate(seed).lower().split()
    assert target in plain_words(WORDS, 5)
    assert [len(set(column)) for column in columns] == [7] * 5
    assert "".join(column[0] for column in columns) != target
    spelled = [word for word in WORDS.polite(5) if all(map(str.__contains__, columns, word))]
    assert len(spelled) >= 150
    zeros = [word for word in {*spelled} & {*WORDS.common(5)} if all(map(str.__ne__, word, target))]
    for place, column in enumerate(columns):
        assert set(column) - {word[place] for word in zeros} == {target[place]}


def test_a_seed_always_gives_the_same_board():
    assert generate(1) == generate(1) != generate(2)


def test_a_used_target_is_not_drawn_again():
    used = [word for word in plain_words(WORDS, 5) if word != "crane"]
    assert generate(0, used).endswith("\nCRANE\n")


def test_the_generator_gives_up_on_a_list_that_is_too_small():
    with pytest.raises(BodyError, match="too small"):
        generate(0, words=WordList(b"crane\tc\nmoist\tc\n"))


def test_columns_are_shuffled_as_they_were_in_the_first_release():
    random = Random(7)
    drawn = [shuffled(column, random) for column in ("abcdefg", "hijklmn", "opq", "rstuvwxyz")]
    assert drawn == ["cbdaegf", "lhnimjk", "poq", "sxrvyztwu"]
