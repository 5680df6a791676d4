"""A URL that starts at the root breaks a site that is under a path, so each must go through url."""

import re
from pathlib import Path

import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._base.public_url import parse_public_url

ROOT = Path(__file__).parents[3]
# What may fill a link in a template without `url`, since it has been through it already.
FINISHED = (
    r"url\(|asset\(|plotly_script\(|identity\.url\(|query_link\(|help_module |card\.icon "
    r"|(?:keyed_look or )?look\.css "
)
FROM_THE_ROOT = {
    "*.html": rf"""(?<![\w-])(?:href|src|action|formaction|poster)=
                   ["'](?:/|\{{\{{\ (?!{FINISHED.replace(" ", "[ ]")}))""",
    "*.js": r"""(?:\b(?:fetch|assign|import|sendBeacon|open|URL|Worker|EventSource)\(
                 | \blocation\.replace\(
                 | \b(?:href|src|action|location|pathname)"?\ ?(?:[:,]|={1,3})\ ?
                 | \bfrom\ | location\.origin\ \+\ )["'`]/
               | \$\{location\.origin\}/""",
    "*.css": r"""(?:url\(|@import\ )["']?/""",
    "*.py": r"""Redirect\(\s*(?:path=)?f?"/ | "[Ll]ocation":\ f?"/ | (?:href|src)=\\?["']/""",
}


def from_the_root(pattern, text):
    found = re.finditer(FROM_THE_ROOT[pattern], text, re.VERBOSE)
    return [text.count("\n", 0, each.start()) + 1 for each in found]


def test_no_url_starts_at_the_root():
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for folder in ("platform", "games")
        for pattern in FROM_THE_ROOT
        for path in (ROOT / folder).rglob(pattern)
        for line in from_the_root(pattern, path.read_text())
    ]
    assert not found, "Write url('/path'). See Addresses in docs/developers/architecture.md."


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("*.html", '<a href="/archive">'),
        ("*.html", '<a href="{{ way_back }}">'),
        ("*.js", "location.assign(`/play/${id}`)"),
        ("*.js", 'el("a", { href: "/studio" })'),
        ("*.js", 'link.href = "/studio"'),
        ("*.js", "`${location.origin}/join`"),
        ("*.css", "background: url(/static/a.png)"),
        ("*.py", 'Redirect(\n f"/play/{id}")'),
    ],
)
def test_the_search_finds_each_way_to_write_one(pattern, text):
    assert from_the_root(pattern, text) == [1]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("https://example.com", "https://example.com"),
        ("https://example.com/", "https://example.com"),
        ("HTTPS://Example.com:443/Fun/puzzles/", "https://example.com/Fun/puzzles"),
        ("http://[::1]:8000/puzzles", "http://[::1]:8000/puzzles"),
    ],
)
def test_a_public_url_is_written_as_a_browser_would(written, meant):
    assert str(parse_public_url(written)) == meant


@pytest.mark.parametrize(
    "written",
    [
        "example.com/puzzles",
        "/puzzles",
        "ftp://example.com",
        "https://user:secret@example.com",
        "https://example.com:70000",
        "https://example.com/a?b",
        "https://example.com/a/../b",
        "https://example.com//a",
        "https://example.com/a;b",
        "https://example.com/" + "a" * 200,
    ],
)
def test_any_other_public_url_is_refused(written):
    with pytest.raises(InvalidError, match=r"like https://example\.com/puzzles|at most 200"):
        parse_public_url(written)


def test_serve_names_the_setting_that_is_wrong(puzzlery):
    result = puzzlery("serve", env={"PUZZLERY_PUBLIC_URL": "example.com"})
    assert result.exit_code == 2
    assert "PUZZLERY_PUBLIC_URL" in result.output
