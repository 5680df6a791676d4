import re
import runpy
from pathlib import Path
from random import Random

import pytest

from puzzlery_games import BodyError, Order, WordList, word_list
from puzzlery_games._crossword import Crossword
from puzzlery_games._crossword.generator import patterns
from puzzlery_games._crossword.generator.bank import bank
from puzzlery_games._crossword.markup import plain
from puzzlery_games._crossword.settings import CrosswordSettings

GRAMMAR = Path(__file__).parents[3] / "scripts" / "derive_clues" / "grammar.py"


def made(seed, used=(), keeping=None, **settings):
    """The puzzle, and each answer's clue and hint."""
    game = Crossword().with_settings(CrosswordSettings(**settings))
    words = word_list("en").keeping(keeping) if keeping else word_list("en")
    body = game.generate(Order(random=Random(seed), words=lambda _: words, used=used))
    puzzle = game.parse(body, WordList())
    sheet = puzzle.sheet
    texts = {sheet.grid.word(c.cells).lower(): (plain(c.text), plain(c.hint)) for c in sheet.clues}
    assert len(texts) == len(sheet.clues), "An answer is there twice."
    return puzzle, texts


def is_checked(puzzle):
    return all(len(clues) == 2 for clues in puzzle.clues_at.values())


def words_of(text):
    return set(re.findall("[a-z]+", text.lower()))


@pytest.mark.parametrize("size", patterns.CHECKED)
def test_every_pattern_is_connected_symmetric_and_fully_checked(size):
    for pattern in patterns.CHECKED[size]:
        grid = patterns.grid_of(pattern.split())
        runs = [set(run) for _, _, run in grid.numbered_runs()]
        assert [len(row) for row in pattern.split()] == [size] * size
        assert min(map(len, runs)) >= 3, pattern
        assert sum(map(len, runs)) == 2 * len(grid.cells), pattern
        turned = {(size - 1 - row, size - 1 - column) for row, column in grid.cells}
        assert set(grid.cells) in (turned, {place[::-1] for place in grid.cells}), pattern
        reached = runs[0]
        for _ in runs:
            reached = reached.union(*(run for run in runs if run & reached))
        assert reached == set(grid.cells), pattern
    assert made(size, size=size)[0].sheet.grid.width == size


def test_no_clue_or_hint_is_offensive_or_gives_its_answer_away():
    gives_away = runpy.run_path(str(GRAMMAR))["gives_away"]
    assert gives_away("Purring cats", "cat", "cat")
    assert gives_away("Went on foot", "gone", "go")
    assert not gives_away("Purring pet", "cat", "cat")
    polite = set(word_list("en").polite())
    offensive = set(word_list("en").accepted()) - polite
    assert len(bank()) > 8_000
    for word, entry in bank().items():
        text = " ".join((entry.hint, *entry.clues))
        assert word in polite
        assert entry.clues, word
        assert entry.hint not in ("", *entry.clues), word
        assert not words_of(text) & offensive, word
        assert not gives_away(text.removeprefix("It looks like"), word, entry.root), word
        assert not set(text) & set('*|"{}~'), word


@pytest.mark.parametrize(
    ("word", "clue"),
    [
        ("trunks", "Elephants' noses"),
        ("elves", "Santa's helpers"),
        ("agreed", "Saw eye to eye"),
        ("swimming", "Doing the crawl"),
        ("sealed", "Licked and closed, as an envelope"),
    ],
)
def test_a_clue_agrees_with_its_answer(word, clue):
    assert clue in (bank()[word].hint, *bank()[word].clues)


def test_three_weeks_repeat_no_answer_and_no_clue_names_another():
    used = []
    for day in range(21):
        puzzle, texts = made(day, used, size={5: 7, 6: 9}.get(day % 7, 5))
        assert is_checked(puzzle)
        assert not texts.keys() & set(used)
        assert len({bank()[word].root for word in texts}) == len(texts)
        assert not texts.keys() & words_of(" ".join(map(" ".join, texts.values())))
        is_dry = any(not bank()[word].is_written for word in texts)
        assert ("WordNet" in puzzle.sheet.about.copyright) == is_dry
        used += texts


def test_a_word_that_comes_again_has_its_next_clue():
    first, second = (made(1, ["old", *["spa"] * n], targets=("spa",))[1]["spa"][0] for n in (0, 1))
    assert (first, second) == bank()["spa"].clues[:2]


def test_a_theme_gives_one_answer_or_more():
    theme = ("snow", "sled", "frost", "elf", "gift", "star", "tree", "ice")
    counts = [len(made(seed, targets=theme)[1].keys() & set(theme)) for seed in range(3)]
    assert min(counts) >= 1
    assert max(counts) >= 2


def test_a_theme_word_with_no_clue_is_jumbled():
    clue, hint = made(1, targets=("Narnia",), size=7)[1]["narnia"]
    assert sorted(clue.removeprefix("Theme word, jumbled: ")) == sorted("NARNIA")
    assert "NARNIA" not in clue
    assert hint == "It starts with N and ends with A"


def test_a_harsh_filter_gets_a_looser_grid_and_an_impossible_one_a_reason():
    puzzle, texts = made(1, keeping=lambda word: len(word) == 5 and "e" not in word)
    assert not is_checked(puzzle)
    assert [word for word in texts if "e" in word] == []
    with pytest.raises(BodyError, match="cannot fill a 5×5 grid"):
        made(1, keeping=lambda word: word.startswith("z"))
    with pytest.raises(BodyError, match="at most 5 letters"):
        made(1, targets=("reindeer",))
