from playwright.sync_api import expect

from support.browser import take_hint
from support.crossword_page import RUSSIAN, cell, tool

BODY = RUSSIAN
# A grid whose cells would be too small to tap is panned.
MAY_SCROLL = ".scroller"


def states(page):
    page.keyboard.type("ко")
    tool(page, "hint").tap()
    if page.locator("#hint-cost").count():
        take_hint(page)
    expect(page.locator(".clue-bar .hint")).to_be_visible()
    yield "with a hint"
    tool(page, "list").tap()
    tool(page, "rebus").tap()
    page.locator("[data-key=Switch]").tap()
    yield "a rebus, the signs and the lists"
    page.keyboard.press("Escape")
    tool(page, "list").tap()
    tool(page, "more").tap()
    yield "the settings"
    page.keyboard.press("Escape")
    tool(page, "check").tap()
    yield "checking"
    page.locator(".choices button").last.tap()
    page.locator(".choices button").tap()
    expect(cell(page, 0, 2)).to_have_attribute("data-letter", "т")
