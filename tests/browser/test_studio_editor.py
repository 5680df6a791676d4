import json
import re

import pytest
from playwright.sync_api import expect

from puzzlery._base.files.document import read_document
from support.browser import agree, assert_accessible, assert_fits, sign_in
from support.sites import board, finish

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
    page.keyboard.type(" > 5 && endsw")
    page.get_by_role("option", name="endsWith(text, end)").click()
    expect(form.get_by_role("textbox", name="Filter")).to_have_value("wordsFound > 5 && endsWith(")
    form.get_by_role("textbox", name="Filter").fill("wordsFound > 5")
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
    agree(page)
    press(page, "Save to staging")
    expect(page.get_by_role("link", name="mini")).to_have_count(0)


def test_a_designer_adds_news_a_badge_an_achievement_and_an_event(site, open_page):
    page = editor(site, open_page)
    tried = page.locator("#tried")
    for noun in ("badge", "site stat", "news item"):
        press(page, f"Add a {noun}")
    news_filter = page.locator('[id="news.0.filterExp"]')
    news_filter.fill("stre")
    page.get_by_role(
        "option", name="streak Days solved in a row, with this one.", exact=True
    ).click()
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


def saved(page, site, path):
    expect(page.locator("#verdict")).to_have_text("No problems.")
    press(page, "Save to staging")
    expect(page.locator("#status")).to_contain_text("Saved to staging")
    return read_document(staged(site, path).encode(), path).value


def test_both_changes_are_not_offered_when_the_edited_entry_was_removed(site, open_page):
    page = editor(site, open_page)
    page.get_by_text("words", exact=True).first.click()
    page.locator('[id="userAggregateStats.0.valueExp"]').fill("(prior || 0) + 2")
    site.admin.save_file(PATH, CONFIG.replace('"stableID": "words"', '"stableID": "x"').encode())
    press(page, "Save to staging")
    expect(page.locator("#conflicts")).to_contain_text("both changed userAggregateStats → words")
    expect(page.get_by_role("button", name="Keep both changes")).to_have_count(0)


def test_the_form_names_a_variant_and_a_board_in_any_script(site, open_page):
    page = editor(site, open_page)
    press(page, "New file")
    page.get_by_label("Variant", exact=True).fill("mini")
    press(page, "Create the file")
    expect(page.get_by_role("heading", name="The variant")).to_be_visible()
    page.get_by_label("Display name").fill("Мини")
    for index, name in enumerate(["Лучший счёт!", "Café 最高"]):
        page.get_by_role("button", name="Add a leaderboard").dblclick()
        page.locator(f'[id="augmentations.leaderboards.{index}.displayName"]').fill(name)
    variant = saved(page, site, "variants/demo/mini.json")
    assert variant["displayName"] == "Мини"
    ids = [board["stableID"] for board in variant["augmentations"]["leaderboards"]]
    assert ids == ["game-demo:лучший-счёт", "game-demo:cafe-最高"]

    site.admin.deploy()
    finish(site.player("Ada"), site.puzzle(variant={"slug": "mini"}), points=5)
    page.goto("/leaderboards")
    page.get_by_role("link", name="Лучший счёт!").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Лучший счёт!")
    expect(page.locator("main")).to_contain_text("Ada")


def test_the_form_edits_an_event(site, open_page):
    site.admin.save_file("augmentations/other.json", b"{}")
    event = {"displayName": "E", "description": "A\nB", "from": "2025-04-01", "to": "2025-04-01"}
    site.admin.save_file("events/e.json", json.dumps(event))
    page = editor(site, open_page, phone=True)
    page.goto("/studio?file=events/e.json")
    form = page.get_by_role("region", name="Form")
    for label, value in {"Display name": "Fools", "To": "2025-04-02", "Target": "500"}.items():
        form.get_by_label(label, exact=True).fill(value)
    form.get_by_label("About").press("Control+End")
    page.keyboard.type("C")
    form.get_by_label("Repeats").select_option("year")
    form.get_by_label("A new name").fill("boost")
    press(form, "Add the name")
    form.get_by_label("Value of boost").fill("2")
    form.get_by_label("Another game").select_option("other")
    press(form, "Add the game")
    press(form, "Add a site stat")
    press(form, "Add a leaderboard")
    page.locator('[id="games.0.leaderboards.0.displayName"]').fill("Silly")
    form.get_by_label("Site stat", exact=True).fill("other-points")
    assert_accessible(page)
    assert_fits(page, down=False)
    assert saved(page, site, "events/e.json") == {
        "displayName": "Fools",
        "description": "A\nBC",
        "from": "2025-04-01",
        "to": "2025-04-02",
        "every": "year",
        "names": {"boost": 2},
        "goal": {"target": 500, "siteStatStableID": "other-points"},
        "games": [
            {
                "game": "other",
                "siteStats": [
                    {"stableID": "other-points", "displayName": "Points scored", "deedID": "points"}
                ],
                "leaderboards": [
                    {"stableID": "game-other:silly", "displayName": "Silly", "deedID": "points"}
                ],
            }
        ],
    }
    for label in ("Target", "Site stat"):
        form.get_by_label(label, exact=True).fill("")
    assert "goal" not in saved(page, site, "events/e.json")


@pytest.mark.parametrize(
    ("name", "start", "quote"),
    [
        ("wardle.json", '{"forceGameSettings": {"targets": ["holly"],\n"', '"'),
        ("wardle.yaml", "forceGameSettings:\n  ", ""),
    ],
)
def test_a_games_settings_and_their_choices_are_suggested(
    start_site, open_page, name, start, quote
):
    page = editor(start_site(files={f"augmentations/{name}": b"{}"}), open_page)
    text = page.get_by_role("textbox", name="File text")
    text.fill(start)
    page.keyboard.type("colo")
    page.get_by_role("option", name="colours With one-lie").click()
    page.keyboard.type(f"{quote}: {quote}cou")
    page.get_by_role("option", name="counted").click()
    expect(text).to_have_value(f"{start}colours{quote}: {quote}counted")


def test_the_form_edits_each_language_and_loses_none(start_site, open_page):
    name = {"en": "Best", "ru": "Лучшие", "de": "Beste"}
    site = start_site({"leaderboards": [board(displayName=name, formatString="%@ words")]})
    designer, page = site.player(), open_page(site)
    site.sql("update players set roles = '{designer}' where id = $1", designer.id)
    sign_in(page, site, designer)
    page.goto("/studio")
    form = page.get_by_role("region", name="Form")
    form.get_by_text("Best", exact=True).click()
    form.get_by_role("textbox", name="Name", exact=True).fill("Top")
    expect(form.get_by_role("textbox", name="Русский")).to_have_value("Лучшие")
    form.locator(".field", has_text="Format").get_by_role("button", name="+ Русский").click()
    page.keyboard.insert_text("слов: %.")
    expect(form).to_contain_text('"ru" shows %., but "en" shows %@.')
    form.get_by_role("textbox", name="Русский").last.fill("слов: %@")
    press(page, "Save to staging")
    expect(page.locator("#status")).to_contain_text("Saved")
    [saved] = json.loads(staged(site))["leaderboards"]
    assert saved["displayName"] == name | {"en": "Top"}
    assert saved["formatString"] == {"en": "%@ words", "ru": "слов: %@"}
