"""A pawn can promote and mate, and the knight's move to h4 lets Black mate instead."""

from playwright.sync_api import expect

BODY = "1r4k1/P4ppp/8/5N2/8/8/5PPP/6K1 w - - 0 1"


def states(page):
    def tap(*squares):
        for square in squares:
            page.locator(f"[data-square={square}]").tap()

    tap("f5", "h4")
    yield "confirming a move"
    tap("h4")
    expect(page.locator(".chess")).to_have_attribute("data-stage", "ended")
    yield "mated, with an undo"
    page.locator(".undo").tap()
    expect(page.locator(".chess")).to_have_attribute("data-stage", "ready")
    tap("a7", "b8")
    expect(page.locator(".chess-question")).to_be_visible()
    yield "promoting"
    page.locator(".promotion").first.tap()
