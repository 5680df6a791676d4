from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import finish


def test_an_analyst_is_corrected_asks_downloads_and_saves_a_question(start_site, open_page):
    site = start_site({"deeds": [{"id": "word", "type": "text"}]})
    puzzle, ada, page = site.puzzle(), site.player(), open_page(site, phone=True, dark=True)
    for word, time in (("<b>", 10), ("=1+1", 20), ("=1+1", 41)):
        finish(site.player(), puzzle, word=word, time=time)
    site.admin.set_roles(ada.id, ["analyst"])
    sign_in(page, site, ada)
    page.goto("/analytics/query")
    cells = page.get_by_role("cell")
    expect(cells).to_have_text(["2025-03-12", "3", "20"])

    group = page.get_by_label("Expression of a group")
    group.fill("wrod")
    group.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean `word`?")
    expect(group).to_have_attribute("aria-invalid", "true")
    group.fill("")
    page.get_by_role("button", name="word", exact=True).click()
    page.get_by_role("button", name="Ask").click()
    answer = ["<b>", "1", "10", "=1+1", "2", "30.5"]
    expect(cells).to_have_text(answer)
    assert_accessible(page)
    assert_fits(page, down=False)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert lines == ["word,plays,median time", "<b>,1,10", "'=1+1,2,30.5"]

    page.reload()
    expect(cells).to_have_text(answer)
    page.get_by_label("Keep it for other analysts").fill("Words & time")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Words & time").click()
    expect(page.get_by_label("Keep it for other analysts")).to_have_value("Words & time")
    expect(cells).to_have_text(answer)
