import json
import subprocess
import sys

import pytest

from puzzlery._base.paths import BUNDLED
from support.sites import board, deeds, write_content

CONFIG = {"deeds": [{"id": "frogs"}], "leaderboards": [board(valueExp="frogs")]}
BROKEN = {"augmentations": {"leaderboards": [board("b", valueExp="forgs")]}}
PUZZLE = f"---\n{json.dumps(BROKEN | {'emojo': 'x'})}\n---\nbody".encode()


@pytest.fixture
def check(puzzlery, tmp_path):
    files = {
        "site/augmentations/demo.json": CONFIG,
        "site/variants/demo/hard.json": BROKEN,
        "site/puzzles/one.txt": PUZZLE,
        "loose/demo-two.txt": PUZZLE,
        "loose/easy.json": BROKEN,
        "loose/grid.json": {"name": "Grid", "seeds": [1]},
        "config.json": {"leaderboards": [board(valueExp="forgs")]},
        "deeds.json": deeds(frogs=1),
        "cut.json": b'{"leaderboards": [',
    }
    write_content(tmp_path, files)

    def run(*words):
        result = puzzlery("check", *words, "--json")
        return result.exit_code, json.loads(result.stdout)["problems"]

    return run


@pytest.mark.parametrize(
    ("words", "files"),
    [
        ("site", ["site/variants/demo/hard.json"]),
        ("site site/variants", ["site/variants/demo/hard.json"]),
        ("site/augmentations/demo.json", []),
        ("site/puzzles", ["site/puzzles/one.txt"] * 2),
        ("loose --content site --game demo", ["loose/easy.json", *["loose/demo-two.txt"] * 2]),
        ("loose/demo-two.txt --content site", ["loose/demo-two.txt"] * 2),
        ("loose/grid.json", ["loose/grid.json"]),
        ("config.json", []),
        ("config.json --deeds deeds.json", ["config.json"]),
        ("config.json --deeds cut.json", ["cut.json"]),
        ("absent.json cut.json", ["absent.json", "cut.json"]),
        ("config.json --content nowhere", ["nowhere"]),
    ],
)
def test_each_path_is_understood_and_its_problems_name_real_files(check, words, files):
    code, problems = check(*words.split())
    assert (code, [problem["file"] for problem in problems]) == (1 if files else 0, files)
    assert all(list(p) == ["file", "line", "column", "severity", "message"] for p in problems)


def test_warnings_alone_exit_zero(check, tmp_path):
    write_content(tmp_path, {"slow.json": {"leaderboards": [board(deedID="time")]}})
    code, [problem] = check("slow.json")
    assert (code, problem["severity"]) == (0, "warning")


@pytest.mark.parametrize(("before", "extra"), [("\t\t", 0), ("/* 漢字 */", 2), (" " * 500, 0)])
@pytest.mark.parametrize("words", ["check s", "try --content s --game g --deeds d"])
def test_the_caret_stands_under_the_slip(puzzlery, tmp_path, before, extra, words):
    text = '{"persistedDeeds": [{"stableID": "a",\n' + before + '"valueExp": "1 + prior"}]}'
    write_content(tmp_path, {"s/augmentations/g.json": text.encode(), "d": []})
    _, source, caret = puzzlery(*words.split()).output.splitlines()[:3]
    assert caret.index("^") == source.index("prior") + extra
    assert len(source) <= 100


def test_the_built_in_content_is_clean_and_checking_loads_no_server():
    command = [sys.executable, "-X", "importtime", "-m", "puzzlery", "check", BUNDLED]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.endswith(": no problems.\n")
    assert "puzzlery._rules.checker" in result.stderr
    assert not [
        name for name in ("asyncpg", "litestar", "puzzlery._base.db") if name in result.stderr
    ]


@pytest.mark.parametrize("with_sample", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "ribbit/augmentations.json",
        "pile-up-poker/completion-sidebar.json",
        "pile-up-poker/augmentations-2024-partial.json",
    ],
)
def test_puzzmos_real_configs_raise_no_error(check, shared, name, with_sample):
    samples = shared / "samples/puzzmo"
    sample = ["--deeds", samples / "ribbit/deeds.json"] if with_sample else []
    assert check(samples / name, *sample)[0] == 0
