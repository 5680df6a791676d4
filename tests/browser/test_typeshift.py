import re

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results, take_hint

# The centre row starts as LEITE.
PLAIN = """1
5x4
4
0
2, 2, 2, 2, 1
PRRGY
VUECE
LEIT*
QOFU*
VERGE
PRICE
LOFTY
QUEUE
"""
CENTER_SHIFT = """---
{"variant": {"slug": "lock", "subvariantSlug": "center-shift"}}
---
1
7x6
6
0
0, 2, 2, 3, 1, 3, 0
HAAVEBS
*OLTIR*
*ESLUP*
*UBR*N*
*Y*D*D*
***B*E*
HEAVIES
HEALERS
HUBBUBS
HYBRIDS
HOLDUPS
HASTENS
"""
TRIOSHIFT = """---
{"variant": {"slug": "trioshift"}}
---
1
3x12
12
0
6, 4, 6
OUX
TWR
NLG
IEW
MGE
PFM
HIO
EAY
Y*N
A*T
C*D
W*S
CAR
HIT
YEN
OWE
PAY
AGO
TUG
NEW
ELM
IFS
WED
MIX
"""
CENTRE = ".tile[aria-selected=true]"


@pytest.fixture
def start(start_site, open_page):
    site = start_site()

    def start_(file=PLAIN, **device):
        page = open_page(site, **device)
        begin(page, site, site.admin.add_puzzle("typeshift", file, "today").id)
        return page

    return start_


def core_words(file):
    lines = file.rpartition("---")[2].lower().split("\n")
    lines = [line for line in lines if line]
    return lines[-int(lines[2]) :]


def tile(page, column, letter):
    return page.locator(".column").nth(column).get_by_text(letter)


def drag_to_centre(page, letter):
    letter.hover()
    box, frame = letter.bounding_box(), page.locator(".columns").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, frame["y"] + frame["height"] / 2, steps=3)
    page.mouse.up()


def found(page, word):
    return page.get_by_role("list", name="Words found").get_by_text(re.compile(f"^{word}"))


def record_moves(page):
    moves = []

    def note(request):
        if request.url.endswith("/moves"):
            moves.append(request.post_data_json["move"])

    page.on("request", note)
    return moves


def leaderboard_link(page):
    return results(page).locator("a[href*=leaderboard]").first


def test_dragging_plays_to_the_end_and_reaches_the_leaderboard(start):
    page = start()
    expect(page.locator(".figures p")).to_have_text(["18 to go", "0 found", "4 par"])
    for word in core_words(PLAIN):
        for column, letter in enumerate(word):
            drag_to_centre(page, tile(page, column, letter))
        page.get_by_role("button", name="Enter").click()
        expect(found(page, word)).to_be_visible()
    expect(page.locator(".tiles-left")).to_have_text("0")
    expect(page.locator("#toast")).to_be_hidden()
    leaderboard_link(page).click()
    expect(page.locator(".standings .mine .rank")).to_have_text("1")


def test_the_keyboard_alone_plays_to_the_end_with_hints_and_a_reload(start):
    page = start()
    page.keyboard.type("voice\n")
    expect(page.locator("#announcer")).to_have_text("Found voice. 13 tiles to go.")
    expect(page.get_by_role("option", name="used")).to_have_text(list("voice"))
    expect(page.locator("#toast")).to_be_hidden()
    page.keyboard.type("?")
    take_hint(page)
    expect(page.locator(".clue")).to_have_text("l····")
    page.keyboard.type("?")
    expect(page.locator(".clue")).to_have_text("lo···")
    expect(page.get_by_role("option", name="hinted")).to_have_text(list("lo"))
    assert_accessible(page)

    page.keyboard.type("qr")
    page.reload()
    expect(page.locator(CENTRE)).to_have_text(list("qrice"))
    expect(page.locator(".clue")).to_have_text("lo···")
    page.keyboard.type("lofty verge pricy queue")
    expect(results(page)).to_be_visible()
    expect(page.locator(".missed")).to_have_text("price, a core word that you missed")
    assert_accessible(page)
    leaderboard_link(page).press("Enter")
    expect(page.locator(".standings .mine .rank")).to_have_text("1")


def test_a_row_is_tried_once_and_refused_aloud_only_after_enter(start):
    page = start()
    moves = record_moves(page)
    page.keyboard.type("veiteleiteveite")
    page.keyboard.type("verge")
    expect(found(page, "verge")).to_be_visible()
    assert [move["word"] for move in moves] == ["veite", "leite", "verge"]
    # Three slides of one row in the first column, then two of two rows.
    assert moves[-1] == {"word": "verge", "slides": 5, "distance": 7, "resting": True}
    expect(page.locator("#toast")).to_be_hidden()

    page.keyboard.type("veite\n")
    expect(page.locator("#toast")).to_have_text("Not in the word list.")
    page.keyboard.type("verge\n")
    expect(page.locator("#toast")).to_have_text("You have already found that word.")
    # Once more when it is entered, so that it is reported.
    assert [(move["word"], move["resting"]) for move in moves[3:]] == [("veite", False)]


def test_words_passed_on_the_way_by_finger_wheel_or_arrow_do_not_count(start):
    page = start()
    moves = record_moves(page)
    page.keyboard.type("pric")
    drag_to_centre(page, tile(page, 4, "y"))
    expect(page.locator(CENTRE)).to_have_text(list("pricy"))
    page.locator(".column").last.hover()
    page.mouse.wheel(0, 120)
    expect(page.locator(CENTRE)).to_have_text(list("price"))
    page.keyboard.press("ArrowUp")
    tile(page, 4, "e").click()
    page.get_by_role("button", name="Enter").click()
    expect(found(page, "price")).to_be_visible()
    assert [move["word"] for move in moves] == ["price"]


def test_words_typed_without_a_connection_are_kept_through_a_reload(start):
    page = start()
    page.route("**/moves", lambda route: route.abort())
    page.keyboard.type("verge price lofty")
    expect(page.locator("#connection")).to_be_visible()
    page.reload()
    page.unroute("**/moves")
    expect(page.locator(".words .core")).to_have_text([re.compile("lofty|price|verge")] * 3)


@pytest.mark.parametrize(
    ("file", "landscape"), [(CENTER_SHIFT, False), (TRIOSHIFT, True)], ids=["center", "trio"]
)
def test_a_variant_fits_a_phone_and_plays_to_the_end(start, file, landscape):
    page = start(file, phone=True, landscape=landscape, dark=landscape)
    page.get_by_role("button", name="Hint").tap()
    take_hint(page)
    expect(page.locator(".clue")).to_have_text(re.compile("^[a-z]·+$"))
    neighbour = page.locator(f"{CENTRE} + .tile").first
    tapped = page.locator(f"#{neighbour.get_attribute('id')}")
    neighbour.tap()
    expect(tapped).to_have_attribute("aria-selected", "true")
    expect(page.locator("input:focus")).to_have_count(0)
    for part in [*page.locator(CENTRE).all(), page.get_by_role("button", name="Hint")]:
        expect(part).to_be_in_viewport(ratio=0.99)
        assert round(part.bounding_box()["height"]) >= 30
    assert_fits(page)
    assert_accessible(page)

    page.keyboard.type("".join(core_words(file)))
    expect(page.locator(".tiles-left")).to_have_text("0")
    expect(leaderboard_link(page)).to_be_visible()
