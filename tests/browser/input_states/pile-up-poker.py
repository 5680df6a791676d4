"""A fixed deal in which every line pays, so that every label has words."""

from playwright.sync_api import expect

from support.poker import WORKED, body_of

BODY = body_of(WORKED)


def states(page):
    yield "at the start"
    page.locator(".scoreboard button").tap()
    yield "with the payouts"
    page.locator("dialog[open] .primary").tap()
    for row, cards in enumerate(WORKED):
        for column, card in enumerate(cards.split()[:4]):
            page.locator(f"button:has([data-card='{card}'])").tap()
            page.locator(f"[data-cell='{4 * row + column}']").tap()
        expect(page.locator(".confirm")).to_have_attribute("aria-disabled", "false")
        if row == 3:
            yield "with every card placed"
        page.locator(".confirm").tap()
