"""Runs the JavaScript checks, with the project's own settings, on small checkouts."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
OLD = "games/puzzlery_games/_browser/old.js"
NEW = "games/puzzlery_games/_toy/browser/game.js"
UNTYPED = "export function twice(n) { debugger; return n * 2; }\n"
GOOD = """import { twice } from "../shared/old.js";

/** @param {number} n */
export const fourTimes = (n) => twice(twice(n));
"""


@pytest.fixture
def check(tmp_path):
    if not (CHECKOUT / "node_modules").is_dir():
        pytest.skip("scripts/check-js has not installed the JavaScript checkers")
    (tmp_path / "node_modules").symlink_to(CHECKOUT / "node_modules")
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/exempt_js.txt").write_text(f"# A comment\n{OLD}\n")
    for name in ("biome.json", "jsconfig.json", "scripts/check_js.py"):
        shutil.copy(CHECKOUT / name, tmp_path / name)

    def run(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        command = [sys.executable, tmp_path / "scripts/check_js.py"]
        result = subprocess.run(command, capture_output=True, text=True)
        return result.returncode, result.stdout + result.stderr

    return run


def test_new_source_may_import_an_exempt_file_and_tests_need_no_types(check):
    code, output = check({OLD: UNTYPED, NEW: GOOD, "tests/a.js": "export const f = (n) => n;\n"})
    assert code == 0, output
    assert "2 linted, 1 type-checked, 1 exempt" in output


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({OLD: UNTYPED, NEW: GOOD + 'fourTimes("2");\n'}, f"{NEW}(5,11): error TS2345"),
        ({OLD: UNTYPED, NEW: "export const f = (n) => n;\n"}, "implicitly has an 'any' type"),
        ({OLD: UNTYPED, NEW: GOOD + "debugger;\n"}, "noDebugger"),
        ({OLD: UNTYPED, "tests/a.js": "const unused = 1;\nexport {};\n"}, "noUnusedVariables"),
        ({OLD: "export function twice(", NEW: GOOD}, f"{OLD}(1,"),
        ({NEW: GOOD}, f"do not exist:\n{OLD}"),
    ],
    ids=["wrong type", "no type", "lint", "lint in a test", "broken import", "stale exemption"],
)
def test_a_fault_fails_the_check_and_is_named(check, files, complaint):
    code, output = check(files)
    assert code == 1
    assert complaint in output
