"""A double click, a stray Enter, Back or a second tab changes nothing that was not asked for."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits, decline, question, sign_in
from support.sites import board, finish

PATH = "augmentations/demo.json"
CHANGED = "Something changed while you were deciding"


@pytest.fixture
def site(start_site):
    return start_site({"leaderboards": [board()]})


@pytest.fixture
def page(site, open_page):
    admin, page = site.player("Ada"), open_page(site)
    site.admin.set_roles(admin.id, ["admin"])
    sign_in(page, site, admin)
    return page


def button(page, name):
    return page.get_by_role("button", name=name)


def stage(site, *names):
    site.admin.save_file(PATH, json.dumps({"leaderboards": [board(name) for name in names]}))


def production(site):
    return site.sql("select production_id from site")[0][0]


def planned(site):
    return site.sql("select revision_id, date::text from planned_deploy")


def dates(site):
    return [date for (date,) in site.sql("select date::text from puzzles order by id")]


def test_enter_never_deploys_and_in_the_day_box_it_offers_to_plan(site, page):
    stage(site, "points", "more")
    page.goto("/studio/deploy")
    page.get_by_label("Why, for the history").press("Enter")
    day = page.get_by_label("Or as this day opens")
    day.fill("2025-03-20")
    day.press("Enter")
    expect(question(page)).to_contain_text("revision 2 as 2025-03-20 opens?")
    expect(question(page)).to_contain_text("game-demo:more is added")
    page.keyboard.press("Enter")
    expect(question(page)).to_have_count(0)
    assert (production(site), planned(site)) == (1, [])
    day.press("Enter")
    agree(page)
    expect(page.locator("#outcome")).to_have_text("The deploy is planned.")
    assert (production(site), planned(site)) == (1, [(2, "2025-03-20")])


def test_a_rollback_shows_its_warnings_and_double_clicks_go_back_one_deploy(site, page):
    for names in (["points", "a"], ["points", "a", "b"]):
        stage(site, *names)
        site.admin.deploy()
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto("/studio/deploy")
    button(page, "Roll back to revision 2").dblclick(delay=150)
    warning = "The live board game-demo:b gets no more entries."
    expect(question(page)).to_contain_text("game-demo:b is removed")
    expect(question(page)).to_contain_text(warning)
    assert_accessible(page)
    assert_fits(page, down=False)
    assert production(site) == 3
    question(page).locator(".primary").dblclick(delay=150)
    expect(page.locator("#outcome")).to_have_text("Players now have revision 2.")
    expect(page.locator("#outcome + .warning")).to_contain_text(warning)
    page.go_back()
    assert production(site) == 2


def test_a_deploy_is_asked_again_if_a_plan_is_made_meanwhile_and_refused_if_stale(site, page):
    stage(site, "points", "a")
    page.goto("/studio/deploy")
    button(page, "Deploy revision 2 now").click()
    expect(question(page)).to_be_visible()
    site.api("POST", "/studio/deploy", site.admin, json={"date": "2025-03-20"})
    agree(page)
    expect(question(page)).to_contain_text(CHANGED)
    expect(question(page)).to_contain_text("planned for 2025-03-20, is cancelled")
    assert (production(site), planned(site)) == (1, [(2, "2025-03-20")])
    stage(site, "other")
    site.admin.deploy()
    agree(page)
    expect(page.locator("#refusal")).to_contain_text("Production is now revision 3, not 1")
    assert production(site) == 3


def test_cancelling_names_the_deploy_that_is_planned_now(site, page):
    for name, date in (("a", "2025-03-20"), ("b", "2025-03-21")):
        page.goto("/studio/deploy")
        stage(site, name)
        site.api("POST", "/studio/deploy", site.admin, json={"date": date})
    button(page, "Cancel it").click()
    expect(question(page)).to_contain_text("revision 3, planned for 2025-03-21")
    decline(page)
    assert planned(site) == [(3, "2025-03-21")]
    button(page, "Cancel it").click()
    agree(page)
    expect(page.locator("#outcome")).to_contain_text("cancelled")
    assert planned(site) == []


@pytest.mark.parametrize(
    ("day", "asked", "stored"),
    [("2025-03-02", "a day that has passed", "2025-03-02"), ("", "players now", "2025-03-12")],
)
def test_a_puzzle_that_would_open_at_once_is_asked_about(site, page, day, asked, stored):
    page.goto(f"/studio/puzzles/new?date={day}")
    page.get_by_label("Your text").fill("body")
    button(page, "Check and add").dblclick()
    expect(question(page)).to_contain_text(asked)
    expect(question(page)).to_contain_text("cannot be moved or withdrawn")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Your text")).to_have_value("body")
    assert dates(site) == []
    button(page, "Check and add").click()
    agree(page)
    expect(page.locator("#status")).to_contain_text("Added")
    assert dates(site) == [stored]


def test_moving_withdrawing_and_voiding_say_where_the_puzzle_is_now(site, page):
    todays, later = site.puzzle(), site.puzzle(date="2025-03-20")
    page.goto(f"/studio/puzzles/{later}")
    page.get_by_label("Another day").fill("2025-03-12")
    page.get_by_label("Another day").press("Enter")
    expect(question(page)).to_contain_text("opens to players at once")
    expect(question(page)).to_contain_text(f"already has puzzle {todays} that day")
    decline(page)
    button(page, "Withdraw").click()
    expect(question(page)).to_contain_text("from 2025-03-20?")
    site.api("PUT", f"/admin/puzzles/{later}/date", site.admin, json={"date": "2025-04-01"})
    agree(page)
    expect(question(page)).to_contain_text("from 2025-04-01?")
    decline(page)
    assert dates(site) == ["2025-03-12", "2025-04-01"]

    page.goto(f"/studio/puzzles/{todays}")
    button(page, "Void this puzzle").click()
    expect(question(page)).to_contain_text("finished it: 0.")
    finish(site.player(), todays, points=1)  # People go on playing, which must not prevent it.
    agree(page)
    expect(page.get_by_role("heading", name="Voided")).to_be_visible()


def test_a_stale_page_changes_only_the_role_that_was_ticked(site, page):
    bo = site.player("Bo")
    page.goto(f"/studio/people/{bo.id}")
    site.admin.set_roles(bo.id, ["designer"])
    page.get_by_label("Hidden").dblclick()
    expect(question(page)).to_contain_text("Hide Bo")
    decline(page)
    expect(page.get_by_label("Hidden")).not_to_be_checked()
    page.get_by_label("Analyst").click()
    expect(question(page)).to_contain_text("the analyst role?")
    assert bo.me().roles == ["player", "designer"]
    agree(page)
    expect(page.get_by_label("Designer")).to_be_checked()
    assert bo.me().roles == ["player", "designer", "analyst"]
    assert site.sql("select id from players where hidden") == []


@pytest.mark.parametrize("decision", ["Reset name", "Dismiss"])
def test_a_report_is_decided_on_the_name_that_was_shown(site, page, decision):
    pest = site.player("Pest")
    site.api("POST", "/name-reports", site.player(), json={"kind": "player", "id": pest.id})
    page.goto("/studio/people")
    button(page, decision).click()
    expect(question(page)).to_contain_text("“Pest”")
    site.api("PUT", "/me/name", pest, json={"name": "Reformed"})
    agree(page)
    expect(question(page)).to_contain_text("“Reformed”")
    assert pest.me().name == "Reformed"
    assert "Reformed" in site.api("GET", "/admin/name-reports", site.admin).text


def test_a_question_is_saved_and_downloaded_as_it_is_on_screen(site, page):
    def saved_filters():
        return [
            json.loads(query)["filter"] for (query,) in site.sql("select query from saved_queries")
        ]

    puzzle = site.puzzle()
    for points in (1, 2, 3):
        finish(site.player(), puzzle, points=points, time=10)
    page.goto("/analytics/query")
    cells, only = page.get_by_role("cell"), page.get_by_label("Only plays where")
    expect(cells).to_have_text(["2025-03-12", "3", "10"])
    only.fill("points > 1")
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1] == "2025-03-12,2,10"
    expect(cells).to_have_text(["2025-03-12", "2", "10"])
    only.fill("points > 2")
    page.get_by_label("Keep it for other analysts").fill("Ours")
    button(page, "Save").dblclick()
    expect(page.get_by_role("link", name="Ours")).to_be_visible()
    assert saved_filters() == ["points > 2"]

    only.fill("points > 0")
    button(page, "Save").click()
    expect(question(page)).to_contain_text(re.compile("Replace.*Ours.*points > 2"))
    decline(page)
    button(page, "Delete Ours").click()
    decline(page)
    assert saved_filters() == ["points > 2"]
    button(page, "Save").click()
    with page.expect_response(lambda reply: reply.status == 204):
        agree(page)
    assert saved_filters() == ["points > 0"]


def test_a_word_or_a_sheet_does_not_silently_undo_anothers_decision(site, page):
    def decisions():
        return dict(site.sql("select word, decision from word_decisions"))

    site.sql("insert into word_reports values ('en', 'rizzy', $1)", site.player().id)
    page.goto("/words/review")
    expect(page.locator("#rows li")).to_be_focused()
    site.api("PUT", "/admin/words/en/rizzy", site.admin, json={"decision": "reject"})
    page.keyboard.type("a")
    expect(page.locator("#alert")).to_contain_text("Someone else has just decided rizzy")
    data = b"list,word,decision\nen,rizzy,accept\nen,yeets,accept\n"
    sheet = {"name": "old.csv", "mimeType": "text/csv", "buffer": data}
    page.get_by_label("Upload decisions").set_input_files(sheet)
    expect(question(page)).to_contain_text("Words to accept (2): rizzy, yeets")
    expect(question(page)).to_contain_text("this reverses (1): rizzy")
    decline(page)
    assert decisions() == {"rizzy": "reject"}


def slow_double_click(page, control):
    """The page has time to change under the pointer between the two clicks."""
    control.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(400)


def test_a_double_click_removes_one_word_of_a_personal_dictionary(page):
    page.goto("/words")
    for word in ("zzxa", "zzxb", "zzxc"):
        page.get_by_label("Word", exact=True).fill(word)
        page.keyboard.press("Enter")
        expect(button(page, f"Remove {word}")).to_be_visible()
    slow_double_click(page, button(page, "Remove zzxa"))
    expect(page.locator("#mine button")).to_have_text(["zzxb ×", "zzxc ×"])


def test_the_second_click_of_a_double_click_follows_no_link(page):
    page.goto("/studio/deploy")
    page.get_by_role("link", name="Assets").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(400)
    expect(page).to_have_url(re.compile("/studio/deploy$"))


@pytest.mark.parametrize("name", ["Discard my changes", "Delete this file", "Remove this"])
def test_enter_twice_loses_nothing_from_a_draft(page, name):
    page.goto("/studio")
    expect(page.locator("#verdict")).to_have_text("No problems.")
    button(page, "Add a leaderboard").click()
    text = page.get_by_label("File text")
    expect(text).to_have_value(re.compile("new-leaderboard"))
    expect(page.locator("#form details[open]")).to_have_count(1)
    draft = text.input_value()
    button(page, name).press("Enter")
    expect(question(page)).to_be_visible()
    page.keyboard.press("Enter")
    expect(question(page)).to_have_count(0)
    expect(text).to_have_value(draft)
    button(page, name).click()
    agree(page)
    expect(text).not_to_have_value(draft)


def test_back_shows_the_generator_of_the_game_that_is_chosen(start_site, open_page):
    site = start_site(files={f"augmentations/{game}.json": {} for game in ("wardle", "sums")})
    designer, page = site.player(), open_page(site)
    site.admin.set_roles(designer.id, ["designer"])
    sign_in(page, site, designer)
    page.goto("/studio/puzzles/new")
    game = page.locator("#game")
    other = "sums" if game.input_value() == "wardle" else "wardle"
    game.select_option(other)
    page.goto("/studio/deploy")
    page.go_back()
    expect(game).to_have_value(other)
    expect(page.locator("[data-game]:visible")).to_have_attribute("data-game", other)


def test_back_keeps_the_dates_off_for_a_backfill_that_takes_none(site, page):
    stats = [{"stableID": "total", "valueExp": "1"}]
    config = {"leaderboards": [board()], "userAggregateStats": stats}
    site.admin.save_file(PATH, json.dumps(config))
    site.admin.deploy()
    page.goto("/studio/backfill")
    page.get_by_label("What to build").select_option("total")
    page.goto("/studio/deploy")
    page.go_back()
    expect(page.get_by_label("What to build")).to_have_value("total")
    expect(page.get_by_label("From")).to_be_disabled()


def test_two_tabs_share_one_draft_so_neither_writes_over_the_other(site, page):
    page.goto("/studio")
    other = page.context.new_page()
    other.goto(page.url)
    text = page.get_by_label("File text")
    for tab in (page, other):
        expect(tab.locator("#verdict")).to_have_text("No problems.")
    text.fill(text.input_value().replace("game-demo:points", "game-demo:mine"))
    expect(other.get_by_label("File text")).to_have_value(re.compile("game-demo:mine"))
    button(other, "Add a leaderboard").click()
    both = re.compile("game-demo:mine.*new-leaderboard", re.DOTALL)
    expect(text).to_have_value(both)
    page.reload()
    expect(text).to_have_value(both)

    button(other, "Discard my changes").click()
    agree(other)
    expect(text).to_have_value(re.compile("game-demo:points"))
    expect(page.locator("#status")).to_have_text("Nothing to save.")
    other.close()


def test_a_side_of_a_conflict_is_chosen_only_after_a_question(site, page):
    page.set_viewport_size({"width": 320, "height": 560})
    page.goto("/studio")
    text = page.get_by_label("File text")
    expect(page.locator("#verdict")).to_have_text("No problems.")
    for choice, theirs, kept in [
        ("Keep my version", "a", "mine"),
        ("Take their version", "b", "b"),
    ]:
        text.fill(json.dumps({"leaderboards": [board("mine")]}))
        stage(site, theirs)
        button(page, "Save to staging").click()
        button(page, choice).click()
        decline(page)
        expect(text).to_have_value(re.compile("game-demo:mine"))
        button(page, choice).click()
        agree(page)
        expect(page.locator("#conflicts")).to_be_hidden()
        expect(text).to_have_value(re.compile(f'game-demo:{kept}"'))

    button(page, "Delete this file").click()
    assert "augmentations/<wbr>demo.json" in question(page).inner_html()


def test_an_asset_is_replaced_only_after_a_question(site, page):
    site.admin.save_file("assets/a.css", "/* old */")
    page.goto("/studio/assets")
    for answer, kept in [(decline, b"/* old */"), (agree, b"/* new */")]:
        upload = {"name": "a.css", "mimeType": "text/css", "buffer": b"/* new */"}
        page.get_by_label("Files to add").set_input_files(upload)
        button(page, "Upload").click()
        expect(question(page)).to_contain_text("Replace assets/a.css")
        answer(page)
        expect(page.locator("#assets li")).to_have_count(1)
        expect(page.locator("#status")).to_contain_text(
            "as it was" if answer is decline else "is in staging"
        )
        assert site.admin.read_file("assets/a.css") == kept


def test_a_game_leaves_an_event_only_after_a_question(site, page):
    event = {
        "displayName": "E",
        "from": "2025-04-01",
        "to": "2025-04-01",
        "games": [{"game": "demo"}],
    }
    site.admin.save_file("events/e.json", json.dumps(event))
    page.goto("/studio?file=events/e.json")
    part = page.get_by_role("region", name="In demo")
    for answer, left in [(decline, 1), (agree, 0)]:
        button(part, "Remove").click()
        expect(question(page)).to_contain_text("Remove demo from this event?")
        answer(page)
        expect(part).to_have_count(left)


def test_a_new_variant_starts_over_only_after_a_question(start_site, open_page):
    site = start_site(files={"augmentations/wardle.json": {}})
    designer, page = site.player(), open_page(site)
    site.admin.set_roles(designer.id, ["designer"])
    sign_in(page, site, designer)
    page.set_viewport_size({"width": 320, "height": 560})
    page.goto("/studio/new-variant")
    heights = page.locator(".step > h2").evaluate_all("all => all.map(h => h.offsetHeight)")
    assert len(set(heights)) == 1, "A step's heading has wrapped."
    name = page.get_by_role("textbox", name="Name", exact=True)
    name.fill("Odd")
    for answer, left in [(decline, "Odd"), (agree, "")]:
        button(page, "Start over").click()
        answer(page)
        expect(name).to_have_value(left)
