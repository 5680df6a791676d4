from dataclasses import replace
from random import Random
from string import ascii_uppercase

import msgspec
import pytest
from jsonschema import validate

from puzzlery._base.games import schema_of
from puzzlery._rules.games.replay import plain
from puzzlery_games import BodyError, IllegalMoveError, Order, WordList, word_list
from puzzlery_games._cube_clear import CubeClear
from puzzlery_games._cube_clear.rules import MOST_TRIES
from puzzlery_games._cube_clear.settings import CubeClearSettings

GAME = CubeClear()
PETS = "1\n4x3\nDOG.\nCAT.\nFISH\n"
PROOF = "FISH 2,0 2,1 2,2 2,3\nCAT 2,0 2,1 2,2\nDOG 2,0 2,1 2,2\n"
UNDO, RESTART, DONE = {"undo": True}, {"restart": True}, {"done": True}


def begin(body):
    return GAME.start(GAME.parse(body, word_list("en")), Random(0))


def board(*rows):
    return begin("\n".join(["1", f"{len(rows[0])}x{len(rows)}", *rows]))


def move(state, made):
    made = {"word": made} if isinstance(made, str) else made
    return GAME.apply(state, msgspec.convert(made, GAME.move_type), 30.0)


def after(state, *moves):
    for made in moves:
        state, _ = move(state, made)
    return state


def deeds_of(state):
    return {deed.id: deed.value for deed in GAME.outcome(state, 0).deeds}


def refusal(state, made):
    with pytest.raises(IllegalMoveError) as caught:
        move(state, made)
    return caught.value.code


@pytest.mark.parametrize("every_letter", [False, True])
def test_three_to_five_common_words_clear_every_generated_board(every_letter):
    game = GAME.with_settings(CubeClearSettings(every_letter=every_letter))
    common, pars = set(word_list("en").common()), set()
    for seed in range(40):
        state = begin(game.generate(Order(random=Random(seed), words=word_list)))
        letters = "".join(GAME.view(state)["rows"])
        assert len(letters) == 36
        assert set(letters) <= set(ascii_uppercase)
        assert not every_letter or len(set(letters)) == 26
        deeds = deeds_of(after(state, *({"path": step.path} for step in state.puzzle.proof)))
        assert (deeds["extra-tiles"], deeds["solve-score"]) == (0, deeds["par"])
        assert set(deeds["words"]) <= common
        pars.add(deeds["par"])
    assert pars == {3, 4, 5}


def test_a_typed_word_takes_the_path_that_clears_the_most():
    state = after(board("CRANE", "KKKKE", "KKKKK"), "crane")
    assert GAME.view(state)["rows"] == [".....", ".....", "KKKK."]


def test_undo_and_restart_put_the_cubes_back_and_free_the_words():
    start = begin(PETS)
    one, two = after(start, "cat"), after(start, "cat", "dog")
    for made, expected, undone in ((UNDO, one, ["dog"]), (RESTART, start, ["cat", "dog"])):
        state, result = move(two, made)
        assert GAME.view(state)["rows"] == GAME.view(expected)["rows"]
        assert result == {"undone": undone}
        validate(made, schema_of(GAME.move_type))
        validate(result, schema_of(GAME.result_type))
        assert after(state, "dog").attempt.words[-1] == "dog"
        assert refusal(start, made) == "nothing-to-undo"
    assert refusal(after(board("CAT", "CAT", "KKK"), "cat"), "cat") == "repeat"


def test_finishing_counts_the_best_attempt_and_shows_it():
    state = after(begin(PETS + PROOF), "fish", "cat", RESTART, "dog")
    assert GAME.view(state)["best"] == {"left": 3, "words": 2, "score": 32}
    state = after(state, DONE)
    assert GAME.view(state)["rows"] == ["....", "....", "DOG."]
    expected = {"solve-score": 32, "points": 1_680, "undos": 1, "words": ["fish", "cat"], "wpm": 4}
    assert expected.items() <= deeds_of(state).items()
    assert GAME.outcome(state, 0).share == "3 left after 2 words\n🟦🟦🟦🟦🟩🟩🟩⬜\n⬜⬜"
    assert refusal(state, UNDO) == "finished"


@pytest.mark.parametrize(
    ("moves", "solved", "modest", "points"),
    [
        ([DONE], False, True, 0),
        (["fish", DONE], False, True, 1_390),
        (["cat", "dog", DONE], True, True, 1_580),
        (["cat", "dog", "fish"], True, False, 1_970),
    ],
)
def test_half_the_cubes_solve_it_and_three_quarters_earn_praise(moves, solved, modest, points):
    state = after(begin(PETS), *moves)
    outcome = GAME.outcome(state, 0)
    assert (outcome.solved, outcome.modest, deeds_of(state)["points"]) == (solved, modest, points)


def test_the_view_says_when_the_last_cubes_spell_nothing_new():
    assert GAME.view(after(board("...", "KKK", "CAT"), "cat"))["stuck"]
    assert GAME.view(after(board("...", "FOG", "FOG"), "fog"))["stuck"]
    assert not GAME.view(after(board("...", "DOG", "CAT"), "cat"))["stuck"]


def test_only_the_review_shows_the_proof():
    state = begin(PETS + PROOF)
    assert "fish" not in str(GAME.view(state))
    steps = plain(GAME.review(after(state, DONE)))["steps"]
    assert [step["word"] for step in steps] == ["fish", "cat", "dog"]
    assert steps[1]["rows"] == ["....", "DOG.", "CAT."]


def test_a_proof_whose_word_left_the_list_costs_only_the_par():
    assert GAME.parse(PETS + PROOF, WordList(b"cat\ndog\n")).par is None


def test_a_play_at_its_limit_of_words_can_still_finish():
    state = after(replace(begin(PETS), tries=MOST_TRIES - 1), "cat")
    assert refusal(state, "dog") == "too-many"
    assert deeds_of(after(state, DONE))["words"] == ["cat"]


def test_small_letters_and_windows_line_ends_give_the_same_puzzle():
    saved = "\ufeff" + (PETS + PROOF).lower().replace("\n", " \r\n")
    assert begin(saved) == begin(PETS + PROOF)


@pytest.mark.parametrize(
    ("body", "line", "says"),
    [
        ("1\n9x8\n", 2, "from 3x3 to 8x8"),
        (PETS.replace("CAT.", "CAT_"), 4, "not '_'"),
        (PETS + "2,0,4", 6, "a word and its path"),
        (PETS + PROOF.splitlines()[0], 6, "leaves 6"),
    ],
)
def test_a_bad_body_is_refused_at_its_line(body, line, says):
    with pytest.raises(BodyError, match=says) as caught:
        begin(body)
    assert caught.value.line == line


def test_a_board_too_small_for_the_alphabet_is_refused():
    with pytest.raises(ValueError, match="at least 6"):
        CubeClearSettings(size=5, every_letter=True)
