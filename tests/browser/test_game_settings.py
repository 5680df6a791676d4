"""Each game under odd settings, played to its end on a small phone."""

import pytest
from playwright.sync_api import expect

from puzzlery._base.games import refereed
from puzzlery._catalog.puzzles.store import puzzles_by_id
from support.browser import assert_accessible, assert_fits, begin, results


@pytest.fixture
def start(start_site, open_page):
    """Gives the page, and the game's own puzzle, which holds the answers."""

    def start_(slug, body=None, dark=False, **settings):
        site = start_site(files={f"augmentations/{slug}.json": {"forceGameSettings": settings}})
        puzzle = (
            site.admin.add_puzzle(slug, body, "today") if body else site.admin.daily().puzzles[0]
        )

        async def opened(inner):
            async with inner.database.connection() as connection:
                [stored] = (await puzzles_by_id(connection, [puzzle.id])).values()
            return await inner.referee.open(refereed(slug), stored)

        page = open_page(site, phone=True, dark=dark, reduced_motion="reduce")
        begin(page, site, puzzle.id)
        return page, site.run(opened).puzzle

    return start_


def assert_on_screen(page, selector):
    assert_fits(page)
    boxes = page.locator(selector).evaluate_all("all => all.map((e) => e.getBoundingClientRect())")
    assert boxes
    assert all(0 <= box["left"] < box["right"] <= page.viewport_size["width"] for box in boxes)
    assert all(0 <= box["top"] < box["bottom"] <= page.viewport_size["height"] for box in boxes)


def guess(page, *words):
    for word in words:
        page.keyboard.type(f"{word}\n")
        expect(page.locator(".player .letters", has_text=word)).to_be_visible()
        expect(page.locator(".race")).to_have_attribute("data-phase", "ready")


def test_practice_hides_the_options_that_a_setting_overrides(start_site, open_page, check_layout):
    files = {
        "augmentations/balda.json": {"forceGameSettings": {"size": 4}},
        "augmentations/wardle.json": {
            "schedule": [{"weekdays": ["Wednesday"], "variant": {"slug": "alone"}}]
        },
        "variants/wardle/alone.json": {
            "displayName": "Alone",
            "augmentations": {"forceGameSettings": {"computer": False}},
        },
    }
    page = open_page(start_site(files=files))
    page.goto("/practice")
    expect(page.locator("#balda [data-option=size]")).to_be_hidden()
    expect(page.locator("#balda select:visible")).to_have_count(2)
    level = page.locator("#wardle [data-option=level]")
    expect(level).to_be_visible()
    page.locator("#wardle [name=variant]").select_option("alone")
    expect(level).to_be_hidden()
    assert check_layout(page, "practice") == []


def test_the_largest_wardle_fits_and_holds_the_player_to_hard_mode(start):
    page, _ = start("wardle", "1\nSNOWBALL\n1\n7\n", wordLength=8, guesses=12, hardMode=True)
    guess(page, "standard")
    assert_on_screen(page, ".race .letter")
    page.keyboard.type("mountain\n")
    expect(page.get_by_text("Keep every green letter in its place.").first).to_be_attached()
    for _ in "mountain":
        page.keyboard.press("Backspace")
    page.keyboard.type("snowball\n")
    expect(results(page)).to_be_visible()


def test_a_lone_wardle_of_three_letters_can_be_lost(start):
    settings = {"wordLength": 3, "guesses": 2, "computer": False, "hints": False}
    page, _ = start("wardle", "1\nELF\n1\n7\n", **settings)
    guess(page, "fly")
    expect(page.locator(".computer, .strip button:visible")).to_have_count(0)
    assert_on_screen(page, ".race .letter")
    page.keyboard.type("owl\n")
    expect(page.locator(".status")).to_have_text("No guesses left. The word was ELF.")
    expect(results(page)).to_be_visible()


