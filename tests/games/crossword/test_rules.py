import pytest
from jsonschema import validate

from puzzlery._base.errors import InvalidError
from puzzlery._base.games import schema_of
from puzzlery._rules.games.replay import plain
from puzzlery_games._crossword import Crossword, rules
from support.crosswords import PETS, across, begin, down, solution_of, view_of

ROWS = [*across(0, "CAT"), *across(1, "AGO"), *across(2, "BEE")]


def play(*moves, body=PETS, **settings):
    """A list is a batch of letters. Each move takes a second."""
    position = begin(body, **settings)
    for seconds, move in enumerate(moves, 1):
        position = position.after({"letters": move} if isinstance(move, list) else move, seconds)
    return position


def refusal(position, move, seconds=0):
    with pytest.raises(InvalidError) as caught:
        position.after(move, seconds)
    return caught.value.code


def deeds(position):
    return {deed.id: deed.value for deed in position.outcome().deeds}


def shown(position, field):
    return [[cell.get(field) for cell in row] for row in position.view()["grid"]]


def one_row(row, headers="", clue=""):
    return f"{headers}\n\n\n{row}\n\n\nA1. Clue ~ {clue}"


def test_the_first_view_has_the_grid_and_clues_and_no_answer():
    view = view_of(PETS)
    assert (view["width"], view["height"], view["keyboard"], view["rebus"]) == (3, 3, "en", False)
    assert view["grid"][1] == [{"label": "4"}, {}, {}]
    assert view["clues"]["across"][0] == {
        "id": "A1",
        "number": 1,
        "text": "It says meow",
        "cells": [[0, 0], [0, 1], [0, 2]],
        "spans": [{"text": "It says "}, {"text": "meow", "styles": ["italic"]}],
        "hasHint": True,
    }
    assert view["clues"]["across"][1]["splits"] == [0]
    for secret in ("CAT", "kitten", "Three by three", "answer", "plonk"):
        assert secret not in str(view)


def test_no_view_tells_a_right_letter_from_a_wrong_one_before_the_end():
    right, wrong = play(across(0, "CAT")), play(across(0, "CAX"))
    assert str(right.view()).replace("'T'", "'X'") == str(wrong.view())
    assert (right.result, right.deeds_so_far()) == (wrong.result, wrong.deeds_so_far())


def test_a_solve_gives_its_deeds_and_then_the_answers():
    position = play(across(2, "bee"), across(0, "cat"), across(1, "ago"))
    assert position.result == {"full": True, "solved": True}
    assert deeds(position) == {
        "time": 3,
        "points": 571,
        "plonks": 3,
        "entries": 6,
        "hints": 0,
        "checks": 0,
        "reveals": 0,
        "entries-filled": 6,
        "cells-filled": 9,
        "words": ["bee", "cat", "cab", "age", "ago", "toe"],
    }
    assert shown(position, "answer")[0] == ["C", "A", "T"]
    assert position.outcome().share == "🟩🟩🟩\n🟩🟩🟩\n🟩🟩🟩\n3×3 · 🟩 3"
    assert refusal(position, {"letters": [[0, 0, ""]]}) == "solved"
    for kind, value in (
        (Crossword.view_type, position.view()),
        (Crossword.result_type, position.result),
    ):
        validate(plain(value), schema_of(kind))


def test_a_full_grid_with_a_mistake_says_only_that_it_is_full():
    position = play([*ROWS, [1, 1, "X"]])
    assert (position.result, position.outcome()) == ({"full": True, "solved": False}, None)
    assert position.after({"letters": [[1, 1, ""]]}, 2).result["full"] is False
    assert position.after({"letters": [[1, 1, "G"]]}, 2).outcome().solved


@pytest.mark.parametrize(
    ("letters", "plonks"),
    [
        (across(0, "CAT"), {"A1"}),
        ([*across(0, "CAT"), *down(0, "CAB")], {"A1"}),
        ([*across(0, "CX"), [0, 1, ""], *across(0, "AT", 1)], {"A1"}),
        ([*across(0, "CA"), [2, 2, "E"], [0, 2, "T"]], set()),
        ([[0, 1, "A"], [2, 2, "E"], [0, 1, ""], *across(0, "CAT")], set()),
        ([*down(2, "TOE"), *down(0, "CAB")], {"D1", "D3"}),
        (across(0, "COT"), set()),
    ],
)
def test_a_plonk_is_an_untouched_entry_got_in_one_go_however_it_is_batched(letters, plonks):
    assert play(letters).state.plonks == plonks
    assert play(*([letter] for letter in letters)).state.plonks == plonks


def test_pencil_marks_go_when_the_letter_is_inked_and_count_toward_the_solve():
    position = play({"letters": across(0, "CAT"), "pencil": True}, [[0, 0, "C"], [0, 1, ""]])
    assert shown(position, "mark")[0] == [None, None, "pencil"]
    assert play({"letters": ROWS, "pencil": True}).outcome().solved


def test_a_batch_with_a_bad_cell_is_refused_whole():
    assert refusal(begin(), {"letters": [[0, 0, "C"], [0, 3, "X"]]}) == "no-cell"
    for move in ({}, {"letters": []}, {"letters": [[-1, 0, "A"]]}, {"hint": "A1", "check": "grid"}):
        assert refusal(begin(), move) == "malformed"


