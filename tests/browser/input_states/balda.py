"""The largest board, with the longer alphabet."""

from playwright.sync_api import expect

ROWS = ("Щ" * 9,) * 2 + ("." * 9, ".ОТЩЩЩЩЩЩ", "КАРТОФЕЛЬ") + ("Щ" * 9,) * 4
BODY = "\n".join(("1", "ru", "9x9", "1", "7", *ROWS))


def states(page):
    def cell(row, column):
        return page.get_by_role("gridcell").nth(row * 9 + column)

    _, bonus, give_up_turn, submit = page.locator(".controls button").all()
    choices = page.locator(".balda-dialog button")
    yield "choosing a cell"
    cell(3, 0).tap()
    yield "choosing a letter"
    page.locator(".picker [data-letter=к]").tap()
    for column in range(3):
        cell(3, column).tap()
    yield "tracing"
    submit.tap()
    expect(page.locator(".side li")).to_have_count(2)
    bonus.tap()
    yield "choosing a bonus"
    choices.last.tap()
    give_up_turn.tap()
    yield "passing"
    # After the player's second pass the computer passes too, since it is ahead.
    choices.first.tap()
    expect(page.locator(".side li")).to_have_count(4)
    give_up_turn.tap()
    choices.first.tap()
