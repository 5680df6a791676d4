"""A board of the usual size, whose proof gives it a par and a review."""

from playwright.sync_api import expect

BODY = """1
6x6
ANRLAI
ELAICS
SSLNOS
IIYHIE
CLSIHC
OUTAEM
CLOUT 4,0 4,1 5,0 5,1 5,2
CLASS 1,4 1,3 0,4 1,5 2,5
HARNESS 4,3 3,2 2,2 3,1 4,0 5,0 5,1
MICE 5,5 4,4 4,5 5,4
"""


def states(page):
    yield "at the start"
    for cell in BODY.splitlines()[8].split()[1:]:
        page.locator(f"#cell-{cell.replace(',', '-')}").tap()
    yield "tracing"
    page.locator(".word-bar .primary").tap()
    expect(page.locator(".slots b")).to_have_count(1)
    yield "with a word played"
    page.locator(".buttons .stop").tap()
    yield "finishing"
    page.locator("dialog[open] .primary").tap()
    expect(page.locator(".known-clear li").first).to_be_visible()
