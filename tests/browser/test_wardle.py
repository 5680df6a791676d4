"""Wardle in a browser, and with it the on-screen keyboard."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results, take_hint

STILL = {"reduced_motion": "reduce"}
MISSES = ("crane", "moist", "fudge", "whelk", "vivid", "pizza")


@pytest.fixture
def start(start_site, open_page):
    site = start_site()

    def start_(level=1, **device):
        puzzle = site.admin.add_puzzle("wardle", f"1\nABBEY\n{level}\n7\n", "today")
        page = open_page(site, **device)
        begin(page, site, puzzle.id)
        return page

    return start_


def row(page, side, index):
    return page.locator(f".{side} .letters").nth(index)


def key(page, name):
    return page.locator(f"[data-key={name}]")


def marks(locator):
    return locator.evaluate_all("tiles => tiles.map((tile) => tile.dataset.mark)")


def guess(page, word):
    page.keyboard.type(f"{word}\n")


def tap(page, word):
    for name in (*word, "Enter"):
        key(page, name).tap()


def settled(page):
    """The status, once the turn has played out."""
    status = page.locator(".status")
    expect(status).to_have_text(re.compile("Your turn|win"))
    return status.inner_text()


def test_the_keyboard_alone_wins_a_game_and_the_review_weighs_each_guess(start):
    page = start(**STILL)
    guess(page, "bobby")
    assert settled(page) == "Your turn"
    expect(row(page, "player", 0)).to_have_accessible_name(
        "B, elsewhere; O, absent; B, right place; B, absent; Y, right place"
    )
    expect(key(page, "b")).to_have_accessible_name("B, right place")
    reply = row(page, "computer", 0).text_content()
    assert len(reply) == 5
    marked = page.locator(".keyboard [data-mark]:not([data-mark=''])")
    assert set(marked.all_text_contents()) == {*"bobby", *reply}
    expect(page.locator("#announcer")).to_contain_text(f"The computer guessed {reply}")
    assert_fits(page)
    assert_accessible(page)

    guess(page, "abbey")
    assert settled(page) == "You win in 2 guesses!"
    expect(results(page)).to_be_visible()
    turns = page.locator(".wardle-review li")
    expect(turns).to_have_count(2)
    expect(turns.first).to_contain_text(re.compile(r"bobbyLeft \d+ words?.*Best guess[a-z]{5}"))
    expect(turns.last).to_contain_text("abbeyThe answer")
    assert_accessible(page)


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_tapping_on_a_phone_loses_to_the_expert_and_shows_the_word(start, device):
    page = start(level=3, dark=device == "phone", **{device: True}, **STILL)
    assert_fits(page)
    for part in (row(page, "player", 5), row(page, "computer", 5), key(page, "Backspace")):
        expect(part).to_be_in_viewport(ratio=1)
    for word in MISSES:
        tap(page, word)
        if settled(page) != "Your turn":
            break
    assert settled(page) == "The computer wins. The word was ABBEY."
    expect(results(page)).to_be_visible()
    expect(page.locator(".wardle-review li").first).to_be_attached()
    # The last guess narrowed the words as well as any, but could not win.
    expect(page.locator(".wardle-review li").last).to_contain_text("Close to the best")
    expect(key(page, "a")).to_be_disabled()
    assert_fits(page, down=False)
    assert_accessible(page)


def test_the_player_may_type_but_not_guess_during_the_computers_turn(start):
    page = start()
    lengths = row(page, "computer", 0).evaluate_handle(
        """(row) => {
            const seen = new Set();
            new MutationObserver(() => seen.add(row.textContent.length))
                .observe(row, { childList: true, subtree: true });
            return seen;
        }"""
    )
    guess(page, "crane")
    guess(page, "abbey")
    expect(page.locator("#toast")).to_have_text("Wait for the computer's guess.")
    expect(row(page, "player", 1)).to_have_text("abbey")
    assert settled(page) == "Your turn"
    assert lengths.evaluate("seen => [...seen]") == [1, 2, 3, 4, 5]
    assert marks(row(page, "player", 1).locator(".letter")) == [""] * 5

    page.keyboard.press("Enter")
    expect(results(page)).to_be_visible()
    assert marks(row(page, "player", 1).locator(".letter")) == ["correct"] * 5


def test_a_refused_word_stays_to_be_mended_even_after_a_reload(start):
    page = start(**STILL)
    guess(page, "abbzz")
    expect(page.locator("#toast")).to_have_text("Not in the word list.")
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_have_text("A guess has 5 letters.")
    page.reload()
    expect(row(page, "player", 0)).to_have_text("abb")
    guess(page, "ÉY")
    assert settled(page) == "You win with your first guess!"


def test_the_assistant_counts_as_one_hint_a_turn(start):
    page = start(**STILL)
    guess(page, "bobby")
    settled(page)
    assistant = page.get_by_role("button", name="Assistant")
    expect(assistant).to_contain_text("counts as a hint")
    answer = page.locator(".wardle-hint .possible").get_by_role("button", name="ABBEY")
    assistant.click()
    expect(page.locator("#hint-cost b")).to_have_text(
        ["Fastest win without hints", "Points this week", "Mind Reader"]
    )
    expect(page.locator("#hint-cost")).to_contain_text("less 50 a hint")
    assert_accessible(page)
    page.get_by_role("button", name="Not yet").click()
    page.reload()
    expect(assistant).to_contain_text("counts as a hint")
    assistant.press("Enter")
    take_hint(page)
    expect(answer).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Escape")
    assistant.click()
    answer.click()
    expect(assistant).to_contain_text("1 hint counted")
    expect(row(page, "player", 1)).to_have_text("abbey")
    page.keyboard.press("Enter")
    expect(results(page)).to_contain_text("🟩🟩🟩🟩🟩 💡")
