"""A tower of the usual size, with every kind of tile."""

from playwright.sync_api import expect

ROWS = ("DOGSTAREN", "CaT_LINEO", "TQSHEMUDA", *["RENATOSIL"] * 10)
BODY = "\n".join(("1", "9x13", *ROWS, "0,4,4"))


def states(page):
    yield "at the start"
    for column in range(4):
        page.locator(f"#cell-0-{column}").tap()
    yield "tracing"
    page.locator(".preview .primary").tap()
    words, done = page.locator(".scoreboard button").all()
    expect(words.locator("b")).to_have_text("1")
    words.tap()
    yield "with the words played"
    page.keyboard.press("Escape")
    done.tap()
    yield "finishing"
    page.locator("dialog[open] .primary").tap()
