"""A real Chromium, from the PATH."""

import re
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1280, "height": 800}
SMALL_PHONE = {"width": 360, "height": 560}
PHONE_ON_ITS_SIDE = {"width": 568, "height": 320}
# Chromium logs every refusal, such as a guess that is not a word.
REFUSAL = "Failed to load resource"

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    # The first opens a page in a fifth of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright runs, its thread cannot call asyncio.run."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """Each call is another device. A script's error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def note(message):
        is_lost_file = "/static/" in message.location["url"] and "404" in message.text
        if message.type == "error" and (is_lost_file or REFUSAL not in message.text):
            errors.append(f"{message.text} {message.location['url']}")

    def open_(site=None, *, phone=False, landscape=False, dark=False, **options):
        viewport = PHONE_ON_ITS_SIDE if landscape else SMALL_PHONE if phone else DESKTOP
        contexts.append(
            browser.new_context(
                base_url=site and site.url,
                has_touch=phone or landscape,
                is_mobile=phone or landscape,
                color_scheme="dark" if dark else "light",
                **{"viewport": viewport, **options},
            )
        )
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


def begin(page, site, puzzle_id):
    page.goto(f"{site.url}/play/{puzzle_id}")
    if page.locator("#warm-up").count():
        page.locator("#warm-up .button:not(.primary)").click()
    expect(page.locator("#help[open], #pause-cover[open], #game > *").first).to_be_attached()
    if page.locator("#help[open], #pause-cover[open]").count():
        page.keyboard.press("Enter")
    expect(page.locator("#game > *").first).to_be_attached()


def sign_in(page, site, player):
    """As a player that the API made."""
    # The browser may already hold a guest's cookie, which the site would read first.
    page.context.clear_cookies(name=re.compile(r"^puzzlery(?!-language$|-theme$)"))
    page.context.add_cookies([{"name": "puzzlery", "value": player.token, "url": site.url}])


def take_hint(page):
    """Agrees to the cost of a ranked play's first hint."""
    page.locator("#hint-cost .primary").click()


def results(page):
    return page.locator("#results")


def assert_accessible(page):
    page.evaluate(
        """Promise.allSettled(document.getAnimations()
            .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
            .map((each) => each.finished))"""
    )
    # Preloading copies style sheets into the page, which the CSP would report as our breach.
    found = (
        Axe()
        .run(page, options={"preload": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []


def assert_fits(page, *, down=True):
    sizes = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert sizes[0] <= page.viewport_size["width"]
    assert not down or sizes[1] <= page.viewport_size["height"]


def question(page):
    """The dialog that previews an action of the studio."""
    return page.locator("dialog.confirming")


def agree(page):
    question(page).locator("button.primary").click()


def decline(page):
    question(page).locator("button:not(.primary)").click()
    expect(question(page)).to_have_count(0)
