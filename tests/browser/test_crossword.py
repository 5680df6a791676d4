import re

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, begin, results, sign_in
from support.crossword_page import cell, simulated, tool
from support.crosswords import PETS, across
from support.served import wait_until

RING = """\
## Metadata

Title: Ring
Author: <b>The tests</b>

## Grid

SPARE
T#L#A
ALOES
R#N#E
SEEDS

## Clues

A1. Extra {/<i>tyre</i>/} ~ SPARE
A1 ^Hint: One more than you need
A4. Soothing plants ~ ALOES
A4 ^Refs: A5
A5. What 4 Across grow from ~ SEEDS
D1. Night lights ~ STARS
D2. Solo ~ ALONE
D3. Relaxes ~ EASES

## Notes

Thanks for solving.
"""
REBUS = """\
## Metadata

Rebus: 1=OG

## Grid

cAT
O#O
D1S

## Start

..T
...
...

## Clues

A1. It says meow ~ CAT
A1 ^Hint: A kitten, grown up
A3. They bark ~ D|OGS
D1. Fish with chips ~ COD
D2. Small print, in brief ~ TOS
"""
LETTERS = """rows => rows.map((row) => [...row.children]
    .map((cell) => (cell.matches(".block") ? "#" : cell.dataset.letter || ".")).join(""))
    .join(" ")"""
CURSOR = """(cell) => {
    const index = (element) => [...element.parentElement.children].indexOf(element);
    const { clue } = document.querySelector("li[aria-current]").dataset;
    return `${clue} ${index(cell.parentElement)},${index(cell)}`;
}"""


@pytest.fixture
def site(start_site):
    return start_site(files={"augmentations/crossword.json": {"refereed": True}})


def letters(page, within="#game"):
    return page.locator(f"{within} [role=row]").evaluate_all(LETTERS)


def cursor(page):
    return page.locator("[data-light=cursor]").evaluate(CURSOR)


def press(page, keys):
    """Where the cursor is afterwards."""
    for key in keys.split():
        page.keyboard.press(key)
    return cursor(page)


def tap_keys(page, *keys):
    for key in keys:
        page.locator(f"[data-key='{key}']").tap()


def choose(page, group, choice):
    page.get_by_role("group", name=group).get_by_role("button", name=choice).click()


def printed(page, choice):
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    tool(page, "more").click()
    choose(page, "Print", choice)
    page.emulate_media(media="print")
    expect(page.locator("#play")).to_be_hidden()
    expect(page.locator(".crossword-paper li").last).to_be_visible()
    page.emulate_media(media="screen")
    return letters(page, ".crossword-paper")


def test_a_solve_by_keyboard(site, page):
    begin(page, site, site.admin.add_puzzle("crossword", RING, "today").id)
    said = page.locator("#announcer")
    expect(page.locator(".byline")).to_have_text("By <b>The tests</b>")
    expect(page.locator(".clue-bar [data-styles=italic]")).to_have_text("<i>tyre</i>")
    expect(said).to_have_text(
        "1 Across: Extra <i>tyre</i>. Letter 1 of 5. Crosses 1 Down: Night lights."
    )
    expect(page.locator(".keyboard")).to_be_hidden()

    assert press(page, "ArrowDown") == "D1 0,0", "An arrow across the word only turns."
    assert press(page, "Space ArrowRight") == "A1 0,1"
    assert press(page, "ArrowDown") == "A4 2,1", "With no word to turn to, it jumps the block."
    expect(page.locator("#game .cell[data-light=related]")).to_have_count(5)
    assert press(page, "End") == "A4 2,4"
    expect(page.locator("li[data-light=crossing]")).to_contain_text("Relaxes")
    expect(cell(page, 2, 4)).to_be_focused()
    assert press(page, "Tab Enter") == "D1 0,0"
    assert press(page, "s t a r s") == "D2 0,2", "A finished word leads to the next."
    assert press(page, "Backspace") == "D1 4,0", "Backspace undoes that, letter and leap."
    assert press(page, "s Shift+Tab") == "A5 4,1", "A full word is passed over, and a full cell."
    expect(page.locator("li[data-light=related]")).to_contain_text("Soothing plants")
    assert press(page, "ArrowRight e d s") == "A5 4,1", "The word's end leads back to its blank."
    assert press(page, "Backspace") == "A5 4,0"
    assert letters(page) == "s.... t#.#. a.... r#.#. ..eds"
    assert press(page, "s e") == "D2 0,2"
    assert press(page, ". a l o n") == "D3 0,4"
    expect(cell(page, 1, 2)).to_have_attribute("aria-label", "L, in pencil, row 2, column 3")
    page.locator("[data-clue=A1]").click()
    assert press(page, ". p") == "A1 0,3", "A filled cell is skipped."
    # On a Russian keyboard, this is the R key.
    cell(page, 0, 3).dispatch_event("keydown", {"key": "к"})
    assert letters(page).startswith("spar.")

    page.keyboard.press("?")
    expect(said).to_have_text("Hint: One more than you need.")
    expect(tool(page, "hint")).to_have_accessible_name("Hint, 2 left")
    press(page, "Escape Tab")
    expect(page.get_by_label("Previous clue")).to_be_focused()
    assert_accessible(page)
    cell(page, 2, 3).click()
    page.keyboard.press("Insert")
    page.locator(".byline").click()
    assert press(page, "ArrowLeft") == "A4 2,2"
    expect(page.locator(".rebus"), "A rebus does not follow the cursor.").to_be_hidden()
    cell(page, 0, 4).click()

    tool(page, "more").click()
    for setting in ("Skip filled", "After a word", "Space turns"):
        page.get_by_label(setting).uncheck()
    page.keyboard.press("Escape")
    page.reload()
    if page.locator("#pause-cover[open]").count():
        page.keyboard.press("Enter")
    assert cursor(page) == "A1 0,4"
    assert press(page, "e") == "A1 0,4"
    assert press(page, "Tab l") == "A4 2,2"
    assert press(page, "Space") == "A4 2,3"
    assert printed(page, "With my letters") == "spare t#l#. al... r#n#. seeds"
    assert printed(page, "Blank") == "..... .#.#. ..... .#.#. ....."

    press(page, "ArrowLeft o e s Tab a s x")
    expect(page.locator("#toast")).to_have_text("The grid is full, but something is wrong.")
    assert press(page, "Tab") == "A1 0,0", "With every word full, Tab still moves."
    expect(page.get_by_text("Thanks for solving.")).to_have_count(0)
    cell(page, 3, 4).click()
    # In case its time has run out on a slow machine.
    page.locator("#toast").evaluate("(toast) => { toast.hidden = false }")
    page.keyboard.press("e")
    expect(results(page)).to_contain_text("Thanks for solving.")
    assert page.locator("#toast").is_hidden()
    expect(page.locator("[data-clue=D1]")).to_contain_text("plonk")
    assert printed(page, "Solved") == "spare t#l#a aloes r#n#e seeds"


