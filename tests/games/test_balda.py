from random import Random

import msgspec
import pytest

from puzzlery_games import BodyError, IllegalMoveError, Order, WordList, _russian, word_list
from puzzlery_games._balda import Balda
from puzzlery_games._balda.board import Level
from puzzlery_games._balda.computer import choose
from puzzlery_games._balda.search import Index

GAME = Balda()
CRANE = "..... ..... crane ..... ....."
PASS = {"pass": True}


def listing(*entries):
    return WordList("".join(f"{entry}\n" for entry in sorted(entries)).replace(":", "\t").encode())


def begin(rows=CRANE, words=None, level=2, language="en", rng=7, start=GAME.start):
    body = "\n".join(["1", language, "5x5", str(level), str(rng), *rows.split()])
    return start(GAME.parse(body, words or word_list(GAME.word_list(body))), Random(0))


def play(state, *moves):
    for move in moves:
        state, _ = GAME.apply(state, msgspec.convert(move, GAME.move_type), 1)
        if reply := GAME.think(state):
            state = GAME.apply_reply(state, reply)
    return state


def word(letter, new, *path):
    """Cells are two digits: the row, then the column."""
    return {"cell": divmod(new, 10), "letter": letter, "path": [divmod(each, 10) for each in path]}


def bonus(name, letter, cell):
    return {"bonus": name, "cell": divmod(cell, 10), "letter": letter}


def deeds(state):
    return {deed.id: (deed.value, deed.text) for deed in GAME.outcome(state, 9).deeds}


