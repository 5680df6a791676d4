"""Balda in a browser, against the computer and between two people."""

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results, sign_in, take_hint

STILL = {"reduced_motion": "reduce"}
# One turn each fills these boards: CAT or КОТ on the left, then the computer on the right.
ENGLISH = ("QQQQQ", ".ATQQ", "HOUSE", "QQQQ.", "QQQQQ")
RUSSIAN = ("ЩЩЩЩЩ", ".ОТЩЩ", "БАЛДА", "ЩЩЩЩ.", "ЩЩЩЩЩ")
FRESH = (".....", ".....", "HOUSE", ".....", ".....")
LARGE = (*["." * 9] * 4, "CHOCOLATE", *["." * 9] * 4)
THREES = "ant bag cat dog egg fox gun hat ink jar key leg map net owl pen rat sun toy urn van web"


@pytest.fixture
def start(start_site, open_page):
    site = start_site()

    def start_(rows, language="en", **device):
        body = "\n".join(("1", language, f"{len(rows)}x{len(rows)}", "4", "7", *rows, ""))
        puzzle = site.admin.add_puzzle("balda", body, "today")
        page = open_page(site, **device)
        begin(page, site, puzzle.id)
        return page

    return start_


def cell(page, row, column):
    return page.locator(".board [role=row]").nth(row).get_by_role("gridcell").nth(column)


def face(page, row, column):
    return cell(page, row, column).locator("span")


def words(page, side):
    return page.locator(f".side[data-side={side}] li")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_stage(page, stage):
    expect(page.locator(".balda")).to_have_attribute("data-stage", stage)