def test_a_lying_wardle_shows_its_lie_at_the_end(start):
    page, _ = start("wardle", "1\nABBEY\n1\n7\n", dark=True, colours="one-lie")
    guess(page, "crane", "bobby", "moist")
    expect(page.locator(".status")).to_contain_text("One tile in your first three rows lies.")
    expect(page.locator("[data-lie]")).to_have_count(0)
    assert_on_screen(page, ".race .letter")
    page.keyboard.type("abbey\n")
    expect(page.locator("[data-lie]")).to_have_count(1)
    expect(results(page)).to_be_visible()


def test_a_wardle_of_counted_colours_reads_them_out_as_counts_and_gives_hints(start):
    page, _ = start("wardle", "1\nCRANE\n1\n7\n", colours="counted", computer=False, guesses=8)
    guess(page, "react", "moist", "nacre")
    expect(page.locator(".player .letters").first).to_have_accessible_name(
        "REACT: 1 in place, 3 elsewhere, 1 absent"
    )
    assert_on_screen(page, ".race .letter")
    assert_accessible(page)
    page.get_by_role("button", name="Assistant").tap()
    page.locator(".possible button", has_text="CRANE").tap()
    page.locator("[data-key=Enter]").tap()
    expect(results(page)).to_be_visible()


@pytest.mark.parametrize(("length", "height"), [(7, 9), (3, 3)])
def test_slidefive_is_played_at_its_largest_and_smallest(start, length, height):
    page, puzzle = start("slidefive", wordLength=length, columnHeight=height)
    expect(page.locator(".rack .tile")).to_have_count(length * height)
    page.keyboard.type(f"{min(puzzle.guessable - {puzzle.target})}\n")
    expect(page.locator(".guesses li")).to_have_count(1)
    assert_on_screen(page, ".rack .tile[aria-selected=true], .guesses .count")
    page.keyboard.type(f"{puzzle.target}\n")
    expect(results(page)).to_be_visible()


def test_the_widest_typeshift_is_played_without_hints(start):
    page, puzzle = start("typeshift", columns=9, coreWords=7, hints=False, coreOnly=True)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    assert_on_screen(page, ".rack .tile[aria-selected=true]")
    for count, word in enumerate(puzzle.core, 1):
        page.keyboard.type(f"{word}\n")
        expect(page.locator(".words .core")).to_have_count(count)
    expect(results(page)).to_be_visible()


@pytest.mark.parametrize(("columns", "rows"), [(12, 15), (4, 4)])
def test_a_tower_of_any_size_asks_for_its_shortest_word(start, columns, rows):
    page, puzzle = start(
        "spelltower", columns=columns, rows=rows, shortestWord=5, letterValues={"e": 99}
    )
    word = "".join(puzzle.tower[cell].letter for cell in puzzle.proof[0])
    page.keyboard.type(f"{word[:4]}\n")
    expect(page.get_by_text("A word has at least 5 letters.").first).to_be_attached()
    assert_fits(page)
    page.keyboard.type(f"{word[4:]}\n")
    expect(page.locator("#announcer")).to_contain_text(f"Played {word}")
    if len(puzzle.proof) > 1:  # Otherwise that word has ended the game.
        page.get_by_role("button", name="I’m done").tap()
        page.get_by_role("button", name="Finish").tap()
    expect(results(page)).to_be_visible()


def test_a_balda_of_even_size_scores_by_length(start):
    body = "1\nen\n4x4\n1\n7\nZZZZ\n.ZZZ\nATOM\nZZZZ\n"
    page, _ = start("balda", body, scoring="length", hints=False)
    expect(page.get_by_role("button", name="Bonus")).to_have_count(0)
    page.get_by_role("gridcell").nth(4).tap()
    page.keyboard.type("ccat")
    expect(page.locator(".line")).to_have_text("cat +3")
    assert_on_screen(page, "[role=gridcell]")
    page.keyboard.press("Enter")
    expect(results(page)).to_be_visible()