def test_a_player_holds_three_hints_and_regains_one_every_thirty_seconds():
    position = play({"hint": "A1"}, {"hint": "a4"}, {"hint": "A5"}, {"hint": "A1"})
    assert plain(position.result)["hint"] == [{"text": "A kitten, grown up"}]
    assert position.view()["hints"] == {"taken": 3, "most": 3, "wait": 30, "fullAt": 91}
    assert refusal(position, {"hint": "D1"}, 30.9) == "hint-wait"
    assert position.after({"hint": "D1"}, 31).view()["hints"]["taken"] == 4
    assert [position.state.hints_held(at) for at in (31, 61, 91, 9_999)] == [1, 2, 3, 3]
    assert [refusal(position, {"hint": id}) for id in ("D2", "D9")] == ["no-hint", "no-clue"]


def test_a_check_marks_letters_until_they_change():
    position = play(across(0, "CO"), {"check": "grid"})
    assert plain(position.result)["wrong"] == [[0, 1]]
    assert shown(position, "mark")[0] == ["right", "wrong", None]
    position = position.after({"letters": across(0, "CA")}, 3)
    assert shown(position, "mark")[0] == ["right", None, None]
    assert position.view()["assisted"]
    assert deeds(position.after({"letters": ROWS}, 4))["checks"] == 1
    assert refusal(begin(), {"check": "grid"}) == "nothing-to-check"


def test_a_revealed_letter_is_locked_and_earns_nothing():
    position = play([[0, 0, "C"]], {"reveal": [[0, 0], [0, 1]]}, [[0, 1, "X"]])
    assert shown(position, "letter")[0] == ["C", "A", None]
    assert shown(position, "mark")[0] == ["right", "revealed", None]
    done = deeds(position.after({"letters": ROWS}, 60))
    assert (done["checks"], done["reveals"], done["points"]) == (1, 1, 200)


def test_revealing_most_of_the_grid_ends_the_play_unsolved():
    position = play({"reveal": "grid"})
    assert not position.outcome().solved
    assert (deeds(position)["points"], deeds(position)["words"]) == (0, [])


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("HEART", ["heart", "H", " he art"], ["HE", "T"]),
        ("É", ["e", "é", "e\u0301"], ["A"]),
        ("Ё", ["е", "ё"], ["E"]),
        ("Й", ["й", "и\u0306"], ["И"]),
        ("A/BC", ["A", "BC", "B", "A/BC", "BC/A"], ["C"]),
        ("/", ["/"], ["A"]),
    ],
)
def test_what_a_cell_accepts(answer, right, wrong):
    body = one_row("X1", f"Rebus: 1={answer}")
    solved = [play([[0, 0, "X"], [0, 1, text]], body=body).state.solved for text in right + wrong]
    assert solved == [True] * len(right) + [False] * len(wrong)


@pytest.mark.parametrize(
    "body",
    [
        one_row("1A2", "Rebus: 1=C 1=H 2=T 2=M", "CAT"),
        one_row("*A*", clue="CAT\nA1 ^alt: HAM"),
    ],
)
def test_a_schrodinger_grid_must_agree_with_one_solution(body):
    solved = [play(across(0, word), body=body).state.solved for word in ("CAT", "HAM", "CAM")]
    assert solved == [True, True, False]
    assert deeds(play(across(0, "HA"), {"reveal": [[0, 2]]}, body=body))["words"] == ["ham"]


def test_a_given_letter_is_there_from_the_start_and_stays():
    position = play(across(0, "XAT"), body=PETS + "\n## Start\n\nC..\n...\n...\n")
    assert (shown(position, "letter")[0], position.state.plonks) == (["C", "A", "T"], set())


def test_downs_only_hides_the_across_clues_that_can_be_done_without():
    clues = view_of(PETS, downsOnly=True)["clues"]
    assert [(c["text"], c["hidden"], "hasHint" in c) for c in clues["across"]] == [
        ("", True, False)
    ] * 3
    assert clues["down"][0]["text"] == "Taxi"
    assert view_of(one_row("CAT"), downsOnly=True)["clues"]["across"][0]["text"] == "Clue"


def test_hints_only_hides_every_clue_and_lifts_the_wait():
    assert "Era" not in str(view_of(PETS, hintsOnly=True))
    position = play(*({"hint": id} for id in ("A1", "A4", "A5", "D1", "D2")), hintsOnly=True)
    assert plain(position.result)["hint"] == [{"text": "Era"}]


def test_settings_can_forbid_hints_checks_and_reveals():
    position = play([[0, 0, "C"]], hints=False, checks=False, reveals=False)
    moves = {"hint": "A1"}, {"check": "grid"}, {"reveal": "grid"}
    assert [refusal(position, move) for move in moves] == ["no-hints", "no-checks", "no-reveals"]
    view = position.view()
    assert (view["hints"], view["canCheck"], view["canReveal"]) == (None, False, False)


def test_a_play_can_name_only_so_many_cells(monkeypatch):
    monkeypatch.setattr(rules, "MAX_CELLS_IN_A_PLAY", 10)
    position = play([[0, 0, "A"]] * 9)
    assert refusal(position, {"letters": solution_of(position)}) == "too-long"
