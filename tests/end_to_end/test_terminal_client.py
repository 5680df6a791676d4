"""The example terminal client, run as a program against a real site."""

import ast
import re
import subprocess
import sys
from pathlib import Path

from support.puzzles import slidefive, solve

PROGRAM = Path(__file__).parents[2] / "examples/terminal/wardle.py"
FILES = {
    "augmentations/wardle.json": {"game": {"oneliner": {"en": "Be first.", "ru": "Успейте."}}},
    "augmentations/slidefive.json": {},
}
ALONE = "---\naugmentations: {forceGameSettings: {computer: false}}\n---\n1\nCRANE\n1\n7\n"


def test_it_uses_only_the_public_client():
    nodes = list(ast.walk(ast.parse(PROGRAM.read_text())))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {m for m in modules if m.split(".")[0] not in sys.stdlib_module_names} == {
        "puzzlery.client"
    }
    assert [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr[0] == "_"] == []


def test_it_finds_todays_games_plays_wardle_and_shows_the_finish_and_a_board(start_site, tmp_path):
    site = start_site(files=FILES)
    puzzle = site.admin.add_puzzle("wardle", ALONE, "2025-03-13").id
    slidefive(site, "2025-03-13")
    site.clock.advance(days=1)
    solve(site.player("Bo"), puzzle)

    def run(*flags, typed="", code=0):
        command = [sys.executable, PROGRAM, site.url, "--tokens", tmp_path / "tokens", *flags]
        done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)
        assert done.returncode == code, done.stderr
        return done.stdout + done.stderr

    # Someone who leaves at the help has started no clock.
    first = run("--name", "Ada", "--language", "ru")
    assert re.search(r"Hello, Ada\. .*2025-03-13", first)
    assert all(text in first for text in ("  Wardle: Успейте.", "  Slidefive", "Press Enter"))
    [token_file] = (tmp_path / "tokens").iterdir()
    assert token_file.stat().st_mode & 0o077 == 0
    ada = site.client(token_file.read_text())
    assert ada.my_plays().plays == []

    second = run(typed="\nzzzzz\nreact\n")
    assert "ZZZZZ is not in the word list." in second
    assert "(R)(E)[A](C) T " in second
    assert "CRANE" not in second
    site.clock.advance(hours=1)

    third = run(typed="CRANE\n")
    results = ada.results(ada.my_plays().plays[0].id)
    assert all(text in third for text in ("… Wardle", "[C][R][A][N][E]", "Solved!", results.share))
    assert ada.play(puzzle).seconds < 60
    board = ada.leaderboard("game-wardle:points")
    assert re.findall(r"(?m)^([ >]) +(\d)  (\w+) +(.+)$", third) == [
        (" ", "1", "Bo", board.entries[0].formatted),
        (">", "2", "Ada", board.me.formatted),
    ]

    # Practice has the computer's grid too, and is resumed instead of being made again.
    for _ in range(2):
        assert re.search(r"✓ Wardle(?s:.*)You +Computer", run("--practice"))
    assert len(ada.my_plays(practice=True).plays) == 1

    ada.delete_me()
    assert f"Delete {token_file}" in run(code=1)
