"""Flipart in a browser."""

from playwright.sync_api import expect

from puzzlery._rules.looks.parts import parts_of
from support.browser import assert_accessible, assert_fits, begin, results

BODY = "1\nAabB\nacdb\ncCDd\nA1 B2 D1\n"
INVISIBLE = '---\n{"variant": {"slug": "invisible"}}\n---\n' + BODY
MOVES = "**/moves"


def tap(page, row, column):
    box = page.locator("[data-part=board]").bounding_box()
    side = box["width"] / 4
    page.touchscreen.tap(box["x"] + (column + 0.5) * side, box["y"] + (row + 0.5) * side)


def test_pieces_turn_with_no_network_and_every_turn_counts_once(start_site, open_page):
    site = start_site()
    page = open_page(site, phone=True, reduced_motion="reduce")
    begin(page, site, site.admin.add_puzzle("flipart", BODY, "today").id)
    turns, pivots = page.locator(".turns b"), page.locator(".pivot")
    drawn = page.locator("#game [data-part]").evaluate_all("all => all.map((e) => e.dataset.part)")
    assert set(drawn) == parts_of("flipart").keys()
    expect(pivots.first).to_have_accessible_name(
        "Piece pinned at row 1, column 1. It sticks out. From its pin: 1 up; 1 right."
    )
    assert_fits(page)
    assert_accessible(page)

    page.route(MOVES, lambda route: route.abort())
    tap(page, 0, 1)
    expect(pivots.first).to_have_accessible_name(
        "Piece pinned at row 1, column 1. It fits. From its pin: 1 right; 1 down."
    )
    expect(page.locator("#connection")).to_be_visible()
    # D starts on C's pivot, where a tap still means C. Four of them bring C back to its place.
    for _ in range(4):
        tap(page, 2, 1)
    expect(turns).to_have_text("5")

    # A second page has no blocked route, and finds the turns that the first could not send.
    address, context = page.url, page.context
    page.close()
    page = context.new_page()
    begin(page, site, address.rpartition("/")[2])
    expect(page.locator(".turns b")).to_have_text("5")

    # The first arrow only enters the board.
    for key in ("ArrowRight", "ArrowRight", "Space", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".pivot").last).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator(".plaque")).to_contain_text("8 turns, par 4")
    expect(results(page)).to_be_visible()
    page.reload()
    expect(page.locator(".plaque")).to_contain_text("8 turns, par 4")

    page = open_page(site, phone=True, reduced_motion="reduce")
    page.clock.install()
    begin(page, site, site.admin.add_puzzle("flipart", INVISIBLE, "today").id)
    piece = page.locator("[data-part=piece]").first
    expect(piece).to_have_css("opacity", "0")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    tap(page, 0, 0)
    expect(piece).to_have_css("opacity", "1")
    page.clock.run_for(1_500)
    expect(piece).to_have_css("opacity", "0")
