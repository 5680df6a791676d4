from playwright.sync_api import expect

from puzzlery._base.games import refereed
from support.browser import assert_accessible, assert_fits, sign_in

TWO_GAMES = {"augmentations/slidefive.json": {}, "augmentations/typeshift.json": {}}


def test_players_lose_one_card_and_designers_are_told_why(start_site, open_page, monkeypatch):
    monkeypatch.setattr(refereed("slidefive"), "thumbnail", lambda puzzle: {}["<b>rows</b>"])
    site = start_site(files=TWO_GAMES)
    page = open_page(phone=True)
    designer = site.player()
    site.admin.set_roles(designer.id, ["designer"])
    sign_in(page, site, designer)
    page.goto(site.url)
    expect(page.locator(".cards h2")).to_have_text(["Typeshift"])
    for path in ("/studio", "/studio/puzzles", "/studio/health"):
        page.goto(site.url + path)
        expect(page.locator(".note.error").first).to_contain_text("KeyError: '<b>rows</b>'")
        assert_fits(page, down=False)
    assert_accessible(page)
