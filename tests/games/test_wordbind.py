import json
import re
from random import Random

import pytest

from puzzlery_games import BodyError, IllegalMoveError, Order, WordList, word_list
from puzzlery_games._wordbind import Wordbind
from puzzlery_games._wordbind.rules import Move
from puzzlery_games._wordbind.settings import WordbindSettings

# The list is worth 16 + 16 + 16 + 25 + 25 + 36 = 134. SALP and SAMLET are extras.
LIST = ["meet", "sale", "text", "ample", "apple", "settee"]
MARKS = dict.fromkeys([*LIST, "sample", "ape", "lamp"], "\tc") | {"salp": "", "samlet": ""}
WORDS = WordList("".join(f"{word}{MARKS[word]}\n" for word in sorted(MARKS)).encode())
BODY = "1\nSAMPLE TEXTS\n"


def game_with(**settings):
    return Wordbind().with_settings(WordbindSettings(**settings))


def after(*moves, **settings):
    """A move every ten seconds."""
    game = game_with(**settings)
    state = game.start(game.parse(BODY, WORDS), Random(0))
    for number, move in enumerate(moves, 1):
        fields = {"?": {"hint": True}, ".": {"done": True}}.get(move, {"word": move})
        state, _ = game.apply(state, Move(**fields), 10 * number)
    return state


def deeds_of(state):
    return {deed.id: deed.text or deed.value for deed in Wordbind().outcome(state, 99).deeds}


def generated(seed, **settings):
    game = game_with(**settings)
    return game.parse(game.generate(Order(random=Random(seed), words=word_list)), word_list("en"))


def test_the_list_is_the_common_words_that_read_from_left_to_right():
    assert after().puzzle.listed == tuple(LIST)
    assert after(doubles=False).puzzle.listed == ("meet", "sale", "text", "ample")
    assert after(shortest_word=3).puzzle.listed == ("ape", *LIST)


@pytest.mark.parametrize("seed", range(20))
def test_a_generated_list_has_20_to_60_words_and_agrees_with_a_regular_expression(seed):
    puzzle = generated(seed)
    pattern = "".join(f"{letter}{{0,2}}+" for letter in "".join(puzzle.rows))
    made = re.findall(f"^{pattern}$", "\n".join(word_list("en").common()), re.MULTILINE)
    assert set(puzzle.listed) == {word for word in made if len(word) >= 4} - set(puzzle.rows)
    assert 20 <= len(puzzle.listed) <= 60
    assert len(puzzle.star) >= 7
    assert all(5 <= len(row) <= 7 for row in puzzle.rows)


def test_settings_choose_the_words():
    assert generated(1, phrase="Lorem Ipsum").rows == ("lorem", "ipsum")
    assert "mistletoe" in generated(1, targets=("Mistletoe",)).rows
    with pytest.raises(BodyError, match="None of the targets"):
        generated(1, targets=("ёлка",))
    with pytest.raises(ValueError, match="shortestList"):
        WordbindSettings(shortest_list=61)


@pytest.mark.parametrize(
    ("word", "code"),
    [
        ("ape", "too-short"),
        ("lamp", "out-of-order"),
        ("appple", "out-of-order"),
        ("sample", "given"),
        (" APPLE ", "repeat"),
        ("smpl", "not-a-word"),
    ],
)
def test_a_word_is_refused_for_its_own_reason(word, code):
    with pytest.raises(IllegalMoveError) as refusal:
        after("apple", word)
    assert refusal.value.code == code
    assert refusal.value.unknown_word == (word if code == "not-a-word" else None)


def test_ranks_come_at_each_quarter_and_the_last_takes_the_whole_list():
    assert Wordbind().view(after())["rankPoints"] == [34, 67, 101]
    words = ["meet", "sale", "text", "apple", "samlet", "settee", "ample"]
    states = [after(*words[:count]) for count in range(1, 8)]
    assert [state.points for state in states] == [16, 32, 48, 73, 109, 145, 670]
    assert [state.rank for state in states] == [0, 0, 1, 2, 3, 3, 4]
    assert Wordbind().outcome(states[-1], 1) is None
    assert deeds_of(after(*words, ".")) == {
        "time": 99,
        "points": 670,
        "hints": 0,
        "words-found": 7,
        "extra-words": 1,
        "list-bonus": 500,
        "par": 1,
        "rank-reached": "Spellbound",
        "custom-time": 40,
        "best-word": "SAMLET",
        "words": words,
    }


def test_the_first_rank_solves_it():
    early, solved = (Wordbind().outcome(after(word, "?", "."), 9) for word in ("apple", "samlet"))
    assert (early.solved, solved.solved) == (False, True)
    assert (after("samlet", "?").points, after("?").points) == (26, 0)
    assert solved.share == "⚡▫️▫️▫️ Sparky\nWords: 0/6 +1✨ 💡1"
    assert not {"custom-time", "best-word"} & deeds_of(after(".")).keys()


def test_hints_show_two_letters_of_each_unfound_word_and_no_more_until_the_end():
    view = Wordbind().view(after("meet", "?", "?", "?", "text"))
    assert view["hinted"] == [{"start": "sa", "length": 4}, {"start": "am", "length": 5}]
    assert view["hints"] == 3
    assert {word for word in LIST if f'"{word}"' in json.dumps(view)} == {"meet", "text"}
    assert Wordbind().view(after("meet", "."))["missed"] == LIST[1:]
    with pytest.raises(IllegalMoveError, match="left to hint"):
        after(*"???????")
    with pytest.raises(IllegalMoveError, match="no hints"):
        after("?", hints=False)


def test_a_body_is_read_however_it_was_saved():
    assert Wordbind().parse("\ufeff1\r\n\r\n sample \t Texts \r\n", WORDS) == after().puzzle


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("2\nSAMPLE TEXT", 1, "The version must be 1"),
        ("1\nSAMPLE", 2, "two words of 2 to 12 letters"),
        ("1\nSAMPLE ENCYCLOPAEDIA", 2, "two words of 2 to 12 letters"),
        ("1\n\nZZZ QQQ", 3, "ZZZ QQQ makes no common word"),
        ("1\nSAMPLE TEXT\nAPPLE", 3, "Nothing may follow"),
    ],
)
def test_a_faulty_body_is_refused_at_its_line(body, line, message):
    with pytest.raises(BodyError, match=message) as refusal:
        Wordbind().parse(body, WORDS)
    assert refusal.value.line == line
