"""The guided page that makes a variant."""

import pytest
from playwright.sync_api import expect

from support.browser import (
    agree,
    assert_accessible,
    assert_fits,
    begin,
    question,
    results,
    sign_in,
)

STILL = {"reduced_motion": "reduce"}


@pytest.fixture
def site(start_site):
    games = ("slidefive", "wardle")
    return start_site(files={f"augmentations/{game}.json": {} for game in games})


@pytest.fixture
def open_guide(site, open_page):
    designer = site.player()
    site.admin.set_roles(designer.id, ["designer"])

    def open_(**device):
        page = open_page(site, **STILL, **device)
        sign_in(page, site, designer)
        page.goto("/studio")
        page.get_by_role("link", name="New variant").click()
        page.get_by_role("radio", name="Wardle").check()
        return page

    return open_


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_new_variant_goes_from_nothing_to_a_players_finish_screen(site, open_guide, open_page):
    page = open_guide()
    box(page, "Name").fill("Четыре без Е")
    page.get_by_role("combobox", name="Word length").select_option("4")
    box(page, "Word filter").fill("!includes(word, 'e')")
    box(page, "Themed words").fill("moon")
    page.get_by_role("switch", name="Computer").uncheck()
    box(page, "Help for players").fill("No word has an **E**.")
    page.get_by_role("radio", name="Lagoon").check()
    page.get_by_label("Twist").select_option(label="In a mirror")
    expect(box(page, "Slug")).to_have_attribute("placeholder", "chetyre-bez-e")
    expect(page.locator("#summary")).to_contain_text("Word length: 4")

    press(page, "Generate and play")
    expect(page.locator("#help[open]")).to_contain_text("No word has an E.")
    press(page, "Let")
    expect(page.locator(".player [data-part=row]").first.locator("> *")).to_have_count(4)
    page.get_by_role("link", name="Keep editing").click()

    page.get_by_role("switch", name="leaderboard of its own").check()
    box(page, "Board’s name").fill("Fewest guesses")
    page.get_by_role("combobox", name="Rank players by").select_option("moves")
    page.get_by_label("First place goes to").select_option(label="The lowest")
    press(page, "13 March 2025")
    expect(page.locator("#outlook")).to_contain_text("Thursday, 13 March 2025")
    assert_accessible(page)
    press(page, "Save and review")
    press(page, "Deploy revision")
    expect(question(page)).to_contain_text("wardle / chetyre-bez-e: the variant is added.")
    assert site.admin.files().production == 1
    agree(page)
    expect(page.locator("#outcome")).to_contain_text("Players now have")

    site.clock.advance(days=1)
    [puzzle] = [each for each in site.player().daily().puzzles if each.game == "wardle"]
    assert puzzle.display_name == "Четыре без Е"
    player = open_page(site, **STILL)
    begin(player, site, puzzle.id)
    expect(player.locator("[data-part=board]")).to_have_css("scale", "-1 1")
    expect(player.locator(".bar")).to_have_css("background-color", "rgb(47, 208, 192)")
    player.keyboard.type("moon\n")
    expect(results(player)).to_contain_text("Fewest guesses")


def test_errors_stand_beside_their_fields_and_nothing_typed_is_lost(site, open_guide):
    page = open_guide(phone=True)
    box(page, "Word filter").fill("includes(wrd, 'e')")
    press(page, "12 March 2025")
    page.get_by_label("A later day").fill("2026-04-01")
    page.get_by_label("Every Friday").check()
    press(page, "Save and review")
    expect(box(page, "Name")).to_be_focused()
    expect(box(page, "Name")).to_have_accessible_description("Give the variant a name.")
    expect(box(page, "Word filter")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("[data-remarks=days]")).to_contain_text("Today's puzzle is already open")
    assert_fits(page, down=False)
    assert_accessible(page)
    assert site.admin.files().revision == 1

    box(page, "Name").fill("Oops")
    page.get_by_role("radio", name="Slidefive").check()
    for leave in (page.reload, lambda: (page.goto("/archive"), page.go_back())):
        leave()
        expect(page.get_by_role("radio", name="Slidefive")).to_be_checked()
        expect(box(page, "Name")).to_have_value("Oops")
        expect(page.get_by_label("Every Friday")).to_be_checked()
        expect(page.locator("#picked")).to_contain_text("12 March 2025")
        expect(page.locator("#outlook")).to_contain_text("on 2 days and every Friday")
    page.get_by_role("radio", name="Wardle").check()
    expect(box(page, "Word filter")).to_have_value("includes(wrd, 'e')")
