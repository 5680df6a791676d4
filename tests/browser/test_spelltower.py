"""SpellTower in a browser."""

from random import Random

import pytest
from playwright.sync_api import expect

from puzzlery_games import Order, word_list
from puzzlery_games._spelltower import SpellTower, solution
from support.browser import assert_accessible, assert_fits, begin, results

GAME = SpellTower()
PETS = "1\n4x3\nDOGS\nCaT_\nTQSH\n0,0,4\n"


@pytest.fixture(scope="module")
def tower():
    body = GAME.generate(Order(random=Random(1), words=word_list))
    return body, GAME.parse(body, word_list("en"))


@pytest.fixture
def start(start_site, open_page):
    site = start_site()

    def start_(body, **device):
        page = open_page(site, **device)
        begin(page, site, site.admin.add_puzzle("spelltower", body, "today").id)
        return page

    return start_


def cell(page, row, column):
    return page.locator(f"#cell-{row}-{column}")


def places(page, selector="[aria-selected=true]"):
    ids = page.locator(f".board {selector}").evaluate_all("all => all.map((each) => each.id)")
    return [[int(part) for part in each.split("-")[1:]] for each in ids]


def assert_first_on_leaderboard(page):
    results(page).locator("a[href*=leaderboard]").first.press("Enter")
    expect(page.locator(".standings .mine .rank").first).to_have_text("1")


def test_dragging_clears_a_generated_tower_and_each_preview_is_the_servers_result(start, tower):
    body, puzzle = tower
    page = start(body)
    assert_fits(page)
    box = page.get_by_role("grid").bounding_box()
    size = box["width"] / puzzle.width
    for played, path in enumerate(solution(puzzle), 1):
        for step, (row, column) in enumerate(path):
            # Off centre, so that diagonals cut the corners of other tiles.
            page.mouse.move(box["x"] + (column + 0.7) * size, box["y"] + (row + 0.5) * size)
            if not step:
                page.mouse.down()
        worth, doomed = (
            page.inner_text(".worth"),
            places(page, ":is(.doomed, [aria-selected=true])"),
        )
        with page.expect_response(lambda reply: reply.request.method != "GET") as sent:
            page.mouse.up()
        result = sent.value.json()["result"]
        assert (worth, doomed) == (f"+{result['points']}", result["cleared"])
        expect(page.locator(".scoreboard button b")).to_have_text(str(played))
    expect(page.locator(".preview .word")).to_have_text("Full clear! +1,000")
    expect(page.locator(".points b")).to_have_text(f"{puzzle.par:,}")
    expect(results(page).locator("h2").first).to_have_text("Nicely done!")
    assert_first_on_leaderboard(page)


def test_the_keyboard_alone_types_switches_paths_walks_and_gives_up(start):
    page = start(PETS, reduced_motion="reduce")
    press = page.keyboard.press
    page.keyboard.type("dog\n")
    expect(page.locator("#toast")).to_have_text("A numbered tile needs a longer word.")
    page.keyboard.type("catzz")
    expect(page.locator(".preview .note")).to_have_text("No path spells this")
    press("Delete")
    press("Backspace")
    assert places(page) == [[1, 0], [1, 1], [1, 2]]
    press("Tab")
    assert places(page) == [[1, 0], [1, 1], [2, 0]]
    page.reload()
    expect(page.locator(".worth")).to_have_text("+42")
    assert_accessible(page)
    press("Escape")
    assert places(page) == []

    press("Tab")
    expect(page.get_by_role("grid")).to_be_focused()
    for key in ("ArrowUp", "Space", "ArrowRight", "Space", "ArrowRight", "Space", "Enter"):
        press(key)
    expect(page.locator("#announcer")).to_contain_text("Played CAT for 42 points")
    page.get_by_role("button", name="done").press("Enter")
    press("Tab")
    press("Enter")
    expect(page.locator(".preview .word")).to_have_text("Finished with 8 tiles left")
    expect(results(page).locator("h2").first).to_have_text("That’s a start")
    assert_first_on_leaderboard(page)


def test_the_count_of_tiles_left_is_not_cut_short_beside_the_results(start, tower):
    page = start(tower[0], reduced_motion="reduce")
    page.get_by_role("button", name="done").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(results(page).locator("h2").first).to_be_visible()
    ending = page.locator(".preview .word")
    expect(ending).to_have_text("Finished with 117 tiles left")
    assert ending.evaluate("(line) => line.scrollWidth - line.clientWidth") == 0


@pytest.mark.parametrize("landscape", [False, True])
def test_taps_play_a_word_on_a_small_phone_and_finishing_asks_first(start, tower, landscape):
    body, puzzle = tower
    page = start(body, phone=True, landscape=landscape, dark=landscape)
    assert cell(page, 0, 0).bounding_box()["height"] >= 26
    path = solution(puzzle)[0]
    for place in path:
        cell(page, *place).tap()
    assert places(page) == sorted(path)
    assert_fits(page)
    assert_accessible(page)
    cell(page, *path[-1]).tap()
    expect(page.locator(".scoreboard button b")).to_have_text("1")
    for answer in ("Keep playing", "Finish"):
        page.get_by_role("button", name="done").tap()
        page.get_by_role("button", name=answer).tap()
    expect(results(page)).to_be_visible()
