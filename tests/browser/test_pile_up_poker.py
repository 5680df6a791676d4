"""Pile-Up Poker in a browser."""

from random import Random

from playwright.sync_api import expect

from puzzlery._base.games import refereed
from puzzlery._rules.games.settings import configured
from puzzlery._rules.looks.parts import parts_of
from support.browser import assert_accessible, assert_fits, begin, results
from support.poker import PRO, WORKED, body_of

SCORE_VIEWS = """async (views) => {
    const { help } = JSON.parse(document.querySelector("#setup").textContent);
    const { score } = await import(help.replace("help.js", "scoring.js"));
    return views.map((view) => {
        const { lines, points } = score(view.grid.flat(), view.discards, view);
        return [lines.map(({ number, cells, cards, ...sent }) => sent), points];
    });
}"""


def simulated_views():
    for settings in ({}, PRO, {"lowestCard": 10, "joker": True, "payouts": {"two-pair": 200}}):
        game = configured(refereed("pile-up-poker"), settings)
        for random in map(Random, range(20)):
            state = game.start(game.parse("1\n1", None), random)
            while not state.is_over:
                state, _ = game.apply(state, game.move_type(**game.simulate(state, random)), 1)
                yield game.view(state)


def test_a_deal_is_played_by_taps_drags_and_keys_and_every_line_shows_its_worth(
    start_site, open_page
):
    site = start_site(files={"augmentations/pile-up-poker.json": {"refereed": True}})
    page = open_page(site, phone=True)
    puzzle = site.admin.add_puzzle("pile-up-poker", body_of(WORKED), "today").id
    begin(page, site, puzzle)
    confirm, total = page.locator(".confirm"), page.locator(".winnings")

    def card(name):
        return page.locator(f"button:has([data-card='{name}'])")

    def cell(row, column):
        return page.locator(f"[data-cell='{4 * row + column}']")

    def expect_line(words):
        expect(page.get_by_role("img", name=words, exact=True)).to_be_visible()

    def tap(*places):
        for each in places:
            each.tap()

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    # A card and then a cell, or a cell and then a card.
    tap(card("QH"), cell(0, 0), cell(0, 1), card("9H"))
    expect_line("Row 1: Straight flush is possible.")
    # A card must not catch a quick tap on a cell that it is gliding over.
    expect(page.locator("[data-card='9H']")).to_have_css("pointer-events", "none")
    tap(card("7H"), cell(0, 3))
    expect_line("Row 1: Flush is possible.")
    expect(confirm).to_be_disabled()
    tap(card("AC"), cell(0, 2))
    expect_line("Row 1: no hand.")
    tap(card("JH"), cell(2, 2))
    expect(page.locator("#toast")).to_contain_text("Only 4 go on the grid")
    # The jack is still picked up. It takes the ace's place, and then swaps with the seven.
    tap(cell(0, 2), card("JH"), card("7H"))
    expect_line("Row 1: Flush, $80.")
    begin(page, site, puzzle)  # The arrangement outlasts a reload.
    expect(cell(0, 3)).to_have_accessible_name(
        "Row 1, column 4, in the corners’ hand: jack of hearts"
    )
    expect(card("AC")).to_have_accessible_name("ace of clubs, to be discarded")
    expect(total).to_have_text("$80")
    assert_accessible(page)
    assert_fits(page)
    drawn = page.locator("#game [data-part]").evaluate_all("all => all.map((e) => e.dataset.part)")
    assert set(drawn) == parts_of("pile-up-poker").keys()
    confirm.dblclick()

    card("QC").drag_to(cell(1, 0))
    expect_line("Column 1: Pair, $5.")
    card("QC").drag_to(page.locator("[data-slot='0']"))
    expect_line("Column 1: nothing yet.")
    for column, name in enumerate(WORKED[1].split()[:4]):
        card(name).drag_to(cell(1, column))
    expect(total).to_have_text("$180")
    confirm.tap()

    # The hands are sorted: 8 9 10 J A, and then 6 10 10 10 K.
    expect(card("AD")).to_be_visible()
    cell(1, 0).focus()
    press("ArrowDown 1 Backspace 5 ArrowRight 3 ArrowRight 4 ArrowRight 2")
    expect(confirm).to_be_focused()
    page.keyboard.press("Enter")
    expect(card("6H")).to_be_focused()
    press("ArrowLeft Enter ArrowDown ArrowRight Space")
    expect(cell(3, 0)).to_have_accessible_name(
        "Row 4, column 1, in the corners’ hand: king of hearts"
    )
    tap(card("10S"), cell(3, 1), card("10C"), cell(3, 2), card("10H"), cell(3, 3))
    expect(page.locator("#announcer")).to_contain_text("Straight flush, $900. Discards: no hand.")
    expect(total).to_have_text("$6,925")
    confirm.tap()
    expect(results(page)).to_contain_text("6,925")

    # The page scores a draft by itself, and must always agree with the server.
    views = list(simulated_views())
    assert page.evaluate(SCORE_VIEWS, views) == [[view["lines"], view["points"]] for view in views]
