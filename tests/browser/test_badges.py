import datetime as dt

from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results


def test_a_player_wins_a_built_in_badge_on_a_weekend_with_an_event(start_site, open_page):
    site = start_site()
    site.clock.advance(days=3)
    assert site.clock.now.date() == dt.date(2025, 3, 15)
    body = "1\nSTADHBE\nAOLIWRP\nELINOAZ\nADIGCFE\nKNTYDRE\nDINGY\n"
    puzzle = site.admin.add_puzzle("slidefive", body, "today")
    page = open_page(site, phone=True)
    begin(page, site, puzzle.id)
    page.keyboard.type("dingy")
    page.keyboard.press("Enter")
    won = results(page).locator(".badge", has_text="Hole in One")
    expect(won).to_contain_text("New badge!")
    expect(won).to_contain_text("100% of players")
    assert_accessible(page)

    page.goto("/profile")
    expect(page.locator(".badge:not(.locked)", has_text="Hole in One")).to_be_visible()
    page.get_by_text("Still to earn").click()
    expect(page.locator(".locked", has_text="Stargazer")).to_contain_text("Nobody has it yet")
    assert_accessible(page)
    assert_fits(page, down=False)

    page.get_by_role("link", name="Site stats").click()
    expect(page.locator(".site-totals")).to_contain_text("1 Medals won")
    assert_accessible(page)
    page.goto("/")
    expect(page.get_by_role("progressbar", name="Starry Weekend")).to_have_attribute("max", "100")
    expect(page.locator(".event")).to_contain_text("Last day: Sunday")
    assert_accessible(page)
    assert_fits(page, down=False)
    page.locator(".event").get_by_role("link").click()
    expect(page.locator("main")).to_contain_text("SpellTower")
