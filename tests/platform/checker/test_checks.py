import json

import pytest

from puzzlery._rules.checker.checks import check_content, check_puzzle
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.puzzle_file import read_puzzle

BOARD = {"stableID": "game-g:a", "displayName": "A", "deedID": "points"}
CONTENT = Content.load(
    dict.fromkeys(
        ["augmentations/g.json", "variants/g/lock.json", "variants/g/lock/mid.json"], b"{}"
    )
)


def check(config):
    found = check_content({"augmentations/g.json": json.dumps(config).encode()})
    return [f"{problem.severity} {problem.message}" for problem in found]


@pytest.mark.parametrize(
    ("change", "severity", "words"),
    [
        ({"stableID": "points"}, "error", 'Write "game-g:points"'),
        ({"stableID": "game-g:"}, "error", "has the form game-<slug>:<name>"),
        ({"stableID": "game-g:a/b"}, "error", 'cannot hold "/"'),
        ({"stableID": "game-g:a b"}, "error", "cannot hold a space"),
        ({"stableID": "game-h:a"}, "warning", 'Did you mean "game-g:a"'),
        ({"deedID": None}, "error", 'Add a "deedID" or a "valueExp"'),
        ({"displayName": None}, "error", '"displayName" is missing'),
        ({"filterExp": " "}, "error", "filterExp: This expression is empty"),
        ({"subscoreExp": "1 +"}, "error", "leaderboards[0].subscoreExp: "),
        ({"championsLeague": True, "rotation": "Weekly"}, "warning", "only a daily board has"),
    ],
)
def test_a_slip_in_a_board_is_named(change, severity, words):
    [problem] = check({"leaderboards": [BOARD | change]})
    assert problem.startswith(severity)
    assert words in problem


@pytest.mark.parametrize(
    ("config", "start"),
    [
        ({"leaderboards": [BOARD, BOARD]}, "error leaderboards[1].stableID: An entry above"),
        ({"integrations": {"userAggregateStats": [{"stableID": "a"}]}}, "error integrations.user"),
        ({"persistedDeeds": [{"valueExp": "1"}]}, 'error persistedDeeds[0]: Add a "stableID"'),
        ({"completionTable": [{"disabled": True}]}, 'error completionTable[0]: Add a "stableID"'),
        ({"deeds": [{"id": "a", "min": 2, "max": 1}]}, "error deeds[0].min: This is above"),
        ({"news": [{"stableID": "a"}]}, "error news[0]: Nothing gives this a value"),
    ],
)
def test_a_slip_in_a_section_is_named(config, start):
    [problem] = check(config)
    assert problem.startswith(start)


def test_a_disabled_entry_needs_only_its_id():
    sections = ["leaderboards", "userAggregateStats", "completionSidebar", "completionTable"]
    found = check({name: [{"stableID": "game-g:a", "disabled": True}] for name in sections})
    assert len(found) == len(sections)
    assert all(one.startswith("warning") and "This disables nothing" in one for one in found)


def test_a_broken_expression_is_placed_exactly_but_does_not_stop_loading():
    line = ' "valueExp": "\\"a\\" + * 2"}]}'
    files = {"augmentations/g.json": f'{{"persistedDeeds": [{{"stableID": "a",\n{line}'.encode()}
    [problem] = check_content(files)
    assert (problem.line, problem.column) == (2, line.index("*") + 1)
    assert list(Content.load(files).games) == ["g"]


def test_problems_in_every_file_are_reported_in_one_run():
    files = {
        "augmentations/game.json": b"{",
        "variants/game/fine.json": b"{}",
        "variants/game/none/sub.json": b"{}",
        "variants/gmae/v.json": b"{}",
    }
    broken, orphan, misspelt = check_content(files)
    assert broken.file == "augmentations/game.json"
    assert "Add variants/game/none.json" in orphan.message
    assert 'Did you mean "game"' in misspelt.message


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("---\nvariant: {slug: lok}\n---\n", "p:2:17: error", 'Did you mean "lock"?'),
        ("---\nvariant:\n slug: lock\n subvariantSlug: x\n---\n", "p:4:18: error", 'from "mid".'),
        ('----\n{"_v": 1}\n----\nCAT', "p:1:1: warning", "two lines of exactly ---."),
        ("\n", "p:1:1: warning", "the game gets no puzzle."),
        (
            "---\naugmentations:\n leaderboards:\n - {stableID: a, disabled: true}\n---\n",
            "p:4:15: error",
            'Write "game-g:a".',
        ),
    ],
)
def test_a_puzzle_is_checked_against_the_content(text, start, end):
    [problem] = map(str, check_puzzle(CONTENT, "g", read_puzzle(text.encode(), "p")))
    assert problem.startswith(start)
    assert problem.endswith(end)
