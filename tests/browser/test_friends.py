from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits, decline, question, sign_in
from support.sites import board, finish

CONFIG = {
    "news": [{"stableID": "top", "deedID": "points", "formatString": "scored %@"}],
    "leaderboards": [board()],
}


def test_a_visitor_finds_a_friend_reads_their_news_and_deals_with_a_pest(start_site, open_page):
    site = start_site(CONFIG)
    ada, pest, puzzle = site.player("Ada <b>L</b>"), site.player("Pest"), site.puzzle()
    finish(ada, puzzle, points=7)
    finish(pest, puzzle, points=9)
    page = open_page(site, phone=True)
    page.goto("/friends")
    page.get_by_label("Find a player by name").fill("ada")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Follow", exact=True).click()
    expect(page.locator(".feed")).to_contain_text("Ada <b>L</b> scored 7")
    page.reload()
    expect(page.get_by_label("Your link")).to_have_value(f"{site.url}/players/3")
    page.get_by_label("Private profile").check()
    expect(page.get_by_role("status")).to_have_text("Your profile is now private.")
    assert ada.profile(3).private
    assert_accessible(page)

    page.goto("/leaderboards?among=following")
    page.get_by_role("link", name="points").click()
    expect(page.locator(".standings tbody th")).to_have_text(["Ada <b>L</b>"])
    page.get_by_role("link", name="Everyone").click()
    page.wait_for_load_state()
    page.get_by_role("link", name="Pest").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Report name").click()
    decline(page)
    assert site.admin.reported_names() == []
    page.get_by_role("button", name="Report name").click()
    agree(page)
    expect(page.locator("main")).to_contain_text("Reported. Thank you.")
    page.get_by_role("button", name="Block").click()
    expect(question(page)).to_contain_text("Block this player?")
    agree(page)
    expect(page.locator("main")).to_contain_text("You have blocked this player.")
    assert_accessible(page)
    page.goto("/friends/blocked")
    page.get_by_role("button", name="Unblock").click()
    expect(page.locator("main")).to_contain_text("Nobody yet.")

    site.sql("update players set roles = '{admin}' where id = $1", ada.id)
    sign_in(page, site, ada)
    page.goto("/studio/people")
    page.get_by_role("button", name="Reset name").click()
    agree(page)
    expect(page.locator("#reports")).to_have_count(0)
    assert pest.me().name != "Pest"

    page.context.add_cookies([{"name": "puzzlery-language", "value": "ru", "url": site.url}])
    for path in ("/friends", "/friends/followers"):
        page.goto(path)
        assert_fits(page, down=False)
    links = page.locator(".masthead nav a").all()
    assert len({link.bounding_box()["y"] for link in links}) == 1
    page.set_viewport_size({"width": 320, "height": 568})
    rows = [link.bounding_box()["y"] for link in links]
    assert rows[0] == rows[2] < rows[3] == rows[5]
    assert_fits(page, down=False)


def test_a_second_press_does_not_undo_a_toggle(start_site, open_page):
    site = start_site(CONFIG)
    ada, me = site.player("Ada"), site.player("Me")
    page = open_page(site, phone=True)
    sign_in(page, site, me)
    page.goto("/friends?name=ada")
    follow = page.locator("[data-follow]")

    # On a slow connection, the player presses again because nothing seems to happen.
    held = []
    page.route("**/me/following/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/me/following/*"):
        follow.click()
    page.keyboard.press("Enter")
    expect(follow).to_be_disabled()
    held.pop().continue_()
    expect(follow).to_have_text("Unfollow")
    expect(follow).to_be_enabled()
    assert [each.id for each in me.following()] == [ada.id]
    follow.dblclick()
    expect(follow).to_have_text("Follow")
    expect(follow).to_be_enabled()
    assert me.following() == []

    # Each of these clicks says that it is the first, as in a browser that does not count taps.
    double_tap = """(control) => {
        for (const _ of [1, 2]) {
            control.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
            control.dispatchEvent(new MouseEvent("click", { detail: 1, cancelable: true }));
        }
    }"""
    page.get_by_label("Private profile").evaluate(double_tap)
    expect(page.get_by_role("status")).to_have_text("Your profile is now private.")
    assert page.get_by_label("Private profile").is_checked()

    # A page that takes quick presses on its other controls.
    page.goto("/profile")
    page.evaluate("document.querySelector('main').innerHTML = '<details><summary>More'")
    page.locator("summary").dblclick()
    expect(page.locator("details")).to_have_attribute("open", "")