def middle(page, place):
    box = cell(page, *place).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def swipe(page, *places):
    session = page.context.new_cdp_session(page)
    touches = [[middle(page, place)] for place in places]
    kinds = ["touchStart", *["touchMove"] * (len(places) - 1), "touchEnd"]
    for kind, points in zip(kinds, [*touches, []], strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def pass_turn(page):
    press(page, "Pass")
    press(page, "Yes, pass")


def test_an_english_game_is_finished_by_keyboard_alone(start):
    page = start(ENGLISH)
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(cell(page, 1, 0)).to_be_focused()
    expect_stage(page, "letter")
    assert_accessible(page)
    page.keyboard.type("ccat")
    expect(page.locator(".line")).to_have_text("cat 5 × 3 = 15")
    expect(cell(page, 1, 0)).to_have_accessible_name(
        "C, 3 points, new letter, letter 1 of the word, row 2, column 1"
    )
    assert_fits(page)
    page.keyboard.press("Enter")

    expect_stage(page, "replay")
    expect(results(page)).to_be_visible()
    expect(words(page, "own")).to_have_text(["cat 15"])
    expect(words(page, "rival")).to_have_count(1)
    expect(cell(page, 3, 4)).to_have_attribute("aria-selected", "true")
    assert_accessible(page)


def test_a_russian_game_is_finished_by_touch_in_russian(start):
    page = start(RUSSIAN, "ru", phone=True, dark=True, locale="ru-RU", **STILL)
    expect(page.locator(".status")).to_have_text("Ваш ход: выберите пустую клетку.")
    cell(page, 1, 0).tap()
    assert_accessible(page)
    page.locator("[data-letter=к]").tap()
    cell(page, 1, 0).tap()
    swipe(page, (1, 0), (1, 1), (2, 1), (1, 1), (1, 2))
    expect(page.locator(".line b")).to_have_text("кот")
    assert_fits(page)
    page.get_by_role("button", name="Готово").tap()

    expect(results(page)).to_be_visible()
    expect(words(page, "own")).to_have_text(["кот 12"])
    expect(words(page, "rival")).to_have_count(1)


def test_a_newcomer_is_offered_an_easy_game_before_a_hard_one(start_site, open_page, check_layout):
    site = start_site()
    puzzle = site.admin.add_puzzle(
        "balda", "\n".join(("1", "ru", "5x5", "3", "7", *RUSSIAN)), "today"
    )
    page = open_page(site, phone=True)
    page.goto(f"/play/{puzzle.id}")
    expect(page.locator("#warm-up")).to_be_visible()
    assert check_layout(page, "warm-up") == []
    press(page, "Start with an easy game")
    expect(page.locator("#help")).to_be_visible()
    [(kind, body)] = site.sql("select kind, body from plays join puzzles p on p.id = puzzle_id")
    assert (kind, body.split()[1:4]) == ("practice", ["ru", "5x5", "1"])
    # Practice is unranked, so a hint costs nothing there.
    expect(page.locator("#hint-cost")).to_have_count(0)

    page.goto(f"/play/{puzzle.id}")
    expect(page.locator("#hint-cost")).to_be_attached()
    expect(page.locator("#warm-up")).to_have_count(0)


def test_yo_is_typed_as_ye_and_another_alphabet_is_named(start):
    page = start(RUSSIAN, "ru")
    cell(page, 1, 0).click()
    page.keyboard.type("k")
    expect(page.locator("#toast")).to_have_text("This game needs Russian letters.")
    page.keyboard.insert_text("Ё")
    expect(face(page, 1, 0)).to_have_text("е")


def test_a_refused_word_survives_a_reload_and_is_reported_with_the_next(start):
    page = start(FRESH, **STILL)
    cell(page, 1, 1).click()
    page.keyboard.type("muse\n")
    expect(page.locator("#toast")).to_have_text("The word must use your new letter.")
    page.keyboard.press("Escape")
    page.keyboard.type("mous\n")
    expect(page.locator("#toast")).to_have_text("That is not a noun in our dictionary.")
    page.reload()
    expect(page.locator(".line b")).to_have_text("mous")

    press(page, "Undo")
    page.mouse.move(**middle(page, (2, 2)))
    page.mouse.down()
    page.mouse.move(**middle(page, (2, 4)))
    page.mouse.up()
    with page.expect_request("**/moves*") as sent:
        press(page, "Submit")
    assert sent.value.post_data_json["move"]["tried"] == ["mous"]
    expect(words(page, "own")).to_have_text(["mouse 35"])


def test_both_bonuses_keep_the_turn_and_say_that_they_are_hints(start):
    page = start(FRESH, **STILL)
    for name, place, letter in (("Add a letter", (1, 0), "z"), ("Change a letter", (2, 0), "m")):
        press(page, "Bonus")
        expect(page.locator(".balda-dialog")).to_contain_text("counts as a hint")
        press(page, name)
        if letter == "z":
            take_hint(page)
        cell(page, *place).click()
        page.locator(f"[data-letter={letter}]").click()
        press(page, "Submit")
        expect_stage(page, "cell")
        expect(face(page, *place)).to_have_text(letter)

    press(page, "Bonus")
    expect(page.locator(".balda-dialog button:disabled")).to_have_count(2)
    assert_accessible(page)
    expect(words(page, "rival")).to_have_count(0)


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_the_largest_board_fits_a_small_phone(start, device):
    page = start(LARGE, locale="ru-RU", **{device: True})
    cell(page, 3, 0).tap()
    assert_fits(page)
    for part in (".board", ".sides", ".picker"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert cell(page, 0, 0).bounding_box()["width"] >= 24
    page.locator(".picker .undo").tap()
    expect_stage(page, "cell")


def test_two_people_play_a_match_to_its_end_through_two_servers(start_site, open_page):
    site, other_site = start_site(), start_site()
    inviter = site.player("Anna")
    match = inviter.start_match("balda", options={"language": "en", "size": "5x5"})
    first, second = open_page(site, **STILL), open_page(other_site, phone=True, **STILL)
    sign_in(first, site, inviter)
    first.goto(f"/play/{match.id}")
    expect(first.locator("#help")).to_be_visible()
    first.keyboard.press("Enter")
    expect(first.locator("#invitation")).to_be_visible()
    second.goto(f"/join/{match.invitation}")
    second.locator("#join").click()
    second.wait_for_url("**/play/*")
    begin(second, other_site, match.id)
    expect(second.locator(".status")).to_have_text("Anna is thinking…")

    # The starting word is not known in advance, so a bonus supplies what it lacks.
    by_initial = {word[0]: word for word in THREES.split()}
    letters = [face(first, 2, column).text_content() for column in range(5)]
    column = next(place for place, letter in enumerate(letters) if letter in by_initial)
    word = by_initial[letters[column]]
    press(first, "Bonus")
    press(first, "Add a letter")
    cell(first, 1, column).click()
    first.keyboard.type(f"{word[1]}\n")
    expect(face(second, 1, column)).to_have_text(word[1])
    expect_stage(first, "cell")
    cell(first, 0, column).click()
    first.keyboard.type(f"{word[2]}{word}\n")

    expect(words(second, "rival")).to_contain_text([word])
    expect(second.locator(".board [aria-selected=true]")).to_have_count(3)
    expect_stage(first, "thinking")
    assert_fits(second)
    assert_accessible(second)
    pass_turn(second)
    expect_stage(first, "cell")
    pass_turn(first)

    for page, outcome in ((first, "You win!"), (second, "Anna wins.")):
        expect(page.locator(".balda .status")).to_have_text(outcome)
        expect(results(page)).to_be_visible()


def test_nobody_is_shown_thinking_once_the_other_player_has_left(start_site, open_page):
    site = start_site()
    stayer, leaver = site.player("Anna"), site.player()
    match = stayer.start_match("balda")
    leaver.join_match(match.invitation)
    stayer.move(stayer.play(match.id).id, 0, {"pass": True})
    leaver.delete_me()
    page = open_page(site, phone=True, **STILL)
    sign_in(page, site, stayer)
    begin(page, site, match.id)
    expect(page.locator(".status")).to_have_text("The other player has left")