def test_a_solve_by_touch_with_a_rebus_and_zoom_on_a_large_grid(site, open_page):
    page = open_page(site, phone=True, reduced_motion="reduce")
    puzzle = site.admin.add_puzzle("crossword", REBUS, "today").id
    site.sql(f"update puzzles set generated = true where id = {puzzle}")
    begin(page, site, puzzle)
    expect(page.locator(".byline")).to_have_text("Generated by computer, with no editor")
    expect(cell(page, 0, 0)).to_have_attribute("aria-label", "blank, circled, row 1, column 1")
    expect(cell(page, 2, 1).locator(".split")).to_be_visible()

    tap_keys(page, "c", "u")
    assert cursor(page) == "A3 2,0", "The given letter finishes the word."
    cell(page, 0, 2).tap()
    tap_keys(page, "x", "Backspace", "Backspace")
    assert letters(page) == "c.t .#. ...", "A given letter stays."
    tap_keys(page, "u")
    cell(page, 0, 0).tap()
    cell(page, 0, 0).tap()
    assert cursor(page) == "D1 0,0"
    page.locator(".clue-bar .current").tap()
    assert cursor(page) == "A1 0,0"

    tool(page, "check").tap()
    choose(page, "Check", "Word")
    expect(page.locator("#toast")).to_have_text("1 letter is wrong.")
    expect(cell(page, 0, 0)).to_have_attribute("data-mark", "right")
    expect(cell(page, 0, 1)).to_have_attribute("data-mark", "wrong")
    cell(page, 0, 1).tap()
    tool(page, "check").tap()
    choose(page, "Reveal", "Letter")
    expect(cell(page, 0, 1)).to_have_attribute("data-mark", "revealed")

    page.get_by_label("Next clue").tap()
    # Two thumbs, the second down before the first is up.
    touch = page.context.new_cdp_session(page)

    def fingers(kind, *points):
        places = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})

    boxes = [page.locator(f"[data-key={key}]").bounding_box() for key in "do"]
    thumbs = [(box["x"] + 9, box["y"] + 9) for box in boxes]
    fingers("touchStart", thumbs[0])
    fingers("touchStart", *thumbs)
    fingers("touchEnd")
    assert letters(page) == "cat .#. do."
    cell(page, 2, 1).tap()
    tool(page, "rebus").tap()
    tap_keys(page, "Switch", "4", "Switch")
    expect(cell(page, 2, 1)).to_have_text("O4")
    tap_keys(page, "Backspace", "g")
    page.get_by_role("button", name="Done").tap()
    tap_keys(page, "s")
    assert letters(page) == "cat .#. dogs"
    tool(page, "list").tap()
    page.locator("[data-clue=D2]").tap()
    tap_keys(page, "o", "o")
    expect(results(page)).to_be_visible()

    hints_only = '---\n{"augmentations": {"forceGameSettings": {"hintsOnly": true}}}\n---\n'
    large = hints_only + simulated(21, "CAT", "A simulated clue")
    begin(page, site, site.admin.add_puzzle("crossword", large, "today").id)
    expect(page.locator(".clue-bar")).to_have_text("1A No clue")
    tool(page, "hint").tap()
    expect(page.locator(".clue-bar")).to_have_text("1A Hint A simulated clue")
    corner = cell(page, 20, 20)
    expect(corner).not_to_be_in_viewport()
    tool(page, "zoom").tap()
    expect(corner).to_be_in_viewport(ratio=0.9)
    before = corner.bounding_box()["width"]
    fingers("touchStart", (160, 200), (200, 200))
    fingers("touchMove", (120, 200), (240, 200))
    fingers("touchEnd")
    assert corner.bounding_box()["width"] == pytest.approx(3 * before, rel=0.05)
    page.get_by_label("Previous clue").tap()
    expect(page.locator("[data-light=cursor]")).to_be_in_viewport(ratio=0.9)


