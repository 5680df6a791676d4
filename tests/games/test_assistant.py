import math
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import msgspec
import pytest

from puzzlery_games import word_list
from puzzlery_games._assistant.marks import marks
from puzzlery_games._assistant.solver import expected_left, for_words
from puzzlery_games._assistant.table import Table
from puzzlery_games._assistant.tools import TOOLS
from puzzlery_games._protocol import ToolError
from puzzlery_games._words import WordList

STRATEGIES = ["frequency", "elimination", "entropy", "lookahead"]
MARKS = {"g": "correct", "y": "present", ".": "absent"}
RHYMES = ["fight", "light", "might", "night", "sight"]


def ask(tool="assistant", **request):
    return TOOLS[tool].answer(msgspec.convert(request, TOOLS[tool].request_type), word_list)


def played(*guesses):
    pairs = (guess.split("=") for guess in guesses)
    return [{"word": word, "marks": [MARKS[c] for c in colours]} for word, colours in pairs]


def words_of(rows):
    return [row.word for row in rows]


@pytest.mark.parametrize(
    ("guess", "answer", "colours"),
    [("speed", "abide", "..y.y"), ("geese", "those", "...gg"), ("allay", "label", "yyy..")],
)
def test_repeated_letters_are_coloured_only_as_often_as_they_occur(guess, answer, colours):
    assert marks(guess, answer) == tuple(MARKS[colour] for colour in colours)


@pytest.mark.parametrize(("length", "count"), [(2, 9), (5, 60), (5, 150), (6, 40), (8, 100)])
def test_the_table_and_its_sums_agree_with_marking_each_pair(length, count):
    random = Random(length)
    words = ["".join(random.choices("abя", k=length)) for _ in range(count + 30)]
    table = Table(words[:count], words[count:])
    splits = table.splits(table.everything)
    for place, guess in enumerate(table.guesses):
        colours = [marks(guess, answer) for answer in table.answers]
        assert table.codes[:, place].tolist() == [
            sum(["absent", "present", "correct"].index(m) * 3**at for at, m in enumerate(row))
            for row in colours
        ]
        sizes = Counter(colours).values()
        assert splits.groups[place] == len(sizes)
        assert splits.squares[place] == sum(size**2 for size in sizes)
        assert splits.spread[place] == pytest.approx(sum(s * math.log2(s) for s in sizes), abs=1e-5)


def test_whole_guesses_leave_exactly_the_words_that_would_colour_them_so():
    random = Random(1)
    words = ["".join(letters) for letters in product("abc", repeat=4)]
    for _ in range(300):
        answer, *guesses = random.choices(words, k=random.randint(2, 4))
        clues = [{"word": guess, "marks": marks(guess, answer)} for guess in guesses]
        reply = ask(answers=words, guesses=clues, rows=100)
        assert sorted(words_of(reply.possible)) == [
            word for word in words if all(marks(g, word) == marks(g, answer) for g in guesses)
        ]


def test_a_letter_both_green_and_grey_is_a_count():
    reply = ask(answers=["these", "those", "chose"], greens=["", "", "", "", "E"], greys="e, c")
    assert (reply.headline.kind, reply.headline.words) == ("last", ["those"])
    known = {each.letter: each.known for each in reply.letters}
    assert known == {"t": None, "h": None, "o": None, "s": None, "e": "correct"}


def test_clues_that_agree_but_fit_no_word_are_not_an_error():
    reply = ask(greens=["q", "q"])
    assert (reply.headline.kind, reply.left, reply.informative) == ("none", 0, [])


