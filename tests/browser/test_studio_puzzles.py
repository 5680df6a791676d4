from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits, sign_in
from support.sites import board


def test_a_designer_uploads_generates_moves_withdraws_voids_and_adopts(start_site, open_page):
    config = {"leaderboards": [board(stableID="game-slidefive:time", deedID="time")]}
    site = start_site(files={"augmentations/slidefive.json": config})
    page, ada = open_page(site, phone=True, dark=True), site.player()
    site.admin.set_roles(ada.id, ["designer"])
    sign_in(page, site, ada)

    def press(name):
        page.get_by_role("button", name=name).click()

    def check():
        assert_accessible(page)
        assert_fits(page, down=False)

    page.goto("/studio/puzzles")
    check()
    expect(page.locator("[aria-current=date]")).to_have_css("display", "flex")
    page.get_by_label("Add a puzzle on 2025-03-20").click()
    page.wait_for_load_state()
    text = "---\nemojy: x\n---\nbody"
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    page.get_by_label("Puzzle files").set_input_files(file)
    expect(page.get_by_label("mine.txt")).to_have_value(text)
    press("Check and add")
    expect(page.locator("#drafts .error")).to_contain_text("Line 2")
    expect(page.get_by_label("mine.txt")).to_have_value(text)
    press("Generate")
    expect(page.locator("#candidate")).to_be_visible()
    check()
    press("Accept")
    page.locator("#status a").click()
    page.get_by_label("Another day").fill("2025-03-21")
    press("Move")
    agree(page)
    expect(page.locator("#puzzle")).to_contain_text("Friday 21 March")
    check()
    press("Withdraw")
    agree(page)
    page.locator("[aria-current=date] .slot").click()
    press("Void this puzzle")
    agree(page)
    expect(page.get_by_role("heading", name="Voided")).to_be_visible()

    page.goto("/studio/puzzles/built-in")
    page.get_by_label("augmentations/quick-sums.json").check()
    press("Copy into staging")
    expect(page.locator("#status")).to_contain_text("Copied")
    check()
    page.goto(f"/studio/puzzles/{ada.daily().puzzles[0].id}")
    press("Play in staging")
    page.wait_for_url("**/play/*")
