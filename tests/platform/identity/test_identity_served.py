"""A site's identity as players, crawlers and designers meet it over HTTP."""

import io
import json
import re
from html import unescape
from xml.etree import ElementTree

from PIL import Image

from support.furnished import bearer
from support.identity import PAPER, RED, SITE
from support.sites import finish

RUSSIAN = {"Accept-Language": "ru"}
ATOM = {"": "http://www.w3.org/2005/Atom"}


def meta(html, name):
    return unescape(re.search(rf'<meta \w+="{name}" content="([^"]*)"', html)[1])


def image(reply):
    assert reply.headers["content-type"] == "image/png"
    return Image.open(io.BytesIO(reply.content))


def test_identity_is_staged_previewed_deployed_and_rolled_back(start_site):
    site = start_site({})
    get, designer = site.http.get, bearer(site.admin)
    plain = get("/").text
    assert "<title>Today · Puzzlery</title>" in plain
    assert "/icon.svg" in plain
    assert "/site.css" not in plain.replace(re.search(r"/static/\w+/site.css", plain)[0], "")
    for path in sorted(PAPER):
        data = PAPER[path]
        site.admin.save_file(path, data if isinstance(data, bytes) else json.dumps(data))

    preview = get("/studio/identity/preview?page=privacy", headers=designer).text
    assert "<title>Your privacy · Harbour &lt;Puzzles&gt; &amp; Co</title>" in preview
    logo, office = re.findall(r'<img[^>]* src="([^"]+)"', preview)
    assert [get(each, headers=designer).status_code for each in (logo, office)] == [200, 200]
    assert "private" in get(logo, headers=designer).headers["cache-control"]
    assert [get(each).status_code for each in (logo, office, "/pages/privacy")] == [404] * 3
    assert "Harbour" not in get("/").text
    review = get("/studio/deploy", headers=designer).text
    assert all(each in review for each in ("identity", "palette", "footer", "page pages/"))

    site.admin.deploy()
    assert "immutable" in get(logo).headers["cache-control"]
    assert get(office).content == PAPER["assets/office.png"]
    assert get(office.replace("office", "surprise")).status_code == 404
    page = get("/pages/privacy").text
    assert '<em>little</em>. See <a href="/pages/terms">the terms</a>' in page
    assert '<td class="align-right">30</td>' in page
    assert meta(page, "og:description") == "We keep little. See the terms and more."
    russian = get("/pages/privacy", headers=RUSSIAN).text
    assert all(each in russian for each in ("<h1>Ваши данные", ">Данные</a>", "К вашему кофе."))
    assert 'lang="en">\n  <h1>The terms</h1>' in get("/pages/terms", headers=RUSSIAN).text

    manifest = get("/manifest.webmanifest", headers=RUSSIAN).json()
    assert (manifest["name"], manifest["theme_color"]) == ("Головоломки гавани", "#f7f5ef")
    for icon in manifest["icons"]:
        drawn = image(get(icon["src"]))
        assert "{}x{}".format(*drawn.size) == icon["sizes"]
        assert drawn.getpixel((0, 0)) == (0x0B, 0x4F, 0x8A)
    assert "Harbour" in get("/nowhere", headers={"Accept": "text/html"}).text

    # Another server on the same database needs no signal.
    other = start_site({})
    site.admin.rollback()
    assert "<title>Account · Puzzlery</title>" in other.http.get("/account").text


def test_the_form_keeps_the_rest_of_the_file_and_never_overwrites_another_save(start_site):
    site = start_site({}, files={"site.json": b'{\n  // Ours.\n  "names": {"a": 1}\n}\n'})
    etag = next(each.etag for each in site.admin.files().files if each.path == "site.json")

    def save(etag, **fields):
        body = {"etag": etag, "fields": fields}
        return site.http.post("/internal/studio/identity", json=body, headers=bearer(site.admin))

    saved = save(etag, name="Harbour", logo=None)
    written = b'{\n  // Ours.\n  "names": {"a": 1},\n  "name": "Harbour"\n}\n'
    assert site.admin.read_file("site.json") == written
    assert save(etag, name="Stale").status_code == 412
    assert "links[0].url" in save(saved.json()["etag"], links=[{"label": "a", "url": "b"}]).text
    assert save(saved.json()["etag"], augmentations={}).status_code == 400
    assert site.admin.read_file("site.json") == written


