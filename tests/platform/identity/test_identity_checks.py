"""What the checker says of a site's identity, and how its pages and pictures are made."""

import io
import json

import pytest
from PIL import Image

from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import files_left_out, read_folder
from puzzlery._rules.content.limits import MAX_PAGE_BYTES
from puzzlery._rules.content.look import Look
from puzzlery._rules.identity import pictures
from puzzlery._rules.identity.identity import Identity
from puzzlery._rules.identity.pages import Page
from puzzlery._rules.looks.tokens import palette
from support.identity import PAPER, RED, picture
from support.sites import write_content

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
COLORS = palette(Look(), "light")


def content(changes):
    files = {"augmentations/demo.json": {}, **PAPER, **changes}
    return {p: v if isinstance(v, bytes) else json.dumps(v).encode() for p, v in files.items()}


def link(url):
    return {"links": [{"label": "Go", "url": url}]}


def test_a_sound_identity_has_no_problems():
    assert check_content(content({})) == []


@pytest.mark.parametrize(
    ("site", "severity", "words"),
    [
        (
            {"colors": {"ink": "#cccccc"}},
            "warning",
            "colors.ink: In the light theme, ink (#cccccc)",
        ),
        ({"colors": {"dark": {"accent": "#223"}}}, "warning", "colors.dark.accent: In the dark"),
        ({"colors": {"accent": "red; }"}}, "error", "colors.accent"),
        ({"logo": "lgo.png"}, "error", 'Did you mean "assets/logo.png"?'),
        ({"logo": {"en": "logo.png", "ru": "no.png"}}, "error", "logo.ru: There is no picture"),
        ({"icon": "mark.svg"}, "warning", "Home screens need a PNG"),
        ({"logo": "cut.png"}, "warning", "assets/cut.png is damaged"),
        (link("javascript:alert(1)"), "error", "links[0].url: Write a whole address"),
        (link("//example.com"), "error", "Write a whole address"),
        (link({"en": "/", "ru": "example.com"}), "error", "links[0].url.ru"),
        (link(""), "error", "Write a whole address"),
        (link("/pages/privcy"), "warning", 'Did you mean "privacy"?'),
        ({"links": link("/")["links"] * 21}, "error", "20"),
    ],
)
def test_a_fault_in_the_identity_is_named(site, severity, words):
    assets = {"assets/mark.svg": SVG, "assets/cut.png": picture(50, 50)[:60]}
    [problem] = check_content(content({"site.json": site, **assets}))
    assert (problem.file, problem.severity) == ("site.json", severity)
    assert words in problem.message


def test_a_look_is_judged_against_the_sites_colours():
    pale_ink = {"augmentations/demo.json": {"look": {"light": {"inkSoft": "#6e6e6e"}}}}
    assert check_content(content(pale_ink)) == []
    [problem] = check_content(content(pale_ink | {"site.json": {"colors": {"paper": "#ddd"}}}))
    assert "inkSoft (#6e6e6e) is hard to read on paper (#ddd)" in problem.message


def test_a_fault_in_a_page_is_named_with_its_line():
    text = b"# T\n\nOne\n<b>two</b>\n\n[a](/pages/none)\n\n![](https://example.com/a.png)\n\n`<i>`"
    found = check_content(content({"pages/terms.md": text}))
    assert [(each.line, each.severity, each.message[:14]) for each in found] == [
        (4, "warning", "HTML is shown "),
        (6, "warning", "There is no pa"),
        (8, "warning", "A page shows o"),
    ]
    for path, data, words in [
        ("pages/long.md", b"a" * (MAX_PAGE_BYTES + 1), "limit of 131,072 bytes"),
        ("pages/terms.en.md", b"Twice", "has the same name"),
        ("pages/a b.md", b"Text", "A page is pages/<name>.md"),
    ]:
        [problem] = check_content(content({path: data}))
        assert (problem.severity, words in problem.message) == ("error", True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_page_is_the_same_however_it_was_saved(encoding):
    text = "# Ваши данные\r\n\r\nМы храним только ваше имя и результаты игр.\r\n"
    page = Page("pages/privacy.ru.md", text.encode(encoding))
    assert page.title == "Ваши данные"
    assert page.html(str) == "<p>Мы храним только ваше имя и результаты игр.</p>\n"


def test_nothing_in_a_page_becomes_a_script_or_another_sites_picture():
    text = b"<script>a()</script> [b](javascript:a()) ![c](//example.com/c.png)"
    html = Page("pages/a.md", text).html(lambda path: f"/own/{path}")
    assert html.startswith("<p>&lt;script&gt;a()&lt;/script&gt; [b](javascript:a()) ")
    assert '<img src="/own/assets/' in html


def test_a_folder_may_keep_other_things_among_its_pages(tmp_path):
    others = {"pages/README.md": b"Notes", "pages/old.html": b"<p>", "pages/.a.md.swp": b"\0"}
    write_content(tmp_path, content(others))
    assert read_folder(tmp_path).keys() == content({}).keys()
    assert [each.file for each in files_left_out(tmp_path)] == [str(tmp_path / "pages/old.html")]


def test_a_stored_revision_opens_without_what_is_unfit():
    site = {"name": " ", "logo": "gone.png", **link("javascript:alert(1)")}
    identity = Identity(Content.load(content({"site.json": site, "pages/terms.md": b"\0\1\0"})))
    assert (identity.name, identity.logo("en"), identity.links) == (None, None, [])
    assert identity.page("terms", "en") is None


@pytest.mark.parametrize(
    ("icon", "logo", "corner"),
    [
        (picture(64, 64, kind="JPEG"), None, RED),
        (None, picture(64, 64), RED),
        (SVG, picture(300, 60), (0x5B, 0x35, 0xE0)),
    ],
    ids=["icon", "square logo", "letter"],
)
def test_an_icon_is_the_first_of_the_icon_a_square_logo_and_a_letter(icon, logo, corner):
    drawn = Image.open(io.BytesIO(pictures.draw_icon(64, COLORS, "Я", icon, logo, masked=False)))
    assert drawn.getpixel((1, 1)) == pytest.approx(corner, abs=3)


def test_a_picture_with_too_many_pixels_is_never_unpacked():
    file = io.BytesIO()
    Image.new("1", (4_001, 4_000)).save(file, "PNG")
    assert pictures.raster(file.getvalue()) is None


def test_a_previews_words_stay_on_the_card_and_have_no_empty_boxes():
    def drawn(title):
        return pictures.draw_preview(COLORS, "#ffffff", "W" * 200, None, title, "word " * 4_000)

    long = Image.open(io.BytesIO(drawn("Щ" * 200)))
    between_words_and_tiles = long.crop((670, 60, 700, 560))
    assert len(between_words_and_tiles.getcolors()) == 1
    assert pictures._drawable("Ёж 🧩 é") == "Ёж  é"
