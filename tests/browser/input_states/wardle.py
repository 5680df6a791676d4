from playwright.sync_api import expect

from support.browser import take_hint

BODY = "1\nABBEY\n1\n7\n"


def states(page):
    yield "at the start"
    page.keyboard.type("bobby\n")
    expect(page.locator(".computer [data-mark=absent]").first).to_be_visible()
    expect(page.locator(".race")).to_have_attribute("data-phase", "ready")
    page.keyboard.type("abb")
    yield "typing"
    page.locator(".strip button").tap()
    take_hint(page)
    expect(page.locator(".suggestions")).to_be_visible()
    yield "with the assistant"
    page.keyboard.press("Escape")
    page.locator("[data-key=e]").tap()
    page.keyboard.type("y\n")
