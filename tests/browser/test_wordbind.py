from playwright.sync_api import expect

from support.browser import assert_accessible, begin, results, take_hint

# Its list is CRAB, EACH, RAZE, BEECH, CRAZE and REACH, worth 123.
BODY = "1\nCRAZY BEACH\n"


def test_a_player_climbs_every_rank_by_touch_and_keyboard(start_site, open_page):
    site = start_site()
    page = open_page(site, phone=True)
    puzzle = site.admin.add_puzzle("wordbind", BODY, "today").id
    begin(page, site, puzzle)
    tiles, draft, rank = (page.locator(each) for each in (".board .tile", ".draft b", ".rank-name"))
    expect(page.locator(".list .dot")).to_have_count(6)
    expect(page.locator(".next")).to_have_text("31 points to Sparky")

    # The tapped tile is the one used: the second A, and not the first.
    for tile in (1, 7):
        tiles.nth(tile).tap()
    expect(tiles.nth(7)).to_have_attribute("data-state", "used")
    expect(tiles.nth(2)).to_have_attribute("data-state", "passed")
    # The Z lies behind it, so the thread moves back to the first A.
    for tile in (3, 6, 6):
        tiles.nth(tile).tap()
    expect(tiles.nth(2)).to_have_attribute("data-state", "used")
    expect(tiles.nth(6)).to_have_attribute("data-state", "doubled")
    tiles.nth(6).tap()
    begin(page, site, puzzle)
    expect(draft).to_have_text("razee")
    page.locator(".erase").tap()
    page.locator(".enter").tap()
    expect(page.locator(".list .found")).to_have_text(["raze"])

    page.locator(".controls .hint").tap()
    take_hint(page)
    expect(page.locator(".list .hinted")).to_contain_text("cr··")
    page.keyboard.type("crab\n")
    expect(rank).to_have_text("Sparky")
    expect(page.locator(".list .hinted")).to_have_count(0)
    page.keyboard.type("beechy\nbrace\nbeach\ncraze\nreach\n")
    expect(rank).to_have_text("Energetic")
    expect(page.locator(".list .found")).to_have_text(["crab", "raze", "craze", "reach"])
    page.keyboard.type("each\n")
    expect(page.locator(".next")).to_have_text("1 word to Spellbound")
    assert_accessible(page)

    page.keyboard.type("beech\n")
    expect(page.locator(".finishing h2")).to_be_visible()
    expect(rank).to_have_text("Spellbound")
    page.locator(".finishing .primary").tap()
    expect(results(page).locator(".headline strong")).to_have_text("613")
    expect(page.locator("#review")).to_have_text("Not one word got away")
