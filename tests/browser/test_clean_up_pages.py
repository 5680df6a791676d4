from playwright.sync_api import expect

from support.browser import sign_in
from support.clean_up import leave_alone, sweep
from support.crossword_page import cell
from support.crosswords import PETS
from support.sites import leave_out_jobs

FILES = {"augmentations/crossword.json": {"refereed": True}, "augmentations/balda.json": {}}


def test_a_removed_guest_carries_on_as_a_newcomer_and_old_links_say_what_happened(
    start_site, page, monkeypatch
):
    leave_out_jobs(monkeypatch, "clean-up", "day change")
    site = start_site(files=FILES)
    sweep(site)
    guest = site.player()
    match = guest.start_match("balda")
    sign_in(page, site, guest)
    leave_alone(site, 91)
    sweep(site)

    page.goto(f"{site.url}/join/{match.invitation}")
    expect(page.locator("main")).to_contain_text("This invitation has expired")
    page.goto(f"{site.url}/play/{match.id}")
    expect(page.locator("main")).to_contain_text("removed after 90 days without a move")

    def remove_the_guest_first(route):
        site.sql("delete from players where id > 0")
        route.continue_()

    # The old cookie gives way to a new guest's, and that guest goes just as the play is to begin.
    page.route("**/api/v1/puzzles/*/play", remove_the_guest_first, times=1)
    page.goto(f"{site.url}/play/{site.admin.add_puzzle('crossword', PETS, 'today').id}")
    expect(page.locator("#help")).to_be_visible()
    page.keyboard.press("Enter")
    expect(cell(page, 0, 0)).to_be_visible()
    assert site.sql("select player_id from plays") == [(guest.id + 2,)]
