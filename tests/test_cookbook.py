"""Checks and tests each remix of the cookbook, with the files that the page itself gives."""

import json
import re
from pathlib import Path

import pytest

from puzzlery._base.files.document import read_document
from puzzlery._rules.content.folder import read_folder

PAGE = (Path(__file__).resolve().parents[1] / "docs/designers/cookbook.md").read_text()
FILE = re.compile(r"^`([^`\n]+)`:\n\n```\w+\n(.*?)^```$", re.MULTILINE | re.DOTALL)
REMIXES = {
    section.partition("\n")[0]: dict(FILE.findall(section)) for section in PAGE.split("\n## ")[1:]
}
# The last column of the page's table: when the remix is on, or nothing if it is not built in.
BUILT_IN = dict(re.findall(r"(?m)^\| \[(.+?)\]\(#.*\| (\w+) \|$", PAGE))


def data(text):
    return read_document(text.encode(), "site.json").value


def in_english(value):
    """The page leaves out the built-in content's translations."""
    if isinstance(value, dict):
        return value["en"] if "ru" in value else {k: in_english(v) for k, v in value.items()}
    return [in_english(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", REMIXES)
def test_a_remix_has_no_problems_and_passes_its_cases(name, puzzlery, tmp_path):
    puzzlery("init", ".")
    for path, text in REMIXES[name].items():
        file = tmp_path / path
        assert file.exists() == (name in BUILT_IN)
        if name not in BUILT_IN:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        elif path.startswith("assets/"):
            assert file.read_text() == text
        elif path != "site.json":  # Two remixes share it. The next test compares it.
            built_in = read_document(file.read_bytes(), path).value
            assert in_english(built_in) == read_document(text.encode(), path).value

    checked = puzzlery("check", ".")
    assert checked.output.endswith("no problems.\n"), checked.output
    cases = json.loads(puzzlery("test", ".", "--json").output)["cases"]
    assert [case for case in cases if not case["passed"]] == []
    assert {case["file"] for case in cases} & REMIXES[name].keys()


def test_the_built_in_site_file_is_the_pages_parts_together():
    together = {"$schema": "schemas/site.json"}
    for files in REMIXES.values():
        for field, value in data(files.get("site.json", "{}")).items():
            together[field] = together.get(field, {}) | value
    built_in = in_english(data(read_folder(None)["site.json"].decode()))
    del built_in["games"]  # Today's order is no remix.
    del built_in["augmentations"]["suspicions"]  # Nor is this.
    shown, scores = (each["names"].pop("goodScores") for each in (together, built_in))
    assert shown.items() <= scores.items()  # The page shows only some of the games.
    assert built_in == together


def test_the_built_in_variants_are_on_the_days_that_the_page_says(start_site):
    site = start_site()
    served = set()
    for _ in range(7):
        site.clock.advance(days=1)
        served |= {(p.display_name, f"{site.clock.now:%A}s") for p in site.admin.daily().puzzles}
    assert {each for each in BUILT_IN.items() if each[1] != "Always"} <= served
