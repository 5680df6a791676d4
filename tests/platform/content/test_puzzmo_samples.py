"""Puzzmo's published files work unchanged. These tests are skipped unless they are in ../shared."""

import json

import pytest

from puzzlery._rules.checker.checks import check_content, check_puzzle
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.puzzle_file import read_puzzle
from support.sites import deeds, write_content

TRY = "try", "--content", "content", "--deeds", "deeds.json", "--json"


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


def test_ribbits_deeds_give_its_boards_table_and_totals(sample, start_site):
    site = start_site(files={"augmentations/ribbit.json": sample("ribbit/augmentations.json")})
    player, puzzle = site.player(), site.puzzle("ribbit")
    completion = player.complete(player.play(puzzle).id, json.loads(sample("ribbit/deeds.json")))
    assert [(b.stable_id, b.formatted, b.rank) for b in completion.leaderboards] == [
        ("game-ribbit:points", "187", 1),
        ("game-ribbit:instaplonks", "1.19", 1),
        ("game-ribbit:wordsToStarred", "1 word", 1),
    ]
    assert [(row.title, row.formatted) for row in completion.table] == [
        ("Words found", "4 words"),
        ("Star by", "1 word"),
    ]
    assert player.leaderboard("game-ribbit:time").total == 0
    assert player.my_stats("ribbit").stats == {"frogs": 1, "words": 4}
    assert player.puzzle_stats(puzzle).stats == {"frogs": 1}


def test_spelltowers_deeds_give_the_published_scope(sample, puzzlery, tmp_path):
    config = b'{"leaderboards": [%s]}' % sample("spelltower/full-clear-leaderboard.json")
    write_content(tmp_path / "content", {"augmentations/spelltower.json": config})
    write_content(tmp_path, {"deeds.json": sample("spelltower/deeds.json")})
    tried = json.loads(puzzlery(*TRY, "--game", "spelltower").stdout)
    published = json.loads(sample("spelltower/scope-as-published.json"))
    # The post that published the scope left these two out.
    assert tried["scope"] == {**published, "bonusTilesUsed": 1, "longWordCounts": [0] * 6}
    reasons = {skip["stableID"]: skip["reason"] for skip in tried["skipped"]}
    assert "completionType == 1" in reasons["game-spelltower:full-clear"]


def test_center_shift_gets_its_subvariants_name_and_board(sample, puzzlery, tmp_path):
    files = {
        "augmentations/typeshift.json": b"{}",
        "variants/typeshift/lock.json": sample("typeshift/variant-lock.json"),
        "variants/typeshift/lock/center-shift.json": sample(
            "typeshift/subvariant-center-shift.json"
        ),
    }
    content = Content.load(files)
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

    write_content(tmp_path / "content", files)
    write_content(tmp_path, {"deeds.json": deeds(tiles_in_found_words=42, tiles_in_puzzle=26)})
    write_content(tmp_path, {"puzzle.txt": sample("typeshift/center-shift-puzzle-head.txt")})
    tried = json.loads(puzzlery(*TRY, "--game", "typeshift", "--puzzle", "puzzle.txt").stdout)
    first = tried["leaderboards"][0]
    assert tried["displayName"] == "|Center|shift"
    assert (first["stableID"], first["value"]) == ("game-typeshift:center:Repeated-letters", 16)


@pytest.mark.parametrize("name", ["minesweeper/9x9.json", "picscramble/hamster-4x4.json"])
def test_a_json_puzzle_is_all_body(sample, name):
    assert read_puzzle(sample(name), name).body.encode() == sample(name)
