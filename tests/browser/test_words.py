import pytest
from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits, begin, sign_in


@pytest.fixture
def site(start_site):
    return start_site(files={"augmentations/wardle.json": {}})


def decisions(site):
    return dict(site.sql("select word, decision from word_decisions"))


def test_a_designer_reviews_by_keyboard(site, open_page):
    ada, bo, page = site.player(), site.player(), open_page(site)
    sign_in(page, site, ada)
    assert page.goto("/words/review").status == 403
    site.sql("update players set roles = '{designer}' where id = $1", ada.id)
    for word, player in [("rizzy", ada), ("rizzy", bo), ("aaaaa", bo), ("yeets", bo)]:
        site.sql("insert into word_reports values ('en', $1, $2)", word, player.id)
    page.goto("/practice")
    page.get_by_role("link", name="Review words").click()
    page.wait_for_load_state()
    rows, status = page.locator("#rows li"), page.locator("#status")
    expect(rows.first).to_be_focused()
    expect(rows.first).to_contain_text("2 players")
    expect(rows.first.get_by_role("link")).to_have_attribute(
        "href", "https://en.wiktionary.org/w/index.php?search=rizzy"
    )
    page.keyboard.type("aau")
    expect(status).to_have_text("Undone for aaaaa.")
    page.keyboard.type("r")
    expect(status).to_have_text("Rejected aaaaa.")
    assert decisions(site) == {"rizzy": "accept", "aaaaa": "reject"}
    assert_accessible(page)

    page.keyboard.type("/sloth\n")
    expect(rows.first).to_contain_text("sloth")
    page.keyboard.type("r")
    expect(status).to_have_text("Removed sloth.")
    page.get_by_role("button", name="Show waiting words").click()
    expect(rows.locator("b")).to_have_text(["yeets"])
    for verdict, reply in [("maybe", "mine.csv:2:1"), ("accept", "Accepted 1, rejected 0.")]:
        data = f"list,word,decision\nen,yeets,{verdict}\n".encode()
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": data}
        page.get_by_label("Upload decisions").set_input_files(file)
        if verdict == "accept":
            agree(page)
        expect(page.locator("#uploaded")).to_contain_text(reply)
    expect(status).to_have_text("Nothing is waiting.")


def test_a_visitor_adds_a_word_and_practises_with_it(site, open_page):
    page = open_page(site, phone=True)
    page.goto("/words")
    for word, reply in [("rizzy", "Added rizzy."), ("yeet", "2 words"), ("r2d2", "not a letter")]:
        page.get_by_label("Word", exact=True).fill(word)
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text(reply)
    page.get_by_role("button", name="Remove yeet").click()
    expect(page.locator("#status")).to_have_text("Removed yeet. You have 1 word.")
    assert_accessible(page)
    assert_fits(page, down=False)
    page.goto("/practice")
    page.get_by_label("Accept my own words too").check()
    page.locator("#wardle .primary").click()
    page.wait_for_url("**/play/*")
    begin(page, site, page.url.rpartition("/")[2])
    with page.expect_response("**/moves") as reply:
        page.keyboard.type("rizzy\n")
    assert reply.value.status == 200
