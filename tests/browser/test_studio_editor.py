import re

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import finish

PATH = "augmentations/demo.json"
CONFIG = """// 🐸 Frogs.
{
  "game": { "displayName": "Demo" },
  "deeds": [{ "id": "words-found", "description": "How many words." }],
  "leaderboards": [
    { "stableID": "game-demo:points", "displayName": "Best", "deedID": "points" } // The first.
  ],
  "userAggregateStats": [{ "stableID": "words", "valueExp": "(prior || 0) + 1" }]
}
"""


@pytest.fixture
def site(start_site):
    return start_site(CONFIG.encode())


def editor(site, open_page, **device):
    designer, page = site.player(), open_page(site, **device)
    site.sql("update players set roles = '{designer}' where id = $1", designer.id)
    sign_in(page, site, designer)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/studio")
    expect(page.locator("#verdict")).to_have_text("No problems.")
    return page


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def staged(site, path=PATH):
    return site.api("GET", f"/studio/files/{path}", site.admin).text


def test_a_designer_adds_a_board_is_corrected_and_saves(site, open_page):
    finish(site.player("Ada"), site.puzzle(), points=50, words_found=7)
    page = editor(site, open_page)
    form = page.get_by_role("region", name="Form")
    press(page, "Add a leaderboard")
    form.get_by_role("textbox", name="Name", exact=True).fill("Most words")
    form.get_by_role("textbox", name="Deed", exact=True).fill("words-fuond")
    press(page, "Save to staging")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    assert staged(site) == CONFIG
    page.reload()
    press(form, "Use words-found")
    expect(page.locator("#verdict")).to_have_text("No problems.")
    form.get_by_role("textbox", name="Filter").press_sequentially("wordsf")
    page.get_by_role("option", name="wordsFound How many words.").click()
    page.keyboard.type(" > 5")
    expect(page.get_by_role("list", name="Why")).to_contain_text("wordsFound (7) > 5")
    expect(page.get_by_role("region", name="What the player sees")).to_contain_text("Most words")
    assert_accessible(page)
    press(page, "Save to staging")
    expect(page.locator("#status")).to_contain_text("Saved to staging")
    assert staged(site) == CONFIG.replace(
        " // The first.\n",
        """, // The first.
    {
      "stableID": "game-demo:most-words",
      "displayName": "Most words",
      "deedID": "words-found",
      "filterExp": "wordsFound > 5"
    }
""",
    )
    press(page, "Play today’s puzzle in staging")
    page.wait_for_url("**/play/*")


def test_a_stale_save_keeps_both_changes_on_a_phone(site, open_page):
    page = editor(site, open_page, phone=True, dark=True)
    text = page.get_by_label("File text")
    text.evaluate("(t) => t.setSelectionRange(...[0, 1].map((n) => t.value.indexOf('1\"') + n))")
    text.focus()
    page.keyboard.type("wor\n")
    mine = CONFIG.replace("+ 1", "+ deeds.wordsFound")
    expect(text).to_have_value(mine)
    press(page, "New file")
    page.get_by_label("Variant", exact=True).fill("mini")
    press(page, "Create the file")
    press(page, "Add a table row")
    site.admin.save_file(PATH, CONFIG.replace("Demo", "Frogs").encode())
    press(page, "Save to staging")
    expect(page.get_by_role("group", name="Their version")).to_contain_text('"Frogs"')
    expect(page.get_by_role("group", name="Your version")).to_contain_text("deeds.wordsFound")
    assert_accessible(page)
    assert_fits(page, down=False)
    press(page, "Keep both changes")
    press(page, "Save to staging")
    expect(page.locator("#status")).to_contain_text("Saved to staging")
    assert staged(site) == mine.replace("Demo", "Frogs")
    assert "completionTable" in staged(site, "variants/demo/mini.json")

    page.get_by_role("link", name="demo not deployed").press("Enter")
    expect(page.locator("#path")).to_have_text(PATH)
    page.get_by_role("link", name="mini not deployed").press("Enter")
    expect(page.locator("#path")).to_have_text("variants/demo/mini.json")
    expect(page.get_by_role("link", name="mini not deployed")).to_be_focused()
    press(page, "Delete this file")
    press(page, "Save to staging")
    expect(page.get_by_role("link", name="mini")).to_have_count(0)


def test_a_designer_adds_news_a_badge_an_achievement_and_an_event(site, open_page):
    page = editor(site, open_page)
    tried = page.locator("#tried")
    for noun in ("badge", "site stat", "news item"):
        press(page, f"Add a {noun}")
    news_filter = page.locator('[id="news.0.filterExp"]')
    news_filter.fill("stre")
    page.get_by_role("option", name="streak").click()
    expect(news_filter).to_have_value("streak")
    page.locator('[id="news.0.formatString"]').fill("scored %@")
    for text in ("scored 100", "New badge", "Points scored"):
        expect(tried).to_contain_text(text)

    press(page, "New file")
    page.get_by_label("Kind of file").select_option("achievements")
    press(page, "Create the file")
    press(page, "Add an achievement")
    page.locator('[id="achievements.1.unlockExp"]').fill("round.wo")
    page.get_by_role("option", name="round.wordsFound").click()
    expect(tried.get_by_label("What the player sees")).to_contain_text("New achievement")

    press(page, "New file")
    page.get_by_label("Kind of file").select_option("event")
    page.get_by_label("Event’s name").fill("frog-week")
    press(page, "Create the file")
    expect(tried).to_contain_text("Tried during Frog week.")
    expect(tried.get_by_label("What the player sees")).to_contain_text("Frog Week")
    expect(page.locator("#verdict")).to_have_text("No problems.")
    assert_accessible(page)
    press(page, "Save to staging")
    expect(page.locator("#next-backtest")).to_have_attribute("href", re.compile(r"game=demo$"))
    assert "frog-week" in staged(site, "events/frog-week.json")
