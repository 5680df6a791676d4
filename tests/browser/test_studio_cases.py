from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits, decline, question, sign_in

CONFIG = """{
  "deeds": [{ "id": "points" }],
  "leaderboards": [{ "stableID": "game-demo:best", "displayName": "Top", "valueExp": "points * 2" }]
}
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_tried_play_becomes_a_case_which_then_guards_a_save_and_a_deploy(start_site, open_page):
    site = start_site(CONFIG.encode())
    designer, page = site.player(), open_page(site)
    site.admin.set_roles(designer.id, ["designer"])
    sign_in(page, site, designer)
    page.goto("/studio")
    expect(page.get_by_role("list", name="Why")).to_contain_text("points (100) * 2")
    page.get_by_label("Deeds to try").fill("points: 21")
    page.get_by_text("Keep this as a test case").click()
    page.get_by_label("What it shows").fill("Points <b>double</b>")
    press(page, "Add the case")
    expect(page.locator("#case-outcome")).to_contain_text("Added to tests/demo.yaml")
    press(page, "Save to staging")
    results = page.locator("#case-results")
    expect(results).to_have_text("The test case passes.")

    page.get_by_label("File text").fill(CONFIG.replace("* 2", "* 3"))
    press(page, "Save to staging")
    expect(results).to_contain_text("Points <b>double</b>")
    expect(results).to_contain_text("Expected 42, but got 63.")
    expect(results).to_contain_text("points (21) * 3 → 63")
    assert_accessible(page)

    results.get_by_role("link", name="tests/demo.yaml, line 1").click()
    tried, text = page.locator("#tried"), page.get_by_label("File text")
    expect(tried).to_contain_text("1 of 1 test case fails.")
    expect(page.get_by_label("Play to try")).to_be_hidden()
    text.fill(text.input_value().replace("42", "63"))
    expect(tried).to_have_text("The test case passes.")

    page.goto("/studio/deploy")
    expect(page.get_by_role("region", name="Failing test cases")).to_contain_text("but got 63")
    assert_accessible(page)
    page.set_viewport_size({"width": 360, "height": 560})
    assert_fits(page, down=False)
    press(page, "Deploy revision 3 now")
    expect(question(page)).to_contain_text("Some test cases fail.")
    decline(page)
    assert site.admin.files().production == 1
    press(page, "Deploy revision 3 now")
    agree(page)
    expect(page.locator("#outcome")).to_have_text("Players now have revision 3.")
