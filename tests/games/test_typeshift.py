from itertools import combinations, count, product
from random import Random

import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._rules.games.replay import Position
from puzzlery.client import Client
from puzzlery_games import BodyError, Order, WordList, word_list
from puzzlery_games._typeshift import Typeshift
from puzzlery_games._typeshift.board import Board
from puzzlery_games._typeshift.body import write_body
from puzzlery_games._typeshift.par import fewest_words

GAME = Typeshift()
WORDS = WordList(b"bag\nbat\nbog\nbug\ncat\ncog\ncot\ncut\ndog\n")
# BUT is the file's alone. The three core words are par, as the middle column is three tall.
BODY = """\
1
3x3
3
1
0, 2, 1
CAT
BOG
*U*
CAT
BOG
CUT
BUT
"""


def after(*moves, body=BODY, words=WORDS):
    position = Position.replay(GAME, GAME.parse(body, words), Random(0), [])
    for move in moves:
        position = position.after({"word": move} if isinstance(move, str) else move, 12.5)
    return position


def deeds(position):
    return {deed.id: deed.value for deed in position.outcome().deeds}


def generated(variant, seed, used=()):
    order = Order(random=Random(seed), words=word_list, variant=variant, used=used)
    return GAME.parse(GAME.generate(order), word_list("en"))


def test_a_word_colours_its_tiles():
    position = after("CAT", "bat")
    assert position.result == {"word": "bat", "core": False, "newTiles": 1}
    assert position.outcome() is None
    assert position.view() == {
        "columns": [["c", "b"], ["a", "o", "u"], ["t", "g"]],
        "start": [0, 2, 1],
        "used": [[True, True], [True, False, False], [True, False]],
        "found": [{"word": "cat", "core": True}, {"word": "bat", "core": False}],
        "hint": "",
        "hints": 0,
        "par": 3,
        "solved": False,
    }


def test_using_every_tile_ends_the_play():
    position = after("cat", {"hint": True}, "bat", "bog", "but")
    assert position.view()["core"] == ["cat", "bog", "cut"]
    assert deeds(position) == {
        "time": 12.5,
        "hints": 1,
        "points": 182,
        "words-found": 4,
        "completion-type": 0,
        "par": 3,
        "excess-moves": 1,
        "core-words-missed": 1,
        "tiles-in-puzzle": 7,
        "tiles-in-found-words": 12,
        "column-moves": 2 + 1 + 2 + 2,
        "distance-traveled": 3 + 1 + 2 + 2,
        "words": ["cat", "bat", "bog", "but"],
    }
    assert position.outcome().share == "⭐🟩⭐🟩\n4 words, par 3, 1 hint"


def test_the_pages_counts_replace_the_least_needed():
    found = deeds(after({"word": "cat", "slides": 10, "distance": 30}, "bog", "cut"))
    assert (found["column-moves"], found["distance-traveled"]) == (16, 36)


@pytest.mark.parametrize(
    ("words", "expected"),
    [("cat bog cut", 1), ("bag cot bug", 2), ("cat bag bog cut", 3), ("cat bog bug", 0)],
)
def test_completion_type_tells_core_words_from_others(words, expected):
    assert deeds(after(*words.split()))["completion-type"] == expected


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["cats"], "length"),
        (["dog"], "not-on-board"),
        (["cug"], "not-a-word"),
        (["cat", "Cat"], "repeat"),
        ([{"hint": True}] * 4, "no-hint"),
        ([{}], "malformed"),
        ([{"hint": False}], "malformed"),
        ([{"word": "cat", "hint": True}], "malformed"),
        ([{"word": "cat", "slides": -1}], "malformed"),
        ([{"word": "cat", "distance": 100_001}], "malformed"),
    ],
)
def test_a_refusal_has_its_code(moves, code):
    with pytest.raises(InvalidError) as refusal:
        after(*moves)
    assert refusal.value.code == code


def test_hints_spell_out_the_most_useful_core_word_until_its_tiles_are_used():
    hint = {"hint": True}
    assert after("cat", hint, hint).view()["hint"] == "bo"
    assert after("cat", hint, "bag", hint).view()["hint"] == "bo"
    assert after("cat", hint, "bog").view()["hint"] == ""
    assert after("cat", hint, "bag", "cot", hint).view()["hint"] == "c"


def test_the_thumbnail_is_the_columns_shape():
    assert GAME.thumbnail(GAME.parse(BODY, WORDS)) == [" . ", " ..", "###", ".  "]


def test_case_blank_lines_and_line_endings_do_not_matter():
    untidy = "\n" + BODY.lower().replace("\n", " \r\n\r\n")
    assert GAME.parse(untidy, WORDS) == GAME.parse(BODY, WORDS)


