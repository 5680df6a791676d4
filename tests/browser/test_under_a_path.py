"""A paper's site under /puzzles, behind nginx with the example config."""

import re
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from puzzlery._base.public_url import parse_public_url
from puzzlery.client import Client
from support.browser import assert_accessible, assert_fits, results, sign_in
from support.builds import toy
from support.furnished import FILES, bearer, furnish
from support.identity import PAPER
from support.nginx import NGINX, paper_for
from support.served import free_port

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

LINK = re.compile(
    r'\b(?:href|src|action)="([^"]*)"|"og:(?:url|image)" content="([^"]*)"|<loc>([^<]*)'
)
STAFF = ("/studio", "/analytics")
WARDLE = """---
{"look": {"background": "office.png", "dark": {"surface": "#203040"}},
 "help": "See [the terms](/pages/terms)."}
---
1\nABBEY\n1\n7
"""


@pytest.fixture
def paper(start_site, tmp_path):
    port = free_port()
    home = f"http://127.0.0.1:{port}/puzzles"
    site = start_site(files=FILES | PAPER, public_url=parse_public_url(home))
    with paper_for(urlsplit(site.url).port, port, tmp_path):
        site.home = home
        yield site


def crawl(http, home):
    """One of each kind of address that can be reached, with its reply."""
    replies, waiting = {}, [home, f"{home}/sitemap.xml"]
    while waiting:
        address = waiting.pop()
        assert f"{address}/".startswith(f"{home}/")
        kind = re.sub(r"(?<!/play/)\b\d[\d-]*|\?.*", "", address.removeprefix(home))
        # The charts' script is several megabytes.
        is_left = kind.startswith(("/api/", "/internal/preferences")) or "plotly" in kind
        if kind in replies or is_left:
            continue
        reply = replies[kind] = http.get(address)
        assert reply.status_code < 400 or "/day/" in address or "/play/" in address, address
        is_markup = "ml" in reply.headers.get("content-type", "")
        links = ["".join(each) for each in LINK.findall(reply.text)] if is_markup else []
        for link in [*links, *reply.headers.get_list("location")]:
            target = urldefrag(urljoin(address, unescape(link))).url
            if urlsplit(target).hostname == "127.0.0.1":
                waiting.append(target)
    return replies


def test_every_link_stays_under_the_path_and_no_player_meets_the_built_in_name(paper):
    home = paper.home
    furnish(paper)
    with Client(home) as client:
        player = client.join("Cy")
        paper.admin.set_roles(player.id, ["admin", "designer", "analyst"])
        with httpx.Client(headers=bearer(client), timeout=60) as http:
            replies = crawl(http, home)
            assert http.get(f"{home}/schema/openapi.json").json()["servers"] == [
                {"url": "/puzzles"}
            ]
            assert "Disallow: /puzzles/studio\n" in http.get(f"{home}/robots.txt").text
            assert http.get(urljoin(home, "/archive")).status_code == 404
    for reached in ("/pages/terms", "/games/wardle", "/studio/identity", "/clubs", "/feed.xml"):
        assert reached in replies
    for kind, reply in replies.items():
        if not kind.startswith((*STAFF, "/static/")):
            assert "Puzzlery" not in reply.text, kind
    manifest = replies["/manifest.webmanifest"].json()
    assert {manifest[key] for key in ("id", "scope", "start_url")} == {"/puzzles/"}
    assert all(icon["src"].startswith("/puzzles/identity/") for icon in manifest["icons"])
    # A health check, or a proxy that cuts the path off.
    assert 'href="/puzzles/archive"' in paper.http.get("/").text


def test_a_reader_plays_and_shares_and_an_editor_changes_the_identity(paper, open_page):
    home = paper.home
    puzzle = paper.admin.add_puzzle("wardle", WARDLE, "today")
    script = {"dist/game.js": "document.body.append('Running')"}
    paper.admin.add_game(toy('<body><script src="/game.js"></script>', script))
    paper.admin.deploy()
    hosted = paper.puzzle("toy")
    clipboard = ["clipboard-read", "clipboard-write"]
    page = open_page(phone=True, reduced_motion="reduce", permissions=clipboard)
    strays = []
    page.on("response", lambda reply: reply.status == 404 and strays.append(reply.url))

    page.goto(f"{home}/pages/privacy")
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 22, 29)")
    expect(page).to_have_url(f"{home}/pages/privacy")
    assert_accessible(page)
    assert_fits(page, down=False)
    page.goto(f"{home}/play/{puzzle.id}")
    expect(page.get_by_role("link", name="the terms")).to_have_attribute(
        "href", "/puzzles/pages/terms"
    )
    expect(page.locator("#help")).to_have_css("background-color", "rgb(32, 48, 64)")
    page.get_by_role("button", name="Let’s play").click()
    expect(page.locator("#game > *").first).to_be_attached()
    page.keyboard.type("abbey\n")
    results(page).get_by_role("button", name="Share").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"\n{home}/games/wardle")
    assert [cookie["path"] for cookie in page.context.cookies()] == ["/puzzles"] * 2
    page.goto(f"{home}/play/{hosted}")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Running")

    editor = paper.player("Ed")
    editor.create_account("ed", "a fine password")
    paper.admin.set_roles(editor.id, ["designer"])
    sign_in(page, paper, editor)
    page.goto(f"{home}/studio/identity")
    page.get_by_label("Name", exact=True).fill("Quay Games")
    page.get_by_role("combobox", name="Logo", exact=True).select_option("")
    page.get_by_label("ink, light theme", exact=True).fill("#bbb")
    page.get_by_label("Hidden: Balda").check()
    page.get_by_role("button", name="Add a link").click()
    page.get_by_label("Words", exact=True).last.fill("Help")
    page.get_by_label("Address", exact=True).last.fill("/pages/help")
    page.get_by_role("button", name="Save to staging").click()
    expect(page.locator("#status")).to_contain_text("ink (#bbb) is hard to read")
    assert_fits(page, down=False)
    page.get_by_label("ink, light theme", exact=True).fill("")
    page.get_by_role("button", name="Move Slidefive up").click()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save to staging").click()
    expect(page.locator("#status .note")).to_have_text(
        [re.compile("^Saved"), re.compile("no pages/help")]
    )

    page.goto(f"{home}/studio")
    page.locator("#files [aria-current]").wait_for()
    page.get_by_role("button", name="New file").click()
    page.get_by_label("Kind of file").select_option("page")
    page.get_by_label("Page’s name").fill("help")
    page.get_by_role("button", name="Create the file").click()
    # The text cannot be typed in until the dialog has gone.
    expect(page.locator("#new-dialog")).to_be_hidden()
    expect(page.locator("#source textarea")).to_have_value(re.compile("^# Title"))
    page.locator("#source textarea").fill("# Need a hand?\n")
    page.get_by_role("button", name="Save to staging").click()
    expect(page.locator("#status")).to_contain_text("Saved to staging")
    page.goto(f"{home}/studio/identity/preview")
    expect(page.locator(".puzzle h2")).to_contain_text(["Slidefive", "Wardle", "Demo", "Toy"])
    paper.admin.deploy()
    page.get_by_role("link", name="Help", exact=True).click()
    expect(page).to_have_title("Need a hand? · Quay Games")
    assert strays == []
