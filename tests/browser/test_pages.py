import datetime as dt
import runpy
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzlery._base.games import installed
from support.browser import SMALL_PHONE, assert_accessible, assert_fits, begin, results, sign_in
from support.puzzles import SLIDEFIVE, slidefive, solve
from support.sites import board, finish

MARKUP = "<img src=x onerror=alert(1)>"
PAGE_BUDGET_BYTES = 100_000


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture
def ada(site):
    """She has solved Slidefive two days running, and today is 12th of 30."""
    ada = site.player("Ada")
    play = ada.play(yesterday := slidefive(site))
    site.clock.advance(seconds=300)
    solve(ada, yesterday)
    site.clock.advance(days=1)
    ada.puzzle = slidefive(site)
    field = [site.player(MARKUP if n == 0 else None) for n in range(29)]
    field.insert(11, ada)
    for player in field:
        player.play(ada.puzzle)
    for player in field:
        site.clock.advance(seconds=10)
        solve(player, ada.puzzle, "sloth")
    assert play.kind == "daily"
    return ada


@pytest.mark.parametrize(
    ("theme", "device"),
    [("light", {"phone": True}), ("dark", {}), ("candy", {"landscape": True})],
)
def test_every_page_fits_is_accessible_and_has_a_strict_policy(site, ada, open_page, theme, device):
    page = open_page(site, **device)
    sign_in(page, site, ada)
    page.goto("/archive")
    page.get_by_role("button", name=theme).click()
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    expect(page).to_have_url("/archive")
    paths = "/ /day/2025-03-12 /archive /leaderboards /leaderboards/game-slidefive:time /profile"
    paths += " /schema" * (theme == "light")  # It is long, and axe takes seconds over it.
    for path in [*paths.split(), "/practice", "/nowhere", f"/play/{ada.puzzle}"]:
        policy = page.goto(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        if path.startswith("/play"):
            expect(results(page)).to_be_visible()
        assert_fits(page, down=False)
        assert_accessible(page)
    assert all(cookie["httpOnly"] for cookie in page.context.cookies() if "theme" in cookie["name"])


def test_today_shows_a_card_for_each_puzzle_and_a_finished_ones_table(site, ada, page):
    page.goto(site.url)
    expect(page.locator(".puzzle svg")).to_have_count(len(installed()))
    expect(page.get_by_role("timer")).to_contain_text("11:4")
    expect(page.get_by_text("Done")).to_have_count(0)
    sign_in(page, site, ada)
    page.reload()
    card = page.locator(".puzzle", has_text="Slidefive")
    expect(card).to_contain_text("2-day streak")
    expect(card.locator(".facts")).to_contain_text("2:00")
    expect(page.locator(".finished ~ .puzzle")).to_have_count(page.locator(".stamp").count())
    expect(page.locator(".finished ~ .puzzle .primary")).to_have_count(0)
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator(".puzzle").nth(4)).to_be_in_viewport(ratio=1)


def test_today_leads_with_wardle_whose_button_no_banner_pushes_off_a_phone(site, open_page):
    site.clock.advance(days=3)  # Starry Weekend
    page = open_page(site, phone=True, locale="ru")
    page.goto("/")
    expect(page.locator(".event")).to_have_count(1)
    play = page.locator(".puzzle .primary").first
    expect(play).to_contain_text("Wardle")
    expect(play).to_be_in_viewport(ratio=1)


def test_a_phone_shows_a_long_name_and_a_description_whole(site, open_page):
    name = "Really Checkers Chess"
    description = "Someone has lost the small cards. Only tens to aces are left."
    file = f"---\ndisplayName: {name}\nshortDescription: {description}\n---\n{SLIDEFIVE}"
    puzzle = site.admin.add_puzzle("slidefive", file, "today")
    # The first card is larger than the others, so give that place to Wardle.
    site.admin.add_puzzle("wardle", "1\nABBEY\n1\n7\n", "today")
    page = open_page(site, phone=True)
    # Half a line allows for letters that reach past their line.
    is_whole = "e => e.scrollWidth <= e.clientWidth && e.scrollHeight < e.clientHeight + 8"

    page.goto("/")
    assert page.locator(".puzzle:not(.lead)").get_by_text(description).evaluate(is_whole)
    page.goto(f"/play/{puzzle.id}")
    assert page.locator(".bar .game-name", has_text=name).evaluate(is_whole)


def test_today_turns_over_by_itself_at_midnight(site, page):
    site.clock.now = dt.datetime(2025, 3, 12, 23, 59, 59, tzinfo=dt.UTC)
    page.goto(site.url)
    expect(page.get_by_text("Wednesday 12 March 2025")).to_be_visible()
    site.clock.advance(seconds=2)
    expect(page.get_by_text("Thursday 13 March 2025")).to_be_visible()