def test_previews_the_feed_and_the_sitemap_tell_only_what_is_public(start_site):
    games = {"augmentations/wardle.json": {}, "augmentations/shy.json": {}}
    hidden = {"site.json": SITE | {"games": [{"game": "shy", "hidden": True}]}}
    site = start_site({}, files=PAPER | games | hidden)
    get, admin = site.http.get, site.admin
    yesterday = site.puzzle(date="2025-03-11", displayName="Tom & <Jerry>\uffff", author="Ann")
    site.puzzle(date="2025-02-26")
    site.puzzle(date="2015-03-14")
    site.puzzle("shy")
    admin.void_puzzle(site.puzzle())
    header = '---\n{"displayName": "Surprise", "editorsNote": "Shellfish"}\n---\n'
    future = admin.add_puzzle("wardle", f"{header}1\nWHELK\n1\n7\n", "2025-03-13")
    staged = admin.play_in_staging(future.id)
    [today] = admin.daily().puzzles

    feed = ElementTree.fromstring(get("/feed.xml").content)
    assert feed.findtext("title", namespaces=ATOM) == "Harbour <Puzzles> & Co"
    assert [
        [entry.findtext(tag, namespaces=ATOM) for tag in ("id", "title", "updated", "author/name")]
        for entry in feed.findall("entry", ATOM)
    ] == [
        [f"{site.url}/play/{today.id}", "Wardle, 12 March 2025", "2025-03-12T00:00:00+00:00", None],
        [
            f"{site.url}/play/{yesterday}",
            "Tom & <Jerry>, 11 March 2025",
            "2025-03-11T00:00:00+00:00",
            "Ann",
        ],
    ]
    assert "12 марта" in get("/feed.xml?lang=ru").text
    listed = [each[0].text for each in ElementTree.fromstring(get("/sitemap.xml").content)]
    assert [each.removeprefix(site.url) for each in listed] == [
        *("/", "/archive", "/practice", "/leaderboards", "/games/wardle"),
        *("/pages/privacy", "/pages/terms", "/day/2025-03-11", "/day/2025-02-26"),
    ]
    assert f"Sitemap: {site.url}/sitemap.xml" in get("/robots.txt").text
    for unopened in (future.id, staged.id):
        assert "Surprise" not in get(f"/play/{unopened}", headers={"Accept": "text/html"}).text

    page = get("/games/wardle", follow_redirects=True).text
    assert (meta(page, "og:title"), meta(page, "og:url")) == (
        "Wardle",
        f"{site.url}/play/{today.id}",
    )
    card = get(meta(page, "og:image"))
    assert (image(card).size, image(card).getpixel((150, 130))) == ((1200, 630), RED)
    assert card.content != get(meta(get("/").text, "og:image")).content

    site.clock.advance(days=1)
    page = get("/games/wardle", follow_redirects=True).text
    assert meta(page, "og:title") == "Surprise"
    assert get(meta(page, "og:image")).content == card.content
    feed = get("/feed.xml").text
    assert "Surprise, 13 March" in feed
    assert not re.search("shellfish|whelk", feed + page, re.IGNORECASE)


def test_a_link_to_a_game_for_subscribers_still_has_a_preview(start_site):
    site = start_site({}, files={"site.json": {"access": {"games": {"demo": "subscriber"}}}})
    puzzle = site.puzzle()
    gate = site.http.get("/games/demo")
    assert gate.status_code == 200
    assert "preview.png?game=demo" in meta(gate.text, "og:image")
    assert f"/play/{puzzle}" not in gate.text


def test_a_hidden_game_keeps_its_archive_and_adds_nothing_to_it(start_site):
    site = start_site({}, files={"augmentations/wardle.json": {}})
    ada = site.player()
    site.puzzle()
    kept = [puzzle.id for puzzle in ada.daily().puzzles]
    demo = next(puzzle.id for puzzle in ada.daily().puzzles if puzzle.game == "demo")
    games = [{"game": game, "hidden": True} for game in ("demo", "wardle")]
    site.admin.save_file("site.json", json.dumps({"games": games}))
    site.admin.deploy()
    assert ada.daily().puzzles == []
    for _ in range(2):
        site.clock.advance(days=1)
        site.run(lambda running: running.filler.fill_today(until_done=True))
    assert site.sql("select count(*) from puzzles where date = '2025-03-13'") == [(1,)]
    assert ada.daily("2025-03-13").puzzles == []
    assert {puzzle.id for puzzle in ada.daily("2025-03-12").puzzles} == set(kept)
    assert finish(ada, demo).kind == "archive"
    archive = site.http.get("/archive", headers=bearer(ada)).text
    assert re.findall(r'href="/day/([\d-]+)"', archive) == ["2025-03-12"]
    assert ">1/2<" in archive
