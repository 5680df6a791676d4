from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import finish

MARKUP = "<b>A</b> &amp;"


def test_charts_are_drawn_on_a_phone_and_only_their_pages_allow_styles(start_site, open_page):
    site = start_site({})
    ada, page = site.player(), open_page(site, phone=True, dark=True)
    medal = {"id": "medal", "value": 1, "textRepresentation": MARKUP, "persist": True}
    for _ in range(3):
        finish(ada, site.puzzle(), medal, points=5, time=20)
        site.clock.advance(days=7)
    site.admin.set_roles(ada.id, ["analyst"])
    sign_in(page, site, ada)

    policy = page.goto("/analytics").headers["content-security-policy"]
    assert "script-src 'self'; style-src 'self' 'unsafe-inline';" in policy
    expect(page.locator(".plot .plot-container")).to_have_count(4)
    expect(page.locator(".heatmap-label text").first).to_have_text("100%")
    assert_accessible(page)
    assert_fits(page, down=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV: Retention").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1] == "2025-03-10,1,1.0,1.0,"
    page.get_by_role("link", name="Open as a query: Retention").click()
    expect(page.get_by_role("cell")).to_have_text(["2025-03-10", "1", "100.0%", "100.0%", "none"])

    page.goto("/analytics/games")
    medals = page.locator(".chart", has_text="Medals")
    expect(medals.locator(".xtick text")).to_have_text(MARKUP)
    ink = page.locator(".aside").first.evaluate("each => getComputedStyle(each).color")
    expect(medals.locator(".xtick text")).to_have_css("fill", ink)
    medals.get_by_text("The numbers behind it").click()
    expect(medals.get_by_role("cell")).to_have_text("100.0%")
    assert_fits(page, down=False)

    for path in ("/", "/analytics/puzzles"):
        assert "unsafe" not in page.goto(path).headers["content-security-policy"]
    page.get_by_role("link", name="Demo").first.click()
    page.wait_for_load_state()
    page.get_by_role("link", name="Ask your own question").click()
    expect(page.get_by_role("cell")).to_have_text(["2025-03-26", "1", "20"])
