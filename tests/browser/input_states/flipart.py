"""Sunday's frame, three turns from solved."""

from playwright.sync_api import expect

ROWS = "aAbBccf aadbcCf gDdEhhF GiieeHh giImmhl gJkKmLl gjjkMmp nNqOopP nnQqrRp"
BODY = "\n".join(("1", *ROWS.split(), "A1 B2"))


def states(page):
    yield "at the start"
    page.locator(".pivot").nth(0).tap()
    expect(page.locator(".turns b")).to_have_text("1")
    yield "after a turn"
    page.locator(".pivot").nth(1).tap()
    page.locator(".pivot").nth(1).tap()
