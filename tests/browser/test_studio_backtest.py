import json

from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import board, finish


def test_a_designer_backtests_a_change_and_then_checks_its_health(start_site, open_page):
    site = start_site({"leaderboards": [board()]})
    puzzle, ada, page = site.puzzle(), site.player("<Ada>"), open_page(site, phone=True, dark=True)
    finish(ada, puzzle, points=9, hints=2)
    finish(site.player("Bo"), puzzle, points=4, hints=0)
    site.sql("update players set roles = '{designer}' where id = $1", ada.id)
    config = {"leaderboards": [board(filterExp="hints == 0")]}
    site.admin.save_file("augmentations/demo.json", json.dumps(config))
    sign_in(page, site, ada)

    page.goto("/studio/backtest")
    page.get_by_role("button", name="Run the backtest").click()
    assert "game=demo&from=2025-02-27&to=2025-03-12" in page.url
    expect(page.locator(".production .top-ten td:nth-child(2)")).to_have_text(["<Ada>", "Bo"])
    expect(page.locator(".staging .top-ten td:nth-child(2)")).to_have_text(["Bo"])
    expect(page.get_by_text("2 → 1")).to_be_visible()
    page.get_by_text("did not pass").click()
    expect(page.get_by_text("What the rule saw")).to_be_visible()
    assert_accessible(page)
    assert_fits(page, down=False)

    site.admin.deploy()
    finish(site.player(), site.puzzle(), points=1, hints=37)
    page.goto("/studio/health")
    expect(page.get_by_text("2 fired, 1 skipped")).to_be_visible()
    assert_accessible(page)
    assert_fits(page, down=False)
    page.get_by_role("link", name="See an example").click()
    expect(page.locator(".example dd").first).to_contain_text("37")
