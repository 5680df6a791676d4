from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import finish


def test_an_analyst_is_corrected_and_warned_and_downloads_completions(start_site, open_page):
    site = start_site({})
    ada, page = site.player(), open_page(site, phone=True)
    finish(ada, site.puzzle(), word="ёж")
    site.sql("update deed_names set wiped = true")
    site.admin.set_roles(ada.id, ["analyst"])
    sign_in(page, site, ada)
    page.goto("/analytics/export")
    page.get_by_label("Game", exact=True).select_option("demo")
    page.get_by_label("From", exact=True).fill("2025-03-12")
    page.get_by_label("To", exact=True).fill("2025-03-01")
    page.get_by_role("button", name="Download").click()
    expect(page.locator("#notes")).to_contain_text("is before")
    page.get_by_label("To", exact=True).fill("")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "demo-completions.csv"
    assert download.value.path().read_text().endswith(",ёж\n")
    expect(page.locator("#notes")).to_contain_text("have been wiped")
    assert_accessible(page)
    assert_fits(page, down=False)
