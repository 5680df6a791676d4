from playwright.sync_api import expect

from support.browser import agree, assert_accessible, decline, question, sign_in
from support.puzzles import slidefive, solve
from support.sites import finish

FAST = {"stableID": "fast", "displayName": "Too <b>fast</b>", "valueExp": "time < 2"}


def test_an_admin_works_through_the_queue(start_site, open_page, check_layout):
    config = {"suspicions": [FAST]}
    site = start_site(config, files={"augmentations/slidefive.json": config})
    page, ada = open_page(site, phone=True), site.player("Ada")
    site.admin.set_roles(ada.id, ["admin"])
    reported = site.puzzle()
    for name in ("Bo", "Cy", "Di", "Ed"):
        finish(site.player(name), reported, points=1, time=1)
    solve(site.player("Жора <b>"), slidefive(site, "today"), "sloth")
    ids = {play.player.name: play.id for play in site.admin.suspect_plays().plays}
    sign_in(page, site, ada)
    page.goto("/studio/suspects")
    cards, status = page.get_by_role("article"), page.locator("#status")

    def press(label, name):
        cards.filter(has=page.get_by_role("link", name=name, exact=True)).get_by_role(
            "button", name=label
        ).click()

    expect(cards.first).to_contain_text("Too <b>fast</b>")
    expect(cards.first).to_contain_text("sloth")
    assert_accessible(page)
    assert check_layout(page, "suspects") == []

    press("Clear", "Bo")
    decline(page)
    expect(cards).to_have_count(5)
    press("Clear", "Bo")
    agree(page)
    expect(status).to_have_text("Cleared. It goes on counting.")
    expect(cards).to_have_count(4)

    site.admin.void_play(ids["Cy"])  # Another admin gets there first.
    press("Clear", "Cy")
    expect(status).to_contain_text("has been voided")
    expect(cards).to_have_count(3)

    page.get_by_text("By rule").click()
    page.get_by_role("button", name="Clear 2").click()
    expect(question(page)).to_contain_text("Clear all 2 plays of demo")
    agree(page)
    expect(status).to_have_text("Cleared 2 plays.")

    page.get_by_role("link", name="The whole play").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Жора <b>")
    page.wait_for_load_state()
    page.get_by_role("button", name="Void").click()
    agree(page)
    expect(status).to_contain_text("left every board")
    expect(page.locator("#judged .tag")).to_have_text("voided")
    assert site.admin.inspect_play(ids["Жора <b>"]).voided
