"""Slidefive in a browser, and with it the sliding columns that Typeshift shares."""

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results

BODY = "1\nDSTAHBE\nAOLWIRP\nELIONAZ\nADIECFG\nYKNTDRE\nDINGY\n"
CENTRE = ".tile[aria-selected=true]"


@pytest.fixture
def start(start_site, open_page):
    site = start_site()
    puzzle = site.admin.add_puzzle("slidefive", BODY, "today")

    def start_(**device):
        page = open_page(site, **device)
        begin(page, site, puzzle.id)
        return page

    return start_


def column(page, index):
    return page.locator(".column").nth(index)


def row_of(page, index):
    tiles = column(page, index).get_by_role("option")
    return tiles.evaluate_all("tiles => tiles.findIndex((tile) => tile.ariaSelected === 'true')")


def middle(locator):
    """Once it has stopped sliding."""
    locator.element_handle().wait_for_element_state("stable")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, tile, to_y):
    x, y = middle(tile)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, to_y, steps=3)
    page.mouse.up()


def tiles_of(page, word):
    return [column(page, index).get_by_text(letter) for index, letter in enumerate(word)]


def expect_centre(page, word):
    expect(page.locator(CENTRE)).to_have_text(list(word))


def expect_focus(page, number):
    expect(page.get_by_role("combobox", name=f"Column {number} of 5")).to_be_focused()


def leaderboard_link(page):
    return results(page).locator("a[href*=leaderboard]").first


def test_dragging_plays_to_the_end_and_reaches_the_leaderboard(start):
    page = start()
    _, centre = middle(page.locator(".columns"))
    for word in ("sonar", "dingy"):
        for tile in tiles_of(page, word):
            drag(page, tile, centre + 6)
        expect_centre(page, word)
        page.get_by_role("button", name="Guess").click()
    expect(page.locator(".guesses .word")).to_have_text(["dingy", "sonar"])
    expect(page.locator(".guesses .count")).to_have_text(["5", "1"])
    # A mark for each letter would seem to say which ones are right.
    expect(page.locator(".guesses li").last.locator("*")).to_have_text(["sonar", "1", " in place"])
    expect(page.locator(".award")).to_have_text("100Purple medal")
    leaderboard_link(page).click()
    expect(page.locator(".standings .mine .rank")).to_have_text("1")


def test_the_keyboard_alone_plays_to_the_end_without_a_click(start):
    page = start()
    page.keyboard.type("slick\n")
    expect(page.locator("#announcer")).to_have_text("slick: 0 letters in place.")
    expect(page.get_by_role("option", name="ruled out")).to_have_text(list("slick"))
    assert_accessible(page)

    page.keyboard.type("slick\n")
    expect(page.locator("#toast")).to_have_text("You have already guessed that word.")
    page.keyboard.type("dwzfk\n")
    expect(page.locator("#toast")).to_have_text("Not in the word list.")
    expect(page.locator(".columns")).to_have_attribute("data-effect", "shake")

    page.keyboard.type("DINGY\n")
    expect(results(page)).to_be_visible()
    expect(page.get_by_role("heading", name="2 guesses")).to_be_visible()
    assert_accessible(page)
    page.keyboard.type("slick")
    expect_centre(page, "dingy")
    leaderboard_link(page).press("Enter")
    expect(page.locator(".standings .mine .rank")).to_have_text("1")


def test_typing_moves_focus_and_reads_composed_text(start):
    page = start()
    page.keyboard.type("sxo")
    expect_focus(page, 3)
    page.keyboard.press("Backspace")
    expect_focus(page, 1)
    page.keyboard.press("ArrowLeft")
    expect_focus(page, 5)
    page.keyboard.type("t")
    expect_focus(page, 1)

    input_method = page.context.new_cdp_session(page)
    composing = {"text": "bra", "selectionStart": 3, "selectionEnd": 3}
    input_method.send("Input.imeSetComposition", composing)
    expect_focus(page, 1)
    input_method.send("Input.insertText", {"text": "Ｂra\u0301cé"})
    expect_centre(page, "brace")
    expect_focus(page, 1)

    page.get_by_role("button", name="Guess").click()
    page.keyboard.type("sonar")
    expect_centre(page, "sonar")


def test_arrows_wheel_and_long_drags_stop_in_range_and_survive_a_reload(start):
    page = start()
    for key in ["ArrowUp"] * 5 + ["ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    page.mouse.move(*middle(column(page, 2)))
    page.mouse.wheel(0, -900)
    expect(column(page, 2).locator(".tile").nth(2)).to_have_attribute("aria-selected", "true")
    drag(page, column(page, 3).locator(CENTRE), 1)
    column(page, 4).locator(".tile").nth(5).click()
    assert [row_of(page, index) for index in range(5)] == [0, 4, 2, 6, 5]

    page.reload()
    expect(page.locator(CENTRE)).to_have_count(5)
    assert [row_of(page, index) for index in range(5)] == [0, 4, 2, 6, 5]


def test_a_trackpad_flick_is_one_step_however_long_it_coasts(start):
    page = start()
    column(page, 0).evaluate(
        """(column, deltas) => deltas.forEach((deltaY, frame) => {
            const event = new WheelEvent("wheel", { deltaY });
            Object.defineProperty(event, "timeStamp", { value: frame * 16 });
            column.dispatchEvent(event);
        })""",
        [4, 12, 30, 28, 25, 22, 18, 15, 12, 9, 7, 5, 3, 2, 1],
    )
    assert row_of(page, 0) == 4


@pytest.mark.parametrize("landscape", [False, True])
def test_a_phone_plays_by_touch_with_no_scrolling_and_no_keyboard(start, landscape):
    page = start(phone=True, landscape=landscape, dark=landscape)
    x, y = middle(column(page, 0))
    _, above = middle(column(page, 0).locator(".tile").nth(1))
    touch = page.context.new_cdp_session(page)
    for kind, at in (("Start", above), ("Move", y - 20), ("Move", y), ("End", None)):
        points = [{"x": x, "y": at}] if at else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(column(page, 0).locator(".tile").nth(1)).to_have_attribute("aria-selected", "true")
    column(page, 0).locator(".tile").nth(3).tap()

    for tile in tiles_of(page, "sonar"):
        tile.tap()
    page.get_by_role("button", name="Guess").tap()
    expect(page.locator(".guesses .word")).to_have_text(["sonar"])
    expect(page.locator("input:focus")).to_have_count(0)
    expect(page.get_by_role("button", name="Guess")).to_be_in_viewport(ratio=1)
    assert_fits(page)
    assert_accessible(page)
