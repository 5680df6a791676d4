"""Really Bad Chess in a browser."""

from playwright.sync_api import expect

from support.browser import assert_accessible, begin, results, take_hint

# The knight's move to h4 allows mate on b1. The pawn mates by taking the rook.
BODY = "1r4k1/P4ppp/8/5N2/8/8/5PPP/6K1 w - - 0 1"


def test_a_game_is_won_by_touch_drag_and_keys_after_two_losses_are_undone(start_site, open_page):
    site = start_site()
    page = open_page(site, phone=True)
    begin(page, site, site.admin.add_puzzle("really-bad-chess", BODY, "today").id)
    status = page.locator(".status")

    def square(name):
        return page.locator(f"[data-square={name}]")

    square("f5").tap()
    square("h4").tap()
    expect(square("h4")).to_have_accessible_name("h4, can move here, tap again to move")
    expect(page.locator(".counter")).to_have_text("0 moves")
    square("h4").tap()
    expect(status).to_have_text("You are checkmated. Take it back?")
    expect(square("g1")).to_have_accessible_name("g1, white king, in check")
    page.get_by_role("button", name="Undo").tap()
    expect(square("f5")).to_have_accessible_name("f5, white knight")

    square("f5").drag_to(square("h4"))
    expect(page.locator(".counter")).to_have_text("2 moves")
    page.keyboard.press("u")
    expect(status).to_have_text("Your move.")
    page.keyboard.press("?")
    take_hint(page)
    expect(status).to_have_text("Try a7 to b8 (queen)")
    assert_accessible(page)

    page.keyboard.type("a7")
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="rook").click()
    expect(square("b8")).to_have_accessible_name("b8, white rook")
    expect(results(page)).to_contain_text("2,750")
    expect(page.locator("[data-part=piece]")).to_have_count(10)
