"""Cube Clear in a browser."""

from random import Random

from playwright.sync_api import expect

from puzzlery_games import Order, word_list
from puzzlery_games._cube_clear import CubeClear
from support.browser import assert_accessible, begin, results

GAME = CubeClear()


def drag(page, path):
    box = page.get_by_role("grid").bounding_box()
    size = box["width"] / 6
    for step, (row, column) in enumerate(path):
        page.mouse.move(box["x"] + (column + 0.5) * size, box["y"] + (row + 0.5) * size)
        if not step:
            page.mouse.down()


def test_words_are_typed_taken_back_and_dragged_to_a_full_clear(start_site, open_page):
    body = GAME.generate(Order(random=Random(0), words=word_list))
    proof = GAME.parse(body, word_list("en")).proof
    site = start_site()
    page = open_page(site)
    begin(page, site, site.admin.add_puzzle("cube-clear", body, "today").id)
    left, played, table = page.locator(".left b"), page.locator(".slots b"), page.locator(".cubes")

    for take_back in (
        lambda: page.keyboard.press("Control+z"),
        page.get_by_role("button", name="Restart").click,
    ):
        page.keyboard.type(f"{proof[0].word}\n")
        expect(played).to_have_text([proof[0].word.upper()])
        take_back()
        expect(left).to_have_text("36")
        expect(page.locator(".goal")).to_contain_text("Best:")
    assert_accessible(page)

    for step, remaining in zip(proof, [*(len(each.tower) for each in proof[1:]), 0], strict=True):
        expect(table).to_have_attribute("aria-busy", "false")
        drag(page, step.path)
        marked = page.locator(".board :is(.doomed, [aria-selected=true])")
        expect(marked).to_have_count(len(step.tower) - remaining)
        page.mouse.up()
        expect(left).to_have_text(str(remaining))
    expect(page.locator(".word-bar")).to_contain_text("Right on par")
    expect(results(page)).to_contain_text("Gold medal")
    expect(page.locator(".known-clear p b")).to_have_text([step.word.upper() for step in proof])
