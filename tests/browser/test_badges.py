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
    page.set_viewport_size({"width": 360, "height": 560})
    page.keyboard.type("dingy")
    page.evaluate("addEventListener('scrollend', () => (window.hasScrolled = true))")
    page.keyboard.press("Enter")
    # The page scrolls to the finish while it is still moving into place, and must not overshoot.
    page.wait_for_function("() => window.hasScrolled")
    results(page).evaluate(
        "panel => Promise.all([panel, ...panel.children]"
        ".flatMap((each) => each.getAnimations()).map((each) => each.finished))"
    )
    assert results(page).locator(".reward").bounding_box()["y"] >= 0
    won = results(page).locator(".badge", has_text="Hole in One")
    expect(won).to_contain_text("New badge!")
    expect(won).not_to_contain_text("of players")
    assert_accessible(page)

    page.goto("/profile")
    expect(page.locator(".badge:not(.locked)", has_text="Hole in One")).to_contain_text(
        "100% of players"
    )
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
