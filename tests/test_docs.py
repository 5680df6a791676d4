"""Checks the links in the README and docs/, and runs each page's examples in a scratch folder.

A block that follows the line "`PATH`:" is saved there. In a `console` block each `$ ` command must
print the lines below it, where `...` stands for anything. A `pycon` block is a doctest. A page that
names the default address gets a site with the built-in content, and one that names the demo's
folder gets a small demo.
"""

import doctest
import os
import re
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from support.served import environment, launched, scratch_data, served

CHECKOUT = Path(__file__).resolve().parents[1]
INDEX = CHECKOUT / "docs/README.md"
GAMES_INDEX = CHECKOUT / "docs/players/games.md"
MANUAL = sorted((CHECKOUT / "docs").rglob("*.md"))
PAGES = [*sorted(CHECKOUT.glob("*.md")), *MANUAL]
BLOCK = re.compile(r"^(?:`([^`\n]+)`:\n\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
ADDRESS = "http://127.0.0.1:8000"
DEMO = "PUZZLERY_DATA=~/.local/share/puzzlery-demo"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name(page):
    return str(page.relative_to(CHECKOUT))


def examples(page):
    blocks = BLOCK.findall(page.read_text())
    return [block for block in blocks if block[0] or block[1] in ("console", "pycon")]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=name)
def test_a_pages_examples_do_what_it_says(page, migrated, database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    names = {}
    with ExitStack() as stack:
        env = {"PATH": path, "PUZZLERY_DATA": stack.enter_context(scratch_data())}
        if DEMO not in page.read_text() and not any("--data" in each[2] for each in examples(page)):
            env["DATABASE_URL"] = database_url  # Quicker than a PostgreSQL of the page's own.
        url = ADDRESS
        if any(ADDRESS in text for _, _, text in examples(page)):
            url = stack.enter_context(served(env=env)).url
        if DEMO in page.read_text():
            flags = "--data", env["PUZZLERY_DATA"], "--days", 8, "--players", 4
            demo = stack.enter_context(launched(*flags, verb="demo"))
            demo.wait_for(lambda: "is serving at" in demo.output)
        for title, language, written in examples(page):
            text = written.replace(ADDRESS, url)
            if title:
                (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / title).write_text(text)
            elif language == "console":
                run_console(text, environment(env))
            else:
                test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
                assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)[0] == 0
                names = test.globs


def run_console(text, env):
    commands = COMMAND.findall(text)
    assert commands
    for command, expected in commands:
        result = subprocess.run(
            command,
            shell=True,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        matches = doctest.OutputChecker().check_output(expected, result.stdout, FLAGS)
        assert matches, f"$ {command}\n{result.stdout}"


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text())


def links(page):
    """The file and the anchor of each link that stays inside the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    """The anchors that GitHub gives the headings. A repeated one gets -1, -2 and so on."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    slugs = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_no_files_name_is_hidden_in_a_fence(page):
    """GitHub shows nothing of what follows a block's language."""
    assert re.findall(r"(?m)^ *```\w+ .*", page.read_text()) == []


def test_the_readme_links_to_the_index_which_lists_every_page():
    assert (INDEX, "") in links(CHECKOUT / "README.md")
    listed = {target for index in (INDEX, GAMES_INDEX) for target, _ in links(index)}
    assert set(MANUAL) - listed - {INDEX} == set()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_pages_links_lead_to_files_and_headings_that_exist(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name(target)} has no #{anchor}"