@pytest.mark.parametrize(
    ("line", "text", "blamed", "cause"),
    [
        (1, "2", 1, "version"),
        (2, "3 by 3", 2, "columns by rows"),
        (2, "13x3", 2, "2 to 12 columns"),
        (3, "0", 3, "number of core words"),
        (3, "2", 10, "None uses the U in column 2"),
        (3, "5", 12, "core word 5 of 5"),
        (4, "0", 12, "one more than the 0"),
        (5, "0, 0", 5, "each of the 3 columns"),
        (5, "2, 0, 0", 5, "rows are 0 to 1"),
        (6, "*AT", 6, "Column 1 needs a letter"),
        (7, "BO", 7, "3 characters, not 2"),
        (7, "B*G", 8, "Column 2 has a letter below"),
        (7, "B?G", 7, "neither a letter"),
        (7, "BAG", 7, "A twice"),
        (10, "CAT", 10, "core word twice"),
        (10, "DOG", 10, "column 1 has no D"),
        (12, "BUTS", 12, "3 letters"),
    ],
)
def test_a_fault_in_a_body_is_named_with_its_line(line, text, blamed, cause):
    lines = BODY.splitlines()
    lines[line - 1] = text
    with pytest.raises(BodyError, match=cause) as refusal:
        GAME.parse("\n" + "\n".join(lines), WORDS)
    assert refusal.value.line == blamed + 1


def test_puzzmos_excerpt_plays_on_a_site_with_its_variants_board(shared, start_site):
    file = (shared / "samples/puzzmo/typeshift/center-shift-puzzle-head.txt").read_text()
    file = file.replace("[ Snip... ]", "")
    *core, other = file.split()[-7:]
    site = start_site()
    puzzle = site.admin.add_puzzle("typeshift", file, "today")
    with Client(site.url) as client:
        client.join()
        play = client.play(puzzle.id)
        for index, word in enumerate([other, *core]):
            reply = client.move(play.id, index, {"word": word})
    values = {board.stable_id: board.value for board in reply.completion.leaderboards}
    assert values["game-typeshift:center:Repeated-letters"] == 7 * 7 - 26
    assert values["game-typeshift:weekly"] == 26 * 26
    assert values["game-typeshift:fewest-words"] == 7
    assert "game-typeshift:time" in values
    # Only the stats for par, and for core words alone, pass this play by.
    skips = [skip for skip in site.admin.skips("typeshift") if skip.section.endswith("Stats")]
    assert {skip.stable_id for skip in skips} == {"pars", "core-solves"}


def test_par_agrees_with_brute_force():
    random, below_all, above_tallest = Random(0), 0, 0
    for _ in range(200):
        spellings = ["".join(letters) for letters in product("abcd", repeat=random.randint(2, 5))]
        words = random.sample(spellings, random.randint(2, 10))
        board = Board(tuple("".join(sorted(set(column))) for column in zip(*words, strict=True)))
        fewest = next(
            size
            for size in count(1)
            for some in combinations(words, size)
            if len({tile for word in some for tile in enumerate(word)}) == board.size
        )
        assert fewest_words(board, words, len(words)) == fewest
        below_all += fewest < len(words)
        above_tallest += fewest > board.height
    assert min(below_all, above_tallest) > 10


def test_par_counts_the_word_lists_words():
    body = write_body(Board(("cb", "ao", "tg")), [0, 0, 1], ["cag", "bat", "cot"], [])
    assert (GAME.parse(body, WordList()).par, GAME.parse(body, WORDS).par) == (3, 2)


def test_a_puzzle_whose_par_cannot_be_proven_is_refused():
    random, letters = Random(0), "abcdefghijklmnop"
    words = ["".join(random.choices(letters, k=12)) for _ in range(2_000)]
    core = [*(letter * 12 for letter in letters[2:]), "a" * 6 + "p" * 6, "p" * 6 + "a" * 6]
    body = write_body(Board((letters,) * 12), [0] * 12, [*core, "b" * 12], words)
    with pytest.raises(BodyError, match="Par could not be proven") as refusal:
        GAME.parse(body, WordList())
    assert refusal.value.line == 3


@pytest.mark.parametrize("variant", [None, "lock", "trioshift"])
def test_generated_puzzles_are_fair_and_fresh(variant):
    words, used = word_list("en"), []
    for seed in range(12):
        puzzle = generated(variant, seed, used)
        heights = [len(column) for column in puzzle.board.columns]
        assert set(puzzle.core) <= set(words.common()) - set(used)
        assert puzzle.par == len(puzzle.core) == max(heights)
        assert puzzle.board.lines(puzzle.start)[0] not in words
        if variant == "lock":
            assert heights[0] == heights[-1] == 1 < min(heights[1:-1])
        elif variant == "trioshift":
            assert len(heights) == 3
            assert 8 <= min(heights) <= max(heights) <= 12
        else:
            assert min(heights) > 1
        used += puzzle.core


@pytest.mark.parametrize("unused", [0, 3])
def test_when_words_run_out_the_latest_stay_out(unused):
    used = list(word_list("en").common(3))
    Random(0).shuffle(used)
    assert set(generated("trioshift", 0, used[unused:]).core).isdisjoint(used[-100:])
