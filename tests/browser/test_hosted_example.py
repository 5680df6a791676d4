"""Equinox, the example of a hosted game, played on the real site through both contracts."""

import itertools
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import (
    PHONE_ON_ITS_SIDE,
    assert_accessible,
    assert_fits,
    begin,
    results,
    sign_in,
)
from support.builds import zipped
from support.served import wait_until

EXAMPLE = Path(__file__).parents[2] / "examples/equinox"
PUZZLES = sorted(EXAMPLE.glob("puzzles/*.txt"))
BODY = PUZZLES[-1].read_text()
BALANCED = [
    line
    for line in map("".join, itertools.product("SM", repeat=6))
    if line.count("S") == 3 and "SSS" not in line and "MMM" not in line
]
# Runs in the game's frame before the game, and takes the other contract's fields away.
ONLY = """
if (window !== top) addEventListener("message", ({ data: { type, data } }) => {
  if (type === "READY_DATA") for (const name of %s) delete data[name];
});
else addEventListener("message", ({ data }) => ((window.heard ??= {})[data.type] = data));
"""
OTHERS_FIELDS = {"1.0": ["game", "session"], "1.1": ["startOrFindGameplay"]}


def fits(pattern, line):
    signs = zip(line[1::2], pattern, pattern[1:], strict=False)
    return all(mark in (".", ours) for mark, ours in zip(line[::2], pattern, strict=True)) and all(
        sign == " " or (a == b) == (sign == "=") for sign, a, b in signs
    )


def deduced(body):
    """Fills only what one row or column forces, so a full result is the only solution."""
    picture = [list(row.ljust(11)) for row in body.splitlines()]
    for _ in range(2 * 36):
        for line in picture[::2]:
            ways = [pattern for pattern in BALANCED if fits(pattern, line)]
            assert ways
            line[::2] = [m[0] if len(set(m)) == 1 else "." for m in zip(*ways, strict=True)]
        picture = [list(column) for column in zip(*picture, strict=True)]
    return "".join("".join(row[::2]) for row in picture[::2])


SOLUTION = deduced(BODY)
GIVENS = "".join(row[::2] for row in BODY.splitlines()[::2])
GAPS = [cell for cell, mark in enumerate(GIVENS) if mark == "."]


def test_a_week_of_puzzles_each_has_one_solution_that_needs_no_guess():
    solutions = {deduced(path.read_text()) for path in PUZZLES}
    assert len(solutions) == 7
    assert "." not in "".join(solutions)
    assert "." in deduced(re.sub("[=x]", " ", BODY))


def test_the_manifest_draws_no_warning(puzzlery):
    assert "no problems" in puzzlery("check", "--game", "equinox", EXAMPLE / "puzzmo.json").output


@pytest.fixture
def start(start_site, open_page):
    def start_(contract, **device):
        paths = filter(Path.is_file, EXAMPLE.rglob("*"))
        files = {str(path.relative_to(EXAMPLE)): path.read_bytes() for path in paths}
        index = files["game/index.html"].decode()
        files["game/index.html"] = index.replace('content="1.1"', f'content="{contract}"').encode()
        site = start_site({})
        site.admin.add_game(zipped(files))
        site.admin.deploy()
        page = open_page(site, **device)
        page.add_init_script(ONLY % json.dumps(OTHERS_FIELDS[contract]))
        sign_in(page, site, site.player("Ada"))
        begin(page, site, site.admin.add_puzzle("equinox", BODY, "today").id)
        expect_sky(page, GIVENS)
        assert heard(page, "READY")["json"].get("runtimeContract", "1.0") == contract
        return site, page

    return start_


def game(page):
    return page.frame_locator("#game iframe")


def cell(page, index):
    return game(page).get_by_role("gridcell").nth(index)


def heard(page, kind):
    return page.evaluate("(kind) => heard[kind]", kind)


def expect_sky(page, sky):
    expect(game(page).locator("main")).not_to_have_class("paused")
    labels = (
        game(page).get_by_role("gridcell").evaluate_all("all => all.map((one) => one.ariaLabel)")
    )
    marks = {"sun": "S", "moon": "M", "empty": "."}
    assert "".join(marks[re.search(r": (\w+)", label)[1]] for label in labels) == sky


def filled(cells):
    return "".join(SOLUTION[at] if at in cells else mark for at, mark in enumerate(GIVENS))


