"""Pausing on the play page, and moves that do not get through."""

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results, sign_in
from support.puzzles import slidefive, solve
from support.served import wait_until

MOVES = "**/moves"
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def site(start_site):
    return start_site(files={"augmentations/slidefive.json": {}})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def words_played(site):
    return [word for (word,) in site.sql("select move ->> 'word' from moves order by index")]


def test_the_clock_stops_when_asked_when_hidden_and_for_help(site, open_page):
    page, puzzle = open_page(site, phone=True), slidefive(site)
    board, stopped_at = page.locator("#game"), page.locator("#pause-time")
    begin(page, site, puzzle)
    site.clock.advance(seconds=10)
    with page.expect_response("**/pause"):
        button(page, "How to play").tap()
    expect(board).to_be_hidden()
    site.clock.advance(seconds=500)
    button(page, "Let’s play").tap()
    expect(board).to_be_visible()

    site.clock.advance(seconds=5)
    button(page, "Pause").tap()
    expect(stopped_at).to_have_text("0:15")
    expect(board).to_be_hidden()
    assert_fits(page)
    assert_accessible(page)
    site.clock.advance(seconds=100)
    page.reload()
    expect(stopped_at).to_have_text("0:15")
    site.clock.advance(seconds=100)
    button(page, "Resume").tap()
    expect(button(page, "Pause")).to_be_enabled()

    # A move is on its way, so the pause must follow it or the move would start the clock again.
    held = []
    page.route(MOVES, lambda route: held.append(route), times=1)
    with page.expect_request(MOVES):
        page.keyboard.type("sloth\n")
    button(page, "Pause").tap()
    expect(page.locator("#pause-note")).to_contain_text("still running")
    site.clock.advance(seconds=2)
    held[0].continue_()
    expect(stopped_at).to_have_text("0:17")
    assert words_played(site) == ["sloth"]
    site.clock.advance(seconds=30)
    page.keyboard.press("Enter")
    expect(board).to_be_visible()

    page.evaluate(SET_HIDDEN, True)
    expect(stopped_at).to_have_text("0:17")
    site.clock.advance(seconds=40)
    with page.expect_response("**/pause"):
        page.evaluate(SET_HIDDEN, False)
    expect(board).to_be_hidden()
    button(page, "Resume").tap()
    expect(board).to_be_visible()
    page.keyboard.type("crane\n")
    expect(results(page)).to_be_visible()
    [(deeds,)] = site.sql("select deeds from completions")
    assert [round(deeds[name]) for name in ("time", "pauses", "pausedTime")] == [17, 3, 270]


def test_a_pause_works_offline_on_leaving_and_across_devices(site, open_page):
    ada, puzzle, page = site.player(), slidefive(site), open_page(site)
    sign_in(page, site, ada)
    begin(page, site, puzzle)
    page.context.set_offline(True)
    button(page, "Pause").click()
    expect(page.locator("#pause-note")).to_contain_text("still running")
    button(page, "Resume").click()
    expect(page.locator("#game")).to_be_visible()
    page.context.set_offline(False)

    page.goto("/practice")
    wait_until(lambda: site.sql("select pauses from plays") == [(1,)])
    begin(page, site, puzzle)
    button(page, "Pause").click()
    expect(page.locator("#pause-time")).to_have_text("0:00")
    solve(ada, puzzle)
    button(page, "Resume").click()
    expect(results(page)).to_be_visible()
    expect(page.locator("#game")).to_be_visible()


def test_a_move_that_fails_is_kept_until_it_is_sent_again_or_taken_back(site, open_page):
    ada, puzzle, page = site.player(), slidefive(site), open_page(site, phone=True)
    trouble = page.get_by_role("alertdialog")
    sign_in(page, site, ada)
    begin(page, site, puzzle)

    page.route(MOVES, lambda route: route.fulfill(status=500, body="Oops"), times=3)
    page.keyboard.type("crate\n")
    expect(trouble).to_contain_text("The site hit a snag")
    assert_accessible(page)
    button(page, "Take the move back").tap()
    expect(page.locator("#toast")).to_contain_text("You took the move back")
    page.keyboard.type("sloth\n")
    button(page, "Try again").tap()
    button(page, "Try again").tap()
    expect(page.locator(".guesses")).to_contain_text("sloth", ignore_case=True)

    page.context.clear_cookies()
    page.keyboard.type("crate\n")
    expect(trouble).to_contain_text("You have been signed out")
    trouble.get_by_role("link", name="Sign in").tap()
    expect(page).to_have_url(f"{site.url}/account?back=/play/{puzzle}")
    sign_in(page, site, ada)
    begin(page, site, puzzle)
    assert words_played(site) == ["sloth", "crate"]

    site.admin.void_puzzle(puzzle)
    page.keyboard.type("crane\n")
    expect(trouble).to_contain_text("Your streak is safe")
    expect(trouble.get_by_role("link")).to_have_attribute("href", "/")
