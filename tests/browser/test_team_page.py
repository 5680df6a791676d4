from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results, sign_in
from support.crossword_page import cell
from support.crosswords import PETS, across


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_crossword_is_solved_in_two_browsers(start_site, open_page):
    site = start_site(files={"augmentations/crossword.json": {"refereed": True}})
    puzzle = site.admin.add_puzzle("crossword", PETS, "today").id
    ada = open_page(site, reduced_motion="reduce")
    friend = open_page(site, phone=True, reduced_motion="reduce")
    sign_in(ada, site, site.player("Ada <b>"))
    begin(ada, site, puzzle)
    expect(cell(ada, 0, 0)).to_be_focused()
    ada.keyboard.type("cot")
    button(ada, "Pause").click()
    expect(ada.locator("#pause-time")).to_contain_text(":")
    ada.get_by_role("link", name="Solve with friends").click()
    expect(ada.locator("main")).to_contain_text("will no longer count for boards or your streak")
    button(ada, "Get a link to send").click()
    expect(ada.locator("#invitation")).to_be_visible()

    friend.goto(ada.locator("#invitation-link").input_value())
    expect(friend.locator("h1")).to_have_text("Ada <b> invites you to solve together")
    expect(friend.get_by_role("link", name="Solve it alone first")).to_be_visible()
    assert_accessible(friend)
    button(friend, "Join in").tap()
    button(friend, "Let’s play").tap()
    expect(friend.locator("#members li")).to_have_text(["Ada <b>", "You"])
    expect(ada.locator("#invitation")).to_be_hidden()
    expect(cell(friend, 0, 1)).to_have_attribute("data-letter", "o")

    cell(ada, 2, 0).click()
    expect(cell(friend, 2, 0).locator(".teammate")).to_have_text("A")
    assert_fits(friend)
    assert_accessible(friend)

    # Ada's move is stored but its reply is lost, and her friend overwrites it before the retry.
    held = []
    ada.route("**/moves", lambda route: (route.fetch(), held.append(route)), times=1)
    ada.keyboard.type("bez")
    expect(cell(friend, 2, 0)).to_have_attribute("data-letter", "b")
    cell(friend, 2, 0).tap()
    friend.locator("[data-key=x]").tap()
    expect(cell(ada, 2, 1).locator(".teammate")).to_be_visible()
    held[0].abort()
    expect(cell(ada, 2, 0)).to_have_attribute("data-letter", "x")
    expect(cell(friend, 2, 2)).to_have_attribute("data-letter", "z")

    ada.goto("/")
    ada.locator(".history a").click()
    for row, column, letter in (*across(1, "ago"), *across(2, "bee")):
        cell(ada, row, column).click()
        ada.keyboard.type(letter)
    cell(friend, 0, 1).tap()
    friend.locator("[data-key=a]").tap()
    for page in (ada, friend):
        expect(results(page)).to_contain_text("Solved together!")
        expect(results(page)).to_contain_text("Ada <b>")
    assert site.sql("select kind from completions") == [("practice",)]
