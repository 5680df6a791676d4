"""What the play page does for any game."""

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, begin, results, sign_in
from support.puzzles import slidefive

MOVES = "**/moves"


@pytest.fixture
def site(start_site):
    return start_site(files={"augmentations/slidefive.json": {}})


def words_played(site):
    return [word for (word,) in site.sql("select move ->> 'word' from moves order by index")]


def test_help_comes_before_the_clock_and_only_the_first_time(site, open_page):
    page = open_page(site, phone=True)
    page.goto(f"/play/{slidefive(site)}")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(page)
    assert site.sql("select from plays") == site.sql("select from tokens") == []
    page.get_by_role("button", name="Let’s play").tap()
    expect(page.locator("#game > *").first).to_be_attached()
    page.goto(f"/play/{slidefive(site)}")
    expect(page.locator("#game > *").first).to_be_attached()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_role("button", name="How to play").tap()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_move_made_offline_is_sent_when_the_connection_returns(site, page):
    begin(page, site, slidefive(site))
    page.context.set_offline(True)
    page.keyboard.type("crane\n")
    expect(page.locator("#connection")).to_contain_text("Your moves are safe")
    page.context.set_offline(False)
    expect(results(page)).to_be_visible()
    expect(page.locator("#connection")).to_be_hidden()


@pytest.mark.parametrize("reaches_the_site", [False, True])
def test_a_move_that_lost_its_request_or_its_reply_is_made_once_after_a_reload(
    site, page, reaches_the_site
):
    def drop(route):
        if reaches_the_site:
            route.fetch()
        route.abort()

    begin(page, site, slidefive(site))
    page.route(MOVES, drop, times=1)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)  # So that no retry comes first.
    page.keyboard.type("sloth\n")
    expect(page.locator("#connection")).to_be_visible()
    assert words_played(site) == ["sloth"] * reaches_the_site
    page.reload()
    page.clock.resume()
    expect(page.locator("#game")).to_contain_text("sloth", ignore_case=True)
    page.keyboard.type("crane\n")
    expect(results(page)).to_be_visible()
    assert words_played(site) == ["sloth", "crane"]


def test_a_play_goes_on_from_another_device_and_the_first_catches_up(site, open_page):
    ada, puzzle = site.player(), slidefive(site)
    desk, phone = open_page(site), open_page(site)
    for page in (desk, phone):
        sign_in(page, site, ada)
        begin(page, site, puzzle)
    phone.keyboard.type("sloth\n")
    expect(phone.locator("#game")).to_contain_text("sloth", ignore_case=True)
    desk.keyboard.type("crate\n")
    expect(desk.locator("#toast")).to_contain_text("another window")
    expect(desk.locator("#game")).to_contain_text("sloth", ignore_case=True)
    desk.keyboard.type("crane\n")
    expect(results(desk)).to_be_visible()
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(results(phone)).to_be_visible()


def test_practice_is_chosen_on_its_page_and_says_that_it_is_practice(site, page):
    page.goto(f"{site.url}/practice")
    page.get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Let’s play").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Practice")
    expect(page.locator("#game > *").first).to_be_attached()
    [(body,)] = site.sql("select body from puzzles where date is null")
    page.keyboard.type(f"{body.split()[-1].lower()}\n")
    results(page).get_by_role("link", name="New practice game").click()
    expect(page).to_have_url(f"{site.url}/practice#slidefive")


def test_a_tutorial_catches_up_with_the_moves_of_another_device(start_site, open_page):
    site = start_site()
    ada, page, puzzle = site.player(), open_page(site), slidefive(site)
    sign_in(page, site, ada)
    begin(page, site, puzzle)
    ada.move(ada.play(puzzle).id, 0, {"word": "sloth"})
    page.keyboard.type("crate\n")
    expect(page.get_by_role("complementary", name="Tutorial")).to_contain_text("2/3")


def test_a_tutorial_follows_the_play_until_it_is_put_away(start_site, open_page):
    site = start_site()
    page, puzzle = open_page(site, phone=True), slidefive(site)
    begin(page, site, puzzle)
    step = page.get_by_role("complementary", name="Tutorial")
    expect(step).to_contain_text("1/3 Spell a word")
    page.keyboard.type("sloth\n")
    expect(step).to_contain_text("2/3 Use the counts (1/3)")
    page.reload()
    expect(step).to_contain_text("2/3 Use the counts (1/3)")
    with page.expect_response("**/checklists/**"):
        page.get_by_role("button", name="Put the tutorial away").click()
    begin(page, site, puzzle)
    expect(step).to_be_hidden()
