from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import finish


def test_an_analyst_finds_the_hard_day_and_asks_for_cut_offs(start_site, open_page):
    site = start_site({})
    easy, hard = site.puzzle(date="2025-03-11"), site.puzzle()
    ada, page = site.player(), open_page(site, phone=True)
    site.admin.set_roles(ada.id, ["analyst"])
    sign_in(page, site, ada)
    page.goto("/analytics/difficulty")
    expect(page.get_by_role("alert")).to_contain_text("A fit needs 20 solved plays")

    for seconds in range(20, 32):
        player = site.player()
        finish(player, easy, time=seconds)
        finish(player, hard, time=seconds * 4)
    finish(ada, hard, time=1e300)
    page.get_by_label("Cut-offs for the top").fill("25%")
    page.get_by_role("button", name="Fit").click()
    expect(page.get_by_text("1 left out: 1 with an implausible time.")).to_be_visible()
    expect(page.locator(".plot .cartesianlayer")).to_have_count(3)
    expect(page.get_by_role("row", name="2025-03-12")).to_contain_text("×2.00 as long as usual")
    expect(page.get_by_role("cell", name="≤ 25 s gives 25%")).to_be_visible()
    expect(page.locator("pre")).to_contain_text("time <= 25 ? 1 : 0")
    assert_accessible(page)
    assert_fits(page, down=False)