PACING = """async () => {
    const [base] = performance.getEntriesByType("resource")
        .map(({ name }) => name).filter((name) => name.endsWith("/crossword/sender.js"));
    const { Sender } = await import(base);
    const { hintsHeld } = await import(new URL("assists.js", base));
    const pace = (batches, teammates) => {
        let [wait, moves] = [null, 0];
        const sender = new Sender({
            teammates,
            view: { width: 1, grid: [[{}]] },
            memory: { get: () => ({ batches }), set() {} },
            move: async () => moves++,
        }, () => {});
        const real = window.setTimeout;
        window.setTimeout = (_, ms) => { wait = ms };
        sender.add([{ cell: 0, text: "A", pencil: false, was: "" }]);
        window.setTimeout = real;
        sender.offer();
        return [wait, moves];
    };
    const held = (seconds) => Object.values(hintsHeld({ most: 3, wait: 30, fullAt: 100 }, seconds));
    return {
        alone: [799, 800, 1399, 1400].map((batches) => pace(batches, null)),
        watched: [799, 800].map((batches) => pace(batches, [{}])),
        hints: [10, 39.5, 40, 99].map(held),
        atLast: held(500)[0],
    };
}"""


def test_a_long_solve_sends_less_often_and_a_hint_comes_back_on_time(site, page):
    begin(page, site, site.admin.add_puzzle("crossword", PETS, "today").id)
    assert page.evaluate(PACING) == {
        # The wait in milliseconds, and the moves made on leaving an entry.
        "alone": [[800, 1], [8_000, 0], [8_000, 0], [60_000, 0]],
        "watched": [[500, 1], [8_000, 0]],
        # The hints held, and the seconds until the next.
        "hints": [[0, 30], [0, 1], [1, 30], [2, 1]],
        "atLast": 3,
    }


def test_no_letter_is_lost_to_a_pause_a_tunnel_a_closed_tab_or_another_device(site, open_page):
    player, page = site.player(), open_page(site, reduced_motion="reduce")
    puzzle = site.admin.add_puzzle("crossword", PETS, "today").id
    sign_in(page, site, player)
    begin(page, site, puzzle)
    moves = re.compile("/moves$")

    def elsewhere(*written):
        play = player.play(puzzle)
        player.move(play.id, play.moves, {"letters": list(written)})

    def stored():
        rows = player.play(puzzle).view["grid"]
        return " ".join("".join(each.get("letter", ".") for each in row) for row in rows).lower()

    # The letter goes before the pause, or it would start the clock again. So does its second try.
    elsewhere([2, 2, "E"])
    page.keyboard.type("c")
    with page.expect_response(re.compile("/pause$")) as paused:
        page.locator("#pause").click()
    assert paused.value.json()["paused"]
    page.keyboard.type("zz")
    assert stored() == "c.. ... ..e"
    page.keyboard.press("Enter")
    expect(cell(page, 0, 0)).to_be_visible()
    assert letters(page) == "c.. ... ..e"

    page.route(moves, lambda route: route.abort())
    page.keyboard.type("atx")
    expect(page.locator("#connection")).to_be_visible()
    page.keyboard.type("g")
    assert letters(page) == "cat xg. ..e"
    context = page.context
    page.close()
    elsewhere(*across(1, "A"))
    page = context.new_page()
    begin(page, site, puzzle)
    assert letters(page) == "cat ag. ..e", "The newer A stays, and the other letters come back."

    with page.expect_response(moves):
        page.keyboard.type("o")
    page.keyboard.type("b")
    page.close(run_before_unload=True)
    wait_until(lambda: stored() == "cat ago b.e")
