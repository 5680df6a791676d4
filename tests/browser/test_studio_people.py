from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits, sign_in
from support.sites import board, finish


def test_an_admin_finds_a_player_changes_their_standing_and_voids_a_play(start_site, open_page):
    site = start_site({"leaderboards": [board()]})
    page, ada, cheat = open_page(site, phone=True), site.player("Ada"), site.player("Жора <b>")
    site.admin.set_roles(ada.id, ["admin"])
    finish(cheat, site.puzzle(), points=900)
    sign_in(page, site, ada)
    page.goto("/studio/people")
    page.get_by_label("Name, handle or id").fill("жор")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Жора <b>").click()
    page.wait_for_load_state()
    for label, ranked in [("Analyst", 1), ("Hidden", 0), ("Hidden", 1)]:
        page.get_by_label(label).click()
        agree(page)
        expect(page.locator("#status")).to_have_text("Saved.")
        assert ada.leaderboard("game-demo:points").total == ranked
    assert cheat.me().roles == ["player", "analyst"]
    assert_accessible(page)
    assert_fits(page, down=False)
    page.get_by_role("button", name="Void demo").click()
    agree(page)
    expect(page.locator("#status")).to_contain_text("left every board")
    assert ada.leaderboard("game-demo:points").total == 0


def test_an_admin_allows_a_real_name_that_the_blocklist_refuses(start_site, open_page):
    site = start_site({})
    page, ada, player = open_page(site, phone=True), site.player("Ada"), site.player("Enrique")
    site.admin.set_roles(ada.id, ["admin"])
    sign_in(page, site, ada)
    page.goto(f"/studio/people/{player.id}")
    page.get_by_label("New name").fill("Kike Salas")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Not now").click()
    assert player.me().name == "Enrique"
    page.get_by_role("button", name="Rename", exact=True).click()
    agree(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Kike Salas")
    assert player.me().name == "Kike Salas"