def orbit(length):
    paths = [[start] for start in range(36)]
    for _ in range(length - 1):
        paths = [
            [*path, to]
            for path in paths
            for to in range(36)
            if abs(to // 6 - path[-1] // 6) + abs(to % 6 - path[-1] % 6) == 1
            and SOLUTION[to] != SOLUTION[path[-1]]
            and to not in path
        ]
    return paths[0]


def board(site, name):
    entries = site.admin.leaderboard(f"game-equinox:{name}").entries
    return [(entry.player.name, entry.value) for entry in entries]


def test_on_a_phone_contract_1_0_plays_by_the_hosts_keyboard_and_resumes_with_its_clock(start):
    site, page = start("1.0", phone=True, viewport={"width": 360, "height": 480})

    def put(index):
        # A tap chooses the cell, and makes it a sun.
        cell(page, index).tap()
        if SOLUTION[index] == "M":
            page.locator("#keyboard").get_by_role("button", name="Moon").tap()
            expect(cell(page, index)).to_have_attribute("data-mark", "moon")

    expect(page.locator("#tutorial")).to_contain_text("Place a sun or a moon")
    for index in GAPS[:6]:
        put(index)
    expect(page.locator("#tutorial")).to_contain_text("Fill the sky")
    assert_fits(page)
    assert game(page).locator("html").evaluate("(root) => root.scrollHeight <= innerHeight")
    expect(page.locator("#clock")).not_to_have_text(re.compile("0:0[01]"))
    page.locator("#keyboard").get_by_role("button", name="Backspace").tap()
    wait_until(
        lambda: site.sql("select from saved_states where state like $1", f"%{filled(GAPS[:5])}%")
    )
    saved = heard(page, "UPLOAD_NEW_GAME_STATE")["json"]["input"]["elapsedTimeSecs"]

    page.set_viewport_size(PHONE_ON_ITS_SIDE)
    page.get_by_role("button", name="Pause").tap()
    expect(game(page).locator("main")).to_have_class("paused")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect_sky(page, filled(GAPS[:5]))
    put(GAPS[5])
    assert heard(page, "UPLOAD_NEW_GAME_STATE")["json"]["input"]["elapsedTimeSecs"] > saved >= 2
    for index in GAPS[6:]:
        put(index)
    expect(results(page)).to_contain_text("Clear Skies")
    expect(page.locator("#keyboard")).to_be_hidden()
    assert board(site, "weekly") == [("Ada", 100)]
    results(page).locator("a[href*=leaderboard]").first.tap()
    expect(page.get_by_role("row").filter(has_text="Ada").first).to_be_visible()


def test_on_a_desktop_contract_1_1_plays_by_keys_finishes_once_and_plays_on(start):
    site, page = start("1.1")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.keyboard.press("h")
    expect(game(page).get_by_role("status")).to_contain_text(
        "is a moon. A sun would leave a broken"
    )
    expect(page.locator("#clock")).to_contain_text("+0:15")
    page.get_by_role("button", name="Settings").click()
    expect(game(page).locator("main")).to_have_class("paused")
    page.get_by_label("The first tap places").select_option("A moon")
    page.get_by_role("button", name="Done").click()
    page.emulate_media(color_scheme="dark")
    expect(game(page).locator("html")).to_have_css("color-scheme", "dark")

    page.reload()
    expect(page.locator("#clock")).to_contain_text("+0:15")
    for index in (0, 1, 2):
        cell(page, index).click()
    expect(cell(page, 0)).to_have_accessible_name(re.compile("moon, breaks a rule"))
    for key in ("u", "u", "u", "ArrowUp"):
        page.keyboard.press(key)
    assert_accessible(page)
    assert_accessible(page.frames[1])
    for index, mark in enumerate(SOLUTION):
        page.keyboard.press(mark.lower())
        for key in ["ArrowRight"] if index % 6 < 5 else ["ArrowDown", *["ArrowLeft"] * 5]:
            page.keyboard.press(key)
    expect(results(page)).to_contain_text("Day and night are in balance")
    completion = heard(page, "GAME_COMPLETED")
    seconds = round(completion["json"]["input"]["elapsedTimeSecs"]) + 15
    completion["json"]["config"]["deeds"] += [{"id": "time", "value": 1}]

    for length in (3, 5):
        for _ in range(2):
            page.frames[1].evaluate("(again) => parent.postMessage(again, '*')", completion)
        for index in orbit(length):
            cell(page, index).click()
        expect(results(page)).to_contain_text(f"{length} cells")
        page.reload()
        expect_sky(page, SOLUTION)
    assert sum(url.endswith("/complete") for url in requests) == 1
    assert board(site, "time") == [("Ada", seconds)]
    assert board(site, "weekly") == [("Ada", 100 - 10 - 3 * 2)]
    assert board(site, "orbit") == [("Ada", 5)]
