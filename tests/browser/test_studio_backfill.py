import json

from playwright.sync_api import expect

from puzzlery._features.operations import day_change
from support.browser import agree, assert_accessible, assert_fits, question, sign_in
from support.history import badges_of, deploy
from support.sites import board, finish, leave_out_jobs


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
    agree(page)
    expect(page.locator("#jobs li")).to_contain_text("Done")
    assert_accessible(page)
    assert_fits(page, down=False)
    page.get_by_role("link", name="See the board").click()
    expect(page.locator("main")).to_contain_text("Ada")


def test_a_designer_cancels_a_badges_backfill(start_site, open_page, monkeypatch):
    leave_out_jobs(monkeypatch, "backfills")
    site = start_site({})
    ada, page = site.player("Ada"), open_page(site)
    site.admin.set_roles(ada.id, ["designer"])
    finish(ada, site.puzzle(), points=7)
    deploy(site, {"completionNotables": [{"notableName": "high", "valueExp": "points > 5"}]})
    sign_in(page, site, ada)
    page.goto("/studio/backfill")
    page.get_by_role("button", name="Start the backfill").click()
    expect(question(page)).to_contain_text("Rebuild the badge High from past plays?")
    agree(page)
    page.get_by_role("button", name="Cancel High").click()
    expect(question(page)).to_contain_text("What it has built so far is undone.")
    agree(page)
    expect(page.locator("#jobs li")).to_contain_text("Cancelled")
    assert badges_of(ada) == []
