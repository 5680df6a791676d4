import pytest

from puzzlery._rules.checker.checks import check_content, check_puzzle
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.puzzle_file import read_puzzle


@pytest.fixture
def sample(shared):
    return lambda name: (shared / "samples/puzzmo" / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "warnings"),
    [
        ("ribbit/augmentations.json", 0),
        ("pile-up-poker/augmentations-2024-partial.json", 0),
        ("pile-up-poker/completion-sidebar.json", 0),
        ("minesweeper/puzzmo.json", 0),
        ("guide/puzzmo.json", 2),
        ("guide/schema-examples.json", 0),
        ("guide/checklist.json", 0),
    ],
)
def test_puzzmos_configs_load_unchanged(sample, name, warnings):
    files = {f"augmentations/{name.split('/')[0]}.json": sample(name)}
    assert [problem.severity for problem in check_content(files)] == ["warning"] * warnings
    assert len(Content.load(files).games) == 1


def test_center_shift_gets_its_subvariants_name_and_board(sample):
    content = Content.load(
        {
            "augmentations/typeshift.json": b"{}",
            "variants/typeshift/lock.json": sample("typeshift/variant-lock.json"),
            "variants/typeshift/lock/center-shift.json": sample(
                "typeshift/subvariant-center-shift.json"
            ),
        }
    )
    puzzle = read_puzzle(sample("typeshift/center-shift-puzzle-head.txt"), "p")
    resolved = content.resolve("typeshift", puzzle.front_matter)
    assert check_puzzle(content, "typeshift", puzzle) == []
    assert puzzle.body.startswith("1\n7x6\n")
    assert resolved.display_name == "|Center|shift"
    assert [
        (board.stable_id, board.sort_value) for board in resolved.augmentations.leaderboards
    ] == [
        ("game-typeshift:time", 0),  # From the game's code.
        ("game-typeshift:center:Repeated-letters", -100),
    ]


@pytest.mark.parametrize("name", ["minesweeper/9x9.json", "picscramble/hamster-4x4.json"])
def test_a_json_puzzle_is_all_body(sample, name):
    assert read_puzzle(sample(name), name).body.encode() == sample(name)
