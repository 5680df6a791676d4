from playwright.sync_api import expect

BODY = "1\nDSTAHBE\nAOLWIRP\nELIONAZ\nADIECFG\nYKNTDRE\nDINGY\n"


def states(page):
    yield "at the start"
    for count, word in enumerate(("slick", "sonar", "dandy", "tinge"), 1):
        page.keyboard.type(f"{word}\n")
        expect(page.locator(".guesses li")).to_have_count(count)
    yield "with guesses"
    page.keyboard.type("dingy\n")
