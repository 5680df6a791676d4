"""Looks and help on the play page, and playing a game that a look has turned round."""

import json

import pytest
from playwright.sync_api import expect

from puzzlery._rules.looks.parts import parts_of
from support.browser import assert_accessible, assert_fits, begin, results
from support.looks import PNG, SVG, built_in_with
from support.puzzles import SLIDEFIVE

TURNS = {
    "upside-down": "rotate: 180deg",
    "mirrored": "scale: -1 1",
    "on-its-side": "rotate: 90deg; scale: 0.6",
}
TYPESHIFT = "1\n5x4\n4\n0\n2, 2, 2, 2, 1\nPRRGY\nVUECE\nLEIT*\nQOFU*\nVERGE\nPRICE\nLOFTY\nQUEUE\n"
BODIES = {
    "wardle": "1\nABBEY\n1\n7\n",
    "slidefive": SLIDEFIVE,
    "typeshift": TYPESHIFT,
    "spelltower": "1\n4x3\nDOGS\nCaT_\nTQSH\n0,0,4\n",
    "balda": "1\nen\n5x5\n4\n7\nQQQQQ\n.ATQQ\nHOUSE\nQQQQ.\nQQQQQ\n",
}
ASSETS = {
    "assets/sky.png": PNG,
    "assets/star.svg": SVG,
    "assets/hidden.css": b"""
        [data-part="letter"] { opacity: 0 }
        [data-part="tile"][data-letter="c"] { background: url(sky.png) }""",
    **{
        f"assets/{name}.css": f'[data-part="board"] {{ {turn} }}'.encode()
        for name, turn in TURNS.items()
    },
}


@pytest.fixture
def site(start_site):
    return start_site(files=built_in_with(ASSETS))


def add(site, game, **front_matter):
    file = f"---\n{json.dumps(front_matter)}\n---\n{BODIES[game]}"
    return site.admin.add_puzzle(game, file, "today").id


def style(locator, name):
    return locator.evaluate("(each, name) => getComputedStyle(each)[name]", name)


def middle(locator):
    locator.element_handle().wait_for_element_state("stable")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *through):
    points = [middle(each) for each in through]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=4)
    page.mouse.up()


def test_colours_follow_the_theme_and_a_puzzles_own_help_opens_once(site, open_page):
    look = {
        "colors": {"hue": "#ff9900"},
        "light": {"paper": "#eeffee"},
        "dark": {"paper": "#002200"},
        "font": "mono",
        "background": "star.svg",
    }
    help_text = {"en": "Think **backwards**. <b>x</b>", "ru": "Думайте наоборот."}
    plain, odd = add(site, "wardle"), add(site, "wardle", look=look, help=help_text)
    page = open_page(site, phone=True)
    begin(page, site, plain)
    page.goto(f"/play/{odd}")
    expect(page.locator("#help[open] .words")).to_contain_text("Think backwards. <b>x</b>")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("[data-part=board]")).to_be_visible()
    assert_fits(page)
    assert style(page.locator(".bar"), "backgroundColor") == "rgb(255, 153, 0)"
    assert "monospace" in style(page.locator("body"), "fontFamily")
    light, dark = "rgb(238, 255, 238)", "rgb(0, 34, 0)"
    for device, theme, paper in [
        ("light", "auto", light),
        ("dark", "auto", dark),
        ("light", "dark", dark),
        ("dark", "candy", light),
    ]:
        page.emulate_media(color_scheme=device)
        page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", theme)
        assert style(page.locator("body"), "backgroundColor") == paper
    russian = open_page(site, locale="ru")
    russian.goto(f"/play/{odd}")
    expect(russian.locator("#help")).to_contain_text("Думайте наоборот.")


def test_a_script_in_a_picture_does_not_run(site, browser):
    puzzle = add(site, "wardle", look={"background": "star.svg"})
    with browser.new_page() as page:
        assert page.goto(f"{site.url}/api/v1/puzzles/{puzzle}/assets/star.svg").ok
        assert page.title() == ""


def test_every_game_has_the_parts_that_it_declares_and_its_letters_can_be_hidden(site, page):
    for game in BODIES:
        begin(page, site, add(site, game, look={"stylesheet": "hidden.css"}))
        if game == "wardle":
            page.keyboard.type("c")
        expect(page.locator("[data-letter=a], [data-letter=c]").first).to_be_attached()
        drawn = page.locator("#game [data-part]").evaluate_all(
            "(all) => all.map((e) => e.dataset.part)"
        )
        assert set(drawn) == parts_of(game).keys()
        assert style(page.locator("[data-part=letter]").first, "opacity") == "0"
        if game != "balda":
            assert "/assets/sky.png" in style(
                page.locator("[data-letter=c]").first, "backgroundImage"
            )


@pytest.mark.parametrize("turn", TURNS)
def test_tracing_dragging_and_tapping_follow_a_turned_board(site, page, turn):
    def start(game):
        begin(page, site, add(site, game, look={"stylesheet": f"{turn}.css"}))
        board = page.locator("[data-part=board]")
        assert (style(board, "rotate"), style(board, "scale")) != ("none", "none")

    start("spelltower")
    drag(page, *(page.locator(f"#cell-0-{column}") for column in range(4)))
    expect(page.locator("[data-letter=d]")).to_have_count(0)

    start("slidefive")
    for index, letter in enumerate("crane"):
        column = page.locator("[data-part=column]").nth(index)
        wanted, centre = (
            column.locator(f"[data-letter={letter}]"),
            column.locator("[aria-selected=true]"),
        )
        if index % 2:
            wanted.click()
        else:
            drag(page, wanted, centre)
        expect(centre).to_have_text(letter, ignore_case=True)
    page.keyboard.press("Enter")
    expect(results(page)).to_be_visible()

    start("balda")
    cells = page.locator("[data-part=tile]")
    cells.nth(5).click()
    page.keyboard.type("c")
    drag(page, cells.nth(5), cells.nth(6), cells.nth(7))
    expect(page.locator("[data-part=tile][aria-selected=true] [data-part=letter]")).to_have_text(
        list("cat"), ignore_case=True
    )
