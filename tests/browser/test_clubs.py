import random
import re

from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits
from support.puzzles import play_out

NEWS = {"stableID": "top", "deedID": "points", "formatString": "scored %@"}
BADGE = {"notableName": "speedy", "title": "Speedy", "valueExp": "time < 60"}
CONFIG = {"news": [NEWS], "completionNotables": [BADGE]}


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).last.click()


def test_three_players_form_a_club_and_race_across_two_games(start_site, open_page):
    games = ("slidefive", "typeshift")
    site = start_site(files={f"augmentations/{game}.json": CONFIG for game in games})
    ada, bo, cy = open_page(site), open_page(site, phone=True, dark=True), open_page(site)
    ada.goto("/clubs")
    ada.get_by_label("Club name").fill("<b>Early</b> birds")
    ada.get_by_label("Your name").fill("Ada")
    press(ada, "Create the club")
    expect(ada.get_by_label("Invitation link")).to_have_value(re.compile("^http"))
    link = ada.get_by_label("Invitation link").input_value()
    for page, name in ((bo, "Bo"), (cy, "<i>Cy")):
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        press(page, "Join the club")
        expect(page.get_by_role("heading", name="Who has played")).to_be_visible()
        expect(page.locator("h1")).to_have_text("<b>Early</b> birds")

    def play(page, game, seconds):
        [token] = [
            each["value"] for each in page.context.cookies() if each["value"].startswith("pzl_")
        ]
        player = site.client(token)
        [puzzle] = [each for each in player.daily().puzzles if each.game == game]
        play_out(site, player, puzzle, random.Random(1), seconds=seconds)

    for page, times in ((ada, (100, 200)), (bo, (45, 120)), (cy, (70,))):
        for game, seconds in zip(games, times, strict=False):
            play(page, game, seconds)

    press(ada, "New board")
    press(ada, "The daily race")
    ada.get_by_label("Score", exact=True).fill("slidefive.time + typeshift.tme")
    expect(ada.locator("#valueExp-remarks")).to_contain_text("Did you mean time?")
    ada.get_by_label("Score", exact=True).fill("slidefive.time + typeshift.time")
    expect(ada.locator("#preview tbody tr")).to_have_text(["1 Bo 2:45", "2 Ada You 5:00"])
    expect(ada.locator("#preview")).to_contain_text("Still to play Typeshift: <i>Cy")
    assert_accessible(ada)
    press(ada, "Save the board")
    expect(ada.locator(".club-board h2")).to_have_text("The daily race")

    play(cy, "typeshift", 130)
    bo.reload()
    ranks = ["1 Bo You 2:45", "2 <i>Cy 3:20", "3 Ada 5:00"]
    expect(bo.locator(".club-board tbody tr")).to_have_text(ranks)
    expect(bo.locator("#news li", has_text="scored")).to_have_count(6)
    expect(bo.locator("#news li", has_text="Speedy").locator(".player")).to_have_text(["Bo"])
    bo.get_by_role("combobox").select_option("game-typeshift:time")
    press(bo, "Show")
    expect(bo.locator("#site-board tbody tr").first).to_have_text("1 Bo You 2:00")
    assert_accessible(bo)
    assert_fits(bo, down=False)

    press(ada, "Members and invitation")
    ada.locator(".roster li", has_text="Cy").get_by_role("button", name="Remove").click()
    agree(ada)
    expect(ada.locator(".roster li")).to_have_count(2)
    cy.goto(link)
    expect(cy.locator("main")).to_contain_text("This link has been replaced")
    press(ada, "Make owner")
    agree(ada)
    expect(ada.locator(".roster li", has_text=re.compile("Owner"))).to_have_text(
        re.compile(r"Bo\s+Owner")
    )
    press(ada, "Leave the club")
    agree(ada)
    expect(ada.locator("h1")).to_have_text("Clubs")
    expect(ada.locator(".club-link")).to_have_count(0)