@pytest.mark.parametrize(
    ("asked", "field", "message"),
    [
        ({"greens": ["a"], "yellows": ["a"]}, "yellows", "A is not in slot 1 .* green there"),
        ({"greens": ["ab"]}, "greens", "B is green in slot 1, but so is A"),
        ({"greens": ["1"]}, "greens", "“1” in the green letters is not a letter"),
        ({"greens": [*"abcdef"]}, "greens", "only 5 slots"),
        ({"yellows": ["a"] * 5}, "yellows", "A is in the word, .* no slot is left"),
        ({"yellows": ["abcdef"]}, "yellows", "no slot is left for it beside A, B, C, D"),
        ({"guesses": played("cat=...")}, "guesses", "Guess 1 needs 5 letters, but has 3"),
        ({"guesses": played("crane=...")}, "guesses", "Guess 1 needs 5 colours"),
        (
            {"guesses": played("crane=.....", "moist=.....", "about=y....")},
            "guesses",
            r"A is in the word \(guess 3\), but is not in the word \(guess 1\)",
        ),
        (
            {"guesses": played("speed=..y..", "elect=y.y..")},
            "guesses",
            "E occurs at least twice .* only once",
        ),
        ({"answers": ["crane", "cat"]}, "answers", "Entry 2 of the answers list: “cat” has 3"),
        ({"answers": ["cat"], "allowed": ["c4t"]}, "allowed", "not made of letters"),
        ({"answers": ["crocodile"]}, "answers", "from 2 to 8 letters"),
        ({"answers": [" "]}, "answers", "no words"),
        ({"answers": [chr(0x4E00 + at) * 2 for at in range(101)]}, "answers", "101 different"),
        ({"answers": list(map("".join, product("abcdef", repeat=5)))}, "answers", "pairs"),
    ],
)
def test_a_bad_request_is_named_with_its_field(asked, field, message):
    with pytest.raises(ToolError, match=message) as refusal:
        ask(**asked)
    assert refusal.value.field == field


def test_the_frequency_score_skips_known_letters_and_favours_answers():
    reply = ask(
        answers=["aab", "abc", "acc"], allowed=["aaa", "bcb"], greens=["a"], strategy="frequency"
    )
    scores = [(row.word, row.score) for row in reply.informative]
    assert scores == [("abc", 6), ("bcb", 5), ("acc", 4), ("aab", 3)]
    assert [(each.letter, each.count) for each in reply.letters] == [("a", 4), ("c", 3), ("b", 2)]


@pytest.mark.parametrize(
    ("strategy", "score"), [("elimination", 0.8), ("entropy", math.log2(5)), ("lookahead", 2)]
)
def test_the_headline_has_every_tie_and_the_tables_say_what_is_left(strategy, score):
    reply = ask(answers=RHYMES, allowed=["films", "flams", "xxxxx"], strategy=strategy)
    assert reply.headline.words == ["films", "flams"]
    best = reply.informative[0]
    assert (best.score, best.left, best.percent_left) == (pytest.approx(score), 1, 20)
    assert (reply.possible[0].left, reply.possible[0].percent_left) == (3.4, 68)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_hard_mode_offers_only_guesses_that_use_the_hints(strategy):
    clues = {"guesses": played("crane=..g.y"), "strategy": strategy, "rows": 100}

    def all_legal(reply):
        return all(word[2] == "a" and "e" in word for word in words_of(reply.informative))

    assert all_legal(ask(**clues, hard=True))
    assert not all_legal(ask(**clues))


def test_lookahead_says_when_it_narrowed_its_search():
    assert ask(strategy="lookahead").narrowed
    assert not ask(strategy="lookahead", guesses=played("crane=..g.y")).narrowed


def test_own_lists_may_have_any_alphabet_and_case():
    reply = ask(answers=["ЁЖИК", "мои\u0306к", "мама"], guesses=played("РЫБА=...."), greys="Ж")
    assert (reply.length, reply.total, reply.headline.words) == (4, 3, ["мойк"])


def test_compare_gives_what_is_only_in_each():
    reply = ask("compare", first=["Cat", "horse"], second=["cat", "dog", "dog"])
    assert (reply.only_first, reply.only_second, reply.shared) == (["horse"], ["dog"], 1)
    assert ask("compare", first="answers", second="allowed").only_first == []


def test_threads_share_one_solver():
    words = WordList("".join(f"{word}\tc\n" for word in RHYMES).encode())
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(for_words, [words] * 8))) == 1


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_solver_splits_words_that_are_not_its_answers(strategy):
    solver, words = for_words(word_list("en")), ["bares", "cares", "dares", "éares"]
    guess = solver.best_guess(words, strategy)
    assert guess == solver.best_guess(words[::-1], strategy)
    assert expected_left(guess, words) < expected_left("zzzzz", words) == 4


def test_the_tools_and_commands_load_without_numpy():
    code = "import sys, puzzlery_games._assistant.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
