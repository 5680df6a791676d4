"""The widest built-in board."""

from playwright.sync_api import expect

from support.browser import take_hint

CORE = ("heavies", "healers", "hubbubs", "hybrids", "holdups", "hastens")
ROWS = ("HAAVEBS", "*OLTIR*", "*ESLUP*", "*UBR*N*", "*Y*D*D*", "***B*E*")
BODY = "\n".join(("1", "7x6", "6", "0", "0, 2, 2, 3, 1, 3, 0", *ROWS, *CORE))


def states(page):
    yield "at the start"
    page.keyboard.type("".join(f"{word}\n" for word in CORE[:4]))
    expect(page.locator(".words .core")).to_have_count(4)
    page.locator(".hints button").tap()
    yield "seeing a hint's cost"
    take_hint(page)
    expect(page.locator(".clue")).not_to_be_empty()
    yield "with words and a hint"
    page.keyboard.type("".join(f"{word}\n" for word in CORE[4:]))
