import json

from playwright.sync_api import expect

from puzzlery._features.operations import day_change
from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import board, finish


def test_a_designer_is_refused_once_then_builds_a_board(start_site, open_page):
    site = start_site({})
    ada, page = site.player("Ada"), open_page(site, phone=True, dark=True)
    site.sql("update players set roles = '{designer}' where id = $1", ada.id)
    finish(ada, site.puzzle(), points=7, frogs=2)
    site.clock.advance(days=2)
    site.run(day_change.catch_up)
    boards = [board("Frogs", deedID="frogs"), board("Points", rotation="Monthly")]
    site.admin.save_file("augmentations/demo.json", json.dumps({"leaderboards": boards}))
    site.admin.deploy()
    sign_in(page, site, ada)
    page.goto("/studio/backfill")
    page.get_by_role("button", name="Start the backfill").click()
    expect(page.get_by_role("alert")).to_contain_text("not kept: frogs")

    page.get_by_label("What to build").select_option("game-demo:Points")
    page.get_by_role("button", name="Start the backfill").click()
    expect(page.locator("#jobs li")).to_contain_text("Done")
    assert_accessible(page)
    assert_fits(page, down=False)
    page.get_by_role("link", name="See the board").click()
    expect(page.locator("main")).to_contain_text("Ada")
