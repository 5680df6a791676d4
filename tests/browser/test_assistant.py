"""The Wordle assistant's page."""

import pytest
from playwright.sync_api import expect

from puzzlery_games._assistant.marks import marks
from support.browser import assert_accessible, assert_fits

COLOURS = {"correct": "green", "present": "yellow", "absent": "grey"}


@pytest.fixture
def start(start_site, open_page):
    site = start_site()

    def start_(**device):
        page = open_page(site, **device)
        page.goto("/games/wardle/assistant")
        return page

    return start_


def headline(page):
    expect(page.locator(".advice")).to_have_attribute("aria-busy", "false")
    return page.locator(".headline")


def colour_last_guess(page, answer, press):
    tiles = page.locator(".guesses li").last.locator(".letter")
    word = "".join(tiles.all_text_contents())
    for tile, letter, mark in zip(tiles.all(), word, marks(word, answer), strict=True):
        for _ in range(2):
            if tile.get_attribute("data-mark") != mark:
                press(tile)
        expect(tile).to_have_accessible_name(f"{letter.upper()}, {COLOURS[mark]}")


def use_answers(page, words):
    page.get_by_text("Use your own word lists").click()
    page.get_by_role("textbox", name="Possible answers").fill(words)


def test_following_the_advice_on_a_phone_solves_a_word(start):
    page = start(phone=True, dark=True)
    expect(headline(page)).to_contain_text("Best guess")
    expect(page.locator(".ranking tbody tr")).to_have_count(10)
    assert_accessible(page)
    for _ in range(5):
        headline(page).get_by_role("button").first.tap()
        colour_last_guess(page, "shake", lambda tile: tile.tap())
        if headline(page).locator("h2").inner_text() == "Most likely":
            break
    expect(headline(page).locator(".button")).to_have_text(["SHAKE"])
    assert_fits(page, down=False)
    assert_accessible(page)


def test_the_advice_is_short_on_a_phone_and_names_words_outside_its_list(start, check_layout):
    page = start(phone=True, reduced_motion="reduce")
    page.get_by_label("Type a guess").press_sequentially("brine\n")
    colour_last_guess(page, "urine", lambda tile: tile.tap())
    expect(headline(page)).to_contain_text("outside the list fit")
    expect(headline(page).locator(".chip", has_text="TRINE")).to_be_visible()

    page.get_by_role("button", name="Reset").tap()
    page.get_by_label("Type a guess").press_sequentially("march\n")
    colour_last_guess(page, "torch", lambda tile: tile.tap())
    expect(headline(page)).to_contain_text("other guesses are as good")
    expect(headline(page).locator(".button")).to_have_count(1)
    expect(headline(page).locator(".chip", has_text="TORCH")).to_be_visible()
    # One screen holds both the guess and all the advice.
    top, advice = page.locator(".guesses li").bounding_box(), headline(page).bounding_box()
    assert advice["y"] + advice["height"] - top["y"] <= page.viewport_size["height"]
    headline(page).scroll_into_view_if_needed()
    assert check_layout(page, "assistant") == []


def test_a_guess_is_typed_coloured_by_key_and_kept_until_reset(start):
    page = start()
    use_answers(page, "abbey, hobby, tabby, crane")
    page.get_by_label("Type a guess").press_sequentially("Bobby\n")
    expect(page.locator(".guesses .letter").first).to_be_focused()
    colour_last_guess(page, "abbey", lambda tile: tile.press("Space"))
    page.reload()
    expect(headline(page)).to_contain_text("Most likelyABBEY")
    expect(page.locator(".chart li").first).to_contain_text("B, green: 2")
    page.get_by_role("button", name="Reset").click()
    expect(headline(page)).to_contain_text("4 of 4 listed answers fit.")


def test_boxes_narrow_the_answers_and_a_contradiction_is_named_beside_its_field(start):
    page = start()
    use_answers(page, "cat cot act dog tic")
    expect(page.locator("[data-field=greens] input")).to_have_count(3)
    page.get_by_label("Green letter in place 3").fill("T")
    page.get_by_label("Yellow letters in place 2").fill("c")
    page.get_by_role("textbox", name="Grey letters").fill("o")
    expect(headline(page)).to_contain_text("Most likelyCAT")
    page.get_by_label("Strategy").select_option("entropy")
    expect(page.locator(".possible thead")).to_contain_text("Bits")
    page.get_by_label("Yellow letters in place 3").fill("t")
    expect(page.locator(".by-letter .fault:not(:empty)")).to_contain_text("T")
    expect(page.locator(".ranking")).to_have_count(0)
    assert_accessible(page)


def test_hard_mode_offers_only_guesses_that_use_the_clues(start):
    page = start()
    page.get_by_label("Green letter in place 1").fill("s")
    words = page.locator(".informative tbody th")
    headline(page)
    assert {word[0] for word in words.all_text_contents()} != {"S"}
    page.get_by_label("Hard mode").check()
    headline(page)
    assert {word[0] for word in words.all_text_contents()} == {"S"}


def test_lists_load_in_any_common_encoding_and_are_compared(start):
    page = start()
    page.get_by_text("Compare two word lists").click()
    differences = page.locator(".differences")
    expect(differences).to_contain_text("Only in the first: 0")
    for side in ("first", "second"):
        page.get_by_label(f"Source of the {side} list").select_option("own")
    page.get_by_role("textbox", name="Second list").fill('["café", "thé"]')
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    for count, encoding in enumerate(encodings, 2):
        own = "ñ" * count
        content = f"CAFÉ\r\n{own}\r\n".encode(encoding)
        page.get_by_label("First list: choose a file").set_input_files(
            {"name": "words.txt", "mimeType": "text/plain", "buffer": content}
        )
        expect(differences.locator(".words")).to_have_text([own, "thé"])
    expect(differences).to_contain_text("1 word is in both lists.")
    assert_accessible(page)

    page.get_by_role("textbox", name="Second list").fill("tea c0ffee")
    expect(page.locator("#second-fault")).to_contain_text("c0ffee")
