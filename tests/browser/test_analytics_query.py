import json
from urllib.parse import quote

from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import finish


def test_an_analyst_is_corrected_asks_downloads_and_saves_a_question(start_site, open_page):
    site = start_site({"deeds": [{"id": "word", "type": "text"}]})
    puzzle, ada, page = site.puzzle(), site.player(), open_page(site, phone=True, dark=True)
    for word, time in (("<b>", 10), ("=1+1", 20), ("=1+1", 41)):
        finish(site.player(), puzzle, word=word, time=time)
    site.admin.set_roles(ada.id, ["analyst"])
    sign_in(page, site, ada)
    page.goto("/analytics/query")
    cells = page.get_by_role("cell")
    expect(cells).to_have_text(["2025-03-12", "3", "20"])

    group = page.get_by_label("Expression of a group")
    group.fill("wrod")
    group.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean `word`?")
    expect(group).to_have_attribute("aria-invalid", "true")
    group.fill("")
    page.get_by_role("button", name="word", exact=True).click()
    page.get_by_role("button", name="Ask").click()
    answer = ["<b>", "1", "10", "=1+1", "2", "30.5"]
    expect(cells).to_have_text(answer)
    expect(page.get_by_role("img", name="Bars of plays by word").locator(".ytick")).to_have_text(
        ["<b>", "=1+1"]
    )
    assert_fits(page, down=False)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert lines == ["word,plays,median time", "<b>,1,10", "'=1+1,2,30.5"]

    page.reload()
    expect(cells).to_have_text(answer)
    page.get_by_label("Keep it for other analysts").fill("Words & time")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Words & time").click()
    expect(page.get_by_label("Keep it for other analysts")).to_have_value("Words & time")
    expect(cells).to_have_text(answer)

    page.get_by_label("Expression of a group").fill("time > 15")
    page.get_by_label("Expression of a measure").last.fill("mode(word)")
    page.get_by_label("Label of a measure").last.fill("")
    page.get_by_role("button", name="Ask").click()
    expect(cells).to_have_text(["false", "1", "<b>", "true", "2", "=1+1"])
    # Text is not charted, so there is no measure to choose.
    expect(page.get_by_role("img", name="Bars of plays")).to_be_visible()
    expect(page.get_by_role("group", name="Measure to draw")).to_be_hidden()

    # Six players are each slower on every new day.
    players = [site.player() for _ in range(6)]
    for day in 1, 2:
        site.clock.advance(days=1)
        puzzle = site.puzzle()
        for n, player in enumerate(players):
            finish(player, puzzle, word="ab"[n % 2], points=n, time=50 * n + 30 * day + n * day)
    page.get_by_role("link", name="Do accounts and guests differ?").click()
    expect(page.get_by_label("Count")).to_have_value("plays")
    expect(page.get_by_label("Show 95% intervals")).to_be_checked()
    expect(cells.first).to_have_text("guest")
    page.get_by_label("To", exact=True).fill("2025-03-14")
    page.get_by_role("button", name="Ask").click()
    expect(cells.nth(1)).to_contain_text("100.0% (")

    def ask(**groups):
        query = {"from": "2025-03-12", "to": "2025-03-14", "groupBy": groups, "intervals": True}
        fragment = quote(json.dumps(query | {"measures": {"n": "count()", "s": "avg(time)"}}))
        page.evaluate("(fragment) => { location.hash = fragment; }", fragment)

    ask(day="date")
    expect(page.get_by_role("img", name="Line of s by day").locator(".yerror")).to_have_count(2)
    expect(page.get_by_role("group", name="Is it noise?")).to_contain_text(
        "More than noise: “s” is 32.5 lower for day 2025-03-13 than for day 2025-03-14."
    )
    assert_accessible(page)
    assert_fits(page, down=False)
    # No line is drawn through the hours in which nobody played.
    ask(hour="$play.hour + (points > 3 ? points + 2 : points)")
    expect(page.get_by_role("img", name="Line of s by hour").locator(".js-line")).to_have_count(2)
    # Nor do bars close up over the values that nobody had.
    ask(score="points > 3 ? 9 : points || 0")
    bars = page.get_by_role("img", name="Bars of s by score").locator(".bars .point")
    expect(bars).to_have_count(5)
    lefts = bars.evaluate_all("(bars) => bars.map((bar) => bar.getBBox().x)")
    assert [round((left - lefts[0]) / (lefts[1] - lefts[0])) for left in lefts] == [0, 1, 2, 3, 9]
    ask(high="points > 2", day="weekday")
    page.get_by_role("img", name="Grid of s by high and day").wait_for()
    page.get_by_role("button", name="n", exact=True).click()
    expect(page.locator(".heatmap-label text", has_text="3")).to_have_count(5)