def brute_force(board, size, words):
    def paths(path):
        yield path
        for step in range(size * size):
            apart = abs(step // size - path[-1] // size) + abs(step % size - path[-1] % size)
            if apart == 1 and step not in path:
                yield from paths((*path, step))

    return {
        (text.replace(".", letter), path[text.index(".")], path)
        for first in range(size * size)
        for path in paths((first,))
        if (text := "".join(board[cell] for cell in path)).count(".") == 1
        for letter in "abc"
        if text.replace(".", letter) in words
    }


def test_the_search_finds_exactly_what_brute_force_does():
    random, seen = Random(1), []
    for _ in range(40):
        words = {"".join(random.choices("abc", k=random.randint(3, 9))) for _ in range(1500)}
        board = "".join(random.choices("abc.", k=9))
        found = Index(words).placements(board, 3)
        assert sorted(found) == sorted(brute_force(board, 3, words))
        seen += found
    assert any(move.cell in move.path[1:-1] and len(move.word) > 7 for move in seen)


def test_the_computer_finds_a_fifteen_letter_word_with_its_new_letter_in_the_middle():
    state = begin("..... ..... chara ir.tc stics", listing("characteristics"))
    move = choose(state, Level.ULTRA)
    assert (move.word, move.letter) == ("characteristics", "e")


def test_a_word_scores_its_letters_times_its_length():
    move = msgspec.convert(word("B", 12, 20, 21, 22, 12), GAME.move_type)
    assert GAME.apply(begin(), move, 1)[1] == {"word": "crab", "points": (3 + 1 + 1 + 3) * 4}


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (word("b", 22, 20, 21, 22), "bad-cell"),
        (word("b", 0, 0), "bad-cell"),
        (word("b", 15, 15), "bad-cell"),
        (word("ж", 12, 20, 21, 22, 12), "bad-letter"),
        (word("ab", 12, 20, 21, 22, 12), "bad-letter"),
        (word("b", 13, 20, 21, 22, 13), "bad-path"),
        (word("b", 12, 21, 22, 23), "bad-path"),
        (word("b", 12, 12, 22, 23, 22), "bad-path"),
        (word("b", 12, 22, 12, 11), "bad-path"),
        (word("b", 12, 12, 22), "too-short"),
        (word("e", 13, 20, 21, 22, 23, 13), "repeat"),
        (word("q", 12, 20, 21, 22, 12), "not-a-word"),
        (bonus("add", "a", 0), "bad-cell"),
        (bonus("change", "a", 12), "bad-cell"),
        (bonus("change", "a", 22), "bad-letter"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, code):
    with pytest.raises(IllegalMoveError) as refusal:
        play(begin(), move)
    assert refusal.value.code == code
    assert refusal.value.unknown_word == ("craq" if code == "not-a-word" else None)


def test_a_bonus_keeps_the_turn_and_works_once_for_each_player():
    state = play(begin(start=GAME.start_match), bonus("add", "x", 10), bonus("change", "o", 22))
    view = GAME.view(state)
    assert (view["rows"][1:3], view["start"], view["turn"]) == (["x....", "crone"], "crane", 0)
    assert view["bonuses"] == [[], ["add", "change"]]
    with pytest.raises(IllegalMoveError, match="already used"):
        play(state, bonus("add", "y", 11))
    assert deeds(play(state, PASS, bonus("add", "y", 11), PASS))["hints"] == (2, None)


def test_only_a_word_fills_the_last_cell_and_that_ends_the_game():
    state = begin("zzzzz zz.zz crane zzzzz zzzzz")
    with pytest.raises(IllegalMoveError, match="last empty cell"):
        play(state, bonus("add", "b", 12))
    state = play(state, word("b", 12, 20, 21, 22, 12))
    assert (GAME.outcome(state, 1).solved, GAME.view(state)["winner"]) == (True, 0)
    with pytest.raises(IllegalMoveError, match="over"):
        play(state, PASS)


def test_a_match_alternates_and_reports_the_first_players_deeds():
    tried = {"tried": ["CRAQ", "craq", "crab", "no", "<b>x</b>"]}
    state = play(begin(start=GAME.start_match), word("b", 12, 20, 21, 22, 12) | tried)
    assert GAME.turn(state) == 1
    state = play(state, PASS, word("a", 11, 12, 11, 21), PASS, PASS)
    assert GAME.outcome(state, 9).winner == 0
    assert deeds(state) == {
        "points": (47, None),
        "time": (9, None),
        "hints": (0, None),
        "words-found": (2, None),
        "best-word": (32, "CRAB"),
        "longest-word": (4, "CRAB"),
        "completion-type": (1, "Win"),
        "mode": (2, "Medium"),
        "cpu-points": (0, None),
        "avg-word-length": (3.5, None),
        "middle-letter-words": (1, None),
        "unknown-words": (["craq"], None),
        "words": (["crab", "bar"], None),
    }


def test_a_draw_is_solved_and_giving_up_is_not():
    draw = GAME.outcome(play(begin(words=listing("zoo")), PASS), 1)
    loss = GAME.outcome(play(begin(), PASS, PASS), 1)
    assert [(draw.solved, draw.winner), (loss.solved, loss.winner)] == [(True, None), (False, 1)]


@pytest.mark.parametrize(("level", "wanted"), [(1, "era"), (2, "arc"), (3, "crab"), (4, "crax")])
def test_each_level_picks_by_its_goal_and_never_an_offensive_word(level, wanted):
    words = listing("era:c", "arc:c", "crab", "crax", "craz:x")
    assert choose(begin(words=words), Level(level)).word == wanted


def test_ultra_gives_up_points_to_deny_a_better_reply():
    assert choose(begin(words=listing("crab", "crag")), Level.ULTRA).word == "crab"
    assert choose(begin(words=listing("crab", "crag", "crabz")), Level.ULTRA).word == "crag"


def test_the_rng_fixes_the_computers_choices():
    replies = [play(begin(rng=rng), PASS).turns for rng in (1, 1, 2, 3, 4)]
    assert replies[0] == replies[1]
    assert len(set(replies)) > 1


def test_a_recent_starting_word_is_not_chosen_again():
    used = GAME.targets(begin().puzzle)
    words = listing("crane:c", "table:c")
    for seed in range(8):
        assert "TABLE" in GAME.generate(
            Order(random=Random(seed), words=lambda _: words, used=used)
        )


@pytest.mark.parametrize(
    ("rows", "line"),
    [("..... ..... cr.ne ..... .....", 8), ("..... ..ж.. crane ..... .....", 7), ("crane", 6)],
)
def test_a_bad_board_is_refused_at_its_line(rows, line):
    with pytest.raises(BodyError) as error:
        begin(rows)
    assert error.value.line == line


def test_russian_plays_with_yo_as_ye():
    state = begin("..... ..... БАЛДА ..... .....", language="ru")
    state = play(state, bonus("add", "д", 13), word("Ё", 12, 22, 12, 13))
    first, reply = GAME.view(state)["turns"]
    assert (first["word"], first["points"]) == ("лед", 15)
    assert reply["word"] in word_list("ru-nouns")


@pytest.mark.parametrize(
    ("name", "nouns", "others", "offensive"),
    [
        ("en-nouns", "cat box trousers glasses lens", "xiv cats years quickly paris rpm", "whore"),
        ("ru-nouns", "кот елка ножницы хлеб", "столы москва иван быстрый ёлка", "жопа"),
    ],
)
def test_a_list_holds_common_nouns_in_dictionary_form(name, nouns, others, offensive):
    words = word_list(name)
    assert set(nouns.split()) <= set(words.common())
    assert [other for other in others.split() if other in words] == []
    assert offensive in words
    assert offensive not in words.polite()


def test_new_nouns_count_and_only_well_known_ones_are_common():
    nouns, russian = word_list("en-nouns"), word_list("ru-nouns")
    new = ("app", "emoji", "podcast", "selfie", "smartphone", "hashtag", "barista", "sudoku")
    assert set(new) <= set(nouns.common())
    assert {*new, "apps", "sudokus"} <= set(word_list("en").accepted())
    assert "megachurch" in nouns
    assert [word for word in ("you", "doing", "apps") if word in nouns] == []
    assert "абсида" in russian
    assert "абсида" not in russian.common()


def test_the_russian_list_is_cached_and_outlives_a_damaged_or_unwritable_cache(
    tmp_path, monkeypatch
):
    builds = iter([b"first\n", b"second\n", b"third\n"])
    monkeypatch.setattr(_russian, "_build", lambda: next(builds))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    load = _russian._remembered.__wrapped__
    assert load() == load() == b"first\n"
    [cached] = (tmp_path / "puzzlery").iterdir()
    cached.write_bytes(cached.read_bytes()[:-2])
    assert load() == b"second\n"
    monkeypatch.setenv("XDG_CACHE_HOME", str(cached))
    assert load() == b"third\n"
