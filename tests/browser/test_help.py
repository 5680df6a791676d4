"""Each game's help, as a newcomer on a small phone meets it."""

from importlib import import_module
from random import Random

import msgspec
from playwright.sync_api import expect

from puzzlery._base.games import installed, refereed
from puzzlery._rules.games.settings import all_for_players
from puzzlery._server.pages import play
from puzzlery_games import Order, word_list
from support.browser import assert_accessible, results, sign_in
from support.puzzles import slidefive

PICTURED = [slug for slug in installed() if (refereed(slug).browser / "help.js").is_file()]
OVERFLOW = """() => {
    const words = document.querySelector("#help .words");
    const { top, bottom } = document.querySelector("#help").getBoundingClientRect();
    return Math.max(words.scrollHeight - words.clientHeight, -top, bottom - innerHeight);
}"""
# Draws the help again for each case, and gives those that overflow or show a text's key or slot.
FAULTY = f"""async (cases) => {{
    const setup = JSON.parse(document.querySelector("#setup").textContent);
    const {{ drawHelp }} = await import(setup.help.replace(/games.*/, "help.js"));
    const faulty = [];
    for (const each of cases) {{
        await drawHelp({{ ...setup, ...each }});
        const parts = [...document.querySelectorAll("#help-lines, #help-picture")];
        const isRaw = parts.some((part) => /help\\.|[{{}}]|undefined|NaN/.test(part.innerHTML));
        if (isRaw || ({OVERFLOW})() > 0) faulty.push(each);
    }}
    return faulty;
}}"""


def variations(game):
    """The usual settings, and each switch, choice and small range in turn."""
    usual = all_for_players(game)
    yield usual
    if usual:
        for field in msgspec.inspect.type_info(type(game.settings)).fields:
            for value in values_of(field.type):
                yield usual | {field.encode_name: value}


def values_of(kind):
    match kind:
        case msgspec.inspect.Metadata():
            return values_of(kind.type)
        case msgspec.inspect.BoolType():
            return [False, True]
        case msgspec.inspect.LiteralType():
            return kind.values
        case msgspec.inspect.IntType(ge=int(least), le=int(most)) if most - least < 12:
            return range(least, most + 1)
    return []


def test_help_is_a_picture_and_three_lines_that_fit_under_any_setting(start_site, open_page):
    site = start_site(files={f"augmentations/{slug}.json": {"refereed": True} for slug in PICTURED})
    # A puzzle with no help of its own, which nobody has begun, so that the languages show too.
    puzzles = {slug: site.admin.add_puzzle(slug, body_of(slug), "today").id for slug in PICTURED}
    assert len(puzzles) >= 5
    for locale, dark in (("en-GB", False), ("ru-RU", True)):
        page = open_page(site, phone=True, dark=dark, locale=locale, reduced_motion="reduce")
        for slug, puzzle in puzzles.items():
            page.goto(f"/play/{puzzle}")
            expect(page.locator("#help[open] #help-picture > *")).to_be_visible()
            expect(page.locator("#help-lines li")).to_have_count(3)
            cases = [{"settings": each} for each in variations(refereed(slug))]
            assert page.evaluate(FAULTY, [*cases, {"isMatch": True}]) == [], (slug, locale)
        assert_accessible(page)
    assert site.sql("select from plays") == []


def body_of(slug):
    if bodies := getattr(import_module(f"games.players.{slug}"), "BODIES", None):
        return bodies[0]
    return refereed(slug).generate(Order(random=Random(1), words=word_list))


def test_a_variant_changes_the_picture_and_its_own_help_replaces_the_lines(start_site, open_page):
    variant = {
        "help": "No **E** today.",
        "augmentations": {"forceGameSettings": {"wordLength": 4, "colours": "counted"}},
    }
    files = {"augmentations/wardle.json": {}, "variants/wardle/short.json": variant}
    site = start_site(files=files)
    ada, page = site.player(), open_page(site, phone=True)
    sign_in(page, site, ada)
    page.goto(f"/play/{ada.practice('wardle', variant='short').id}")
    expect(page.locator("#help[open]")).to_contain_text("No E today.")
    expect(page.locator("#help")).not_to_contain_text("computer is playing")
    expect(page.locator("#help-picture [data-kind=plain]")).to_have_count(4)
    site.clock.advance(minutes=2)
    page.keyboard.press("Enter")
    expect(page.locator("#pause")).to_be_enabled()
    assert site.sql("select pause, pauses, round(uncounted_seconds) from plays") == [(None, 0, 120)]


def test_built_in_variants_have_three_lines_that_fit_and_a_finished_game_opens_no_help(
    start_site, open_page
):
    site = start_site()
    ada = site.player()
    variants = {
        "wardle": "wardl",
        "typeshift": "vowel-thief",
        "slidefive": "slidefour",
        "spelltower": "mirror",
    }
    puzzles = {game: ada.practice(game, variant=slug).id for game, slug in variants.items()}
    # Russian, because its words are the longer.
    page = open_page(site, phone=True, locale="ru-RU", reduced_motion="reduce")
    page.set_viewport_size({"width": 360, "height": 560})
    sign_in(page, site, ada)
    for game, puzzle in puzzles.items():
        page.goto(f"/play/{puzzle}")
        expect(page.locator("#help[open] .words > ol li")).to_have_count(3)
        assert page.evaluate(OVERFLOW) <= 0, game

    ada.move(ada.play(puzzles["spelltower"]).id, 0, {"done": True})
    page.reload()
    expect(results(page)).to_be_visible()
    expect(page.locator("#help")).to_be_hidden()


def test_a_game_with_no_picture_shows_its_paragraphs(start_site, open_page, tmp_path, monkeypatch):
    site, game = start_site(files={"augmentations/slidefive.json": {}}), refereed("slidefive")
    page, puzzle = open_page(site), slidefive(site)
    page.goto("/")  # The site reads every game's files once, and must find the real ones.
    (tmp_path / "en.json").write_text('{"help": ["First this.", "Then that."]}')
    monkeypatch.setattr(type(game), "browser", tmp_path)
    monkeypatch.setattr(play, "has_asset", lambda name: False)
    page.goto(f"/play/{puzzle}")
    expect(page.locator("#help[open] .words > p")).to_have_text(["First this.", "Then that."])
    page.keyboard.press("Enter")
    expect(page.locator("#pause")).to_be_enabled()
