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