def test_the_archive_leads_to_a_past_puzzle_that_says_it_is_unranked(site, ada, page):
    page.goto(f"{site.url}/archive")
    page.get_by_role("link", name="12 0 of").click()
    page.wait_for_load_state()
    page.get_by_role("link", name="Play Slidefive").last.click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Let’s play").click()
    expect(page.locator("#game > *").first).to_be_attached()
    page.keyboard.type("crane\n")
    expect(results(page)).to_contain_text("not boards or streaks")


def test_results_give_ranks_a_histogram_bests_a_streak_and_text_to_share(site, ada, open_page):
    page = open_page(site, viewport=SMALL_PHONE, permissions=["clipboard-read", "clipboard-write"])
    sign_in(page, site, ada)
    page.goto(f"/play/{ada.puzzle}")
    for words in ("#12 of 30", "ahead of 62% of players", "2:00 (was 5:00)", "2-day streak"):
        expect(results(page)).to_contain_text(words)
    for first in ("h2", ".medal", "#share", ".onward"):
        expect(results(page).locator(first)).to_be_in_viewport(ratio=1)
    expect(results(page).locator("rect.mine")).to_be_hidden()
    page.get_by_text("Stats and boards").click()
    expect(results(page).locator("rect.mine")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.startswith("Slidefive, 13 March 2025\n")
    assert "crane" not in shared.lower()
    assert "sloth" not in shared.lower()


def test_a_board_pages_centres_on_me_and_steps_through_periods(site, ada, page):
    sign_in(page, site, ada)
    page.goto(f"{site.url}/leaderboards")
    page.locator("a[href$='game-slidefive%3Atime']").click()
    page.wait_for_load_state()
    rows = page.locator(".standings tbody tr")
    expect(rows.first).to_contain_text(MARKUP)
    page.get_by_role("link", name="Lower").click()
    expect(rows.last).to_contain_text("5:00")
    expect(rows.first).to_contain_text("Ada")
    page.set_viewport_size(SMALL_PHONE)
    page.get_by_role("link", name="Around me").click()
    expect(rows.nth(10)).to_contain_text("Ada")
    expect(rows.nth(10)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="The period before").click()
    expect(rows).to_have_count(1)
    page.get_by_label("Another date").fill("2024-01-01")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_text("Nobody is on this board")).to_be_visible()


def test_a_profile_has_displays_a_streak_calendar_and_history(site, ada, page):
    page.goto(f"{site.url}/profile")
    expect(page.get_by_text("your stats will grow here")).to_be_visible()
    sign_in(page, site, ada)
    page.reload()
    expect(page.locator(".lines li").first).to_have_text(
        ada.my_stats("slidefive").displays[0].formatted
    )
    expect(page.get_by_role("img", name="2 solved, 0 lost").locator(".solved")).to_have_count(2)
    expect(page.locator(".history a")).to_have_text(["13 March 2025", "12 March 2025"])


def test_the_theme_form_returns_only_to_this_site(site):
    for back, lands in (("/profile?page=2", "/profile?page=2"), ("//example.com", "/")):
        reply = site.http.post("/internal/preferences", data={"theme": "dark", "back": back})
        assert reply.headers["location"] == lands


@pytest.mark.parametrize("game", installed())
def test_a_game_page_loads_in_under_a_hundred_kilobytes(site, page, game):
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    body = runpy.run_path(str(Path(__file__).parent / "input_states" / f"{game}.py"))["BODY"]
    begin(page, site, site.admin.add_puzzle(game, body, "today").id)
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{game}: {total:,} bytes")
    assert 10_000 < total < PAGE_BUDGET_BYTES
    assert all(request.url.startswith(site.url) for request in requests)


def test_a_score_with_hundreds_of_digits_breaks_no_layout(start_site, open_page):
    site = start_site({"leaderboards": [board()]})
    cheat, page = site.player(), open_page(site, phone=True)
    finish(cheat, site.puzzle(), points=1e308, time=1e308)
    sign_in(page, site, cheat)
    for path in ("/", "/leaderboards", "/leaderboards/game-demo:points", "/profile"):
        assert page.goto(path).ok
        assert_fits(page, down=False)


def test_every_page_speaks_russian_to_a_russian_browser_until_told_otherwise(site, ada, open_page):
    page = open_page(site, phone=True, locale="ru-RU")
    sign_in(page, site, ada)
    for path in f"/archive /practice /leaderboards /profile /account /play/{ada.puzzle} /".split():
        assert page.goto(path).ok
        expect(page.locator("html")).to_have_attribute("lang", "ru")
        assert_fits(page, down=False)
    expect(page.get_by_text("Четверг, 13 марта 2025")).to_be_visible()
    expect(page.get_by_text("2 дня подряд")).to_be_visible()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_text("2-day streak")).to_be_visible()
