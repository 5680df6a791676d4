"""Lints and type-checks the JavaScript that exempt_js.txt does not list. Run scripts/check-js."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
TOOLS = CHECKOUT / "node_modules/.bin"
EXEMPT = "scripts/exempt_js.txt"


def javascript_files() -> Iterator[str]:
    for folder, subfolders, names in os.walk(CHECKOUT):
        subfolders[:] = [name for name in subfolders if name != "node_modules" and name[0] != "."]
        for name in names:
            if name.endswith((".js", ".mjs", ".cjs")):
                yield Path(folder, name).relative_to(CHECKOUT).as_posix()


def lint(files: list[str]) -> bool:
    command = [str(TOOLS / "biome"), "lint", "--error-on-warnings", *files]
    return subprocess.run(command, cwd=CHECKOUT).returncode == 0


def shared_game_folders() -> list[str]:
    """Folders that tsc must treat as one, because the site serves them under other names.

    Every game finds `_browser` at `../shared`, and Cube Clear finds SpellTower at `../spelltower`.
    """
    games = CHECKOUT / "games/puzzlery_games"
    aliases = [folder.with_name("shared") for folder in games.glob("*/browser")]
    aliases += [games / "_spelltower/browser", games / "_cube_clear/spelltower"]
    return [str(folder) for folder in (games / "_browser", *aliases)]


def is_excused(error: str, exempt: set[str]) -> bool:
    """Syntax errors (TS1000 to TS1999) are never excused: after one, tsc checks no types at all."""
    found = re.match(r"(.+?)\(\d+,\d+\): error TS(\d+):", error)
    return found is not None and found[1] in exempt and int(found[2]) >= 2000


def check_types(files: list[str], exempt: set[str]) -> bool:
    """tsc also checks every file that these import, so errors in exempt files are left out."""
    config = {
        "extends": str(CHECKOUT / "jsconfig.json"),
        "compilerOptions": {"rootDirs": shared_game_folders()},
        "files": [str(CHECKOUT / file) for file in files],
    }
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "jsconfig.json")
        project.write_text(json.dumps(config))
        command = [str(TOOLS / "tsc"), "--project", str(project), "--pretty", "false"]
        result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    # An error's further lines are indented.
    errors = re.findall(r"(?m)^\S.*(?:\n .*)*", result.stdout + result.stderr)
    reported = [error for error in errors if not is_excused(error, exempt)]
    for error in reported:
        print(error)
    crashed = result.returncode != 0 and not errors
    return not reported and not crashed


def main() -> None:
    lines = (CHECKOUT / EXEMPT).read_text().splitlines()
    exempt = {line for line in lines if line and not line.startswith("#")}
    files = set(javascript_files())
    if missing := sorted(exempt - files):
        sys.exit(f"{EXEMPT} lists files that do not exist:\n" + "\n".join(missing))
    new = sorted(files - exempt)
    source = [file for file in new if not file.startswith("tests/")]
    lint_passed = not new or lint(new)
    types_passed = not source or check_types(source, exempt)
    print(f"JavaScript: {len(new)} linted, {len(source)} type-checked, {len(exempt)} exempt.")
    sys.exit(0 if lint_passed and types_passed else 1)


if __name__ == "__main__":
    main()
