"""The widest built-in board."""

from playwright.sync_api import expect

from support.browser import take_hint

BODY = "1\nPLACEHOLDER TEXT\n"


def states(page):
    yield "at the start"
    page.keyboard.type("palette\ncortex\nalder\n")
    expect(page.locator(".list .extra")).to_have_count(1)
    page.locator(".controls .hint").tap()
    take_hint(page)
    expect(page.locator(".list .hinted")).to_have_count(1)
    page.keyboard.type("poolq")
    expect(page.locator(".draft s")).to_have_text("q")
    yield "with words, a hint and a letter that does not fit"
    page.locator(".finish-play").tap()
    yield "asked whether to finish"
    page.locator(".finishing .primary").tap()
