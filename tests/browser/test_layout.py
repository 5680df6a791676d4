"""Every game works on every phone, in each of its input states.

A game declares them in input_states/<slug>.py. `BODY` is a puzzle, and `states(page)` is a
generator that plays it, yielding a name whenever the page shows a new state.
"""

import runpy
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzlery._base.games import installed
from support.browser import begin, results
from support.layout import layout_faults

STATES = Path(__file__).parent / "input_states"
SOUND_PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<style>
  :root { color-scheme: light dark }
  button { width: 80px; height: 24px; padding: 0 }
  %s
</style>
<main><p>Some words</p><button>One</button><button id="two">Two</button></main>"""
TALL = "@media (height > 800px)"
DARK = "@media (prefers-color-scheme: dark)"


@pytest.mark.parametrize("game", installed())
def test_a_game_works_on_every_phone_in_each_input_state(game, start_site, open_page, check_layout):
    path = STATES / f"{game}.py"
    assert path.exists(), f"Say how to reach the game's input states, in {path}."
    declared, site = runpy.run_path(str(path)), start_site()
    # Russian, because its words are the longer.
    page = open_page(site, phone=True, locale="ru-RU", reduced_motion="reduce")
    begin(page, site, site.admin.add_puzzle(game, declared["BODY"], "today").id)

    faults, seen = [], []
    for state in declared["states"](page):
        seen.append(state)
        faults += check_layout(
            page, f"{game} {state}", one_screen=True, may_scroll=declared.get("MAY_SCROLL")
        )
    assert seen, f"{path} yields no state."
    expect(results(page), "states() must end by finishing the game.").to_be_visible()
    faults += check_layout(page, f"{game} finished")
    assert not faults, "\n".join(faults)


def test_each_check_finds_its_own_fault_on_the_screen_that_has_it(open_page):
    page = open_page(phone=True)

    def found(css, **options):
        page.set_content(SOUND_PAGE % css)
        return {(fault.check, fault.screen) for fault in layout_faults(page, **options)}

    def on_a_tall_phone(css, **options):
        return found(f"{TALL} {{ {css} }}", **options)

    tall = "390x844 light"
    assert found("") == set()
    assert on_a_tall_phone("#two { height: 23px }") == {("size", tall)}
    assert on_a_tall_phone(f"{DARK} {{ p {{ color: #777 }} }}") == {("contrast", "390x844 dark")}
    assert on_a_tall_phone("#two { margin-left: -5px }") == {("overlap", tall)}
    assert on_a_tall_phone("p { margin-bottom: -18px }") == {("overlap", tall)}
    assert on_a_tall_phone("p { width: 20px; overflow: hidden }") == {("overlap", tall)}
    assert on_a_tall_phone("p { width: 400px }") == {("scroll", tall)}
    wide_part = "main { overflow: auto } p { width: 400px }"
    assert on_a_tall_phone(wide_part) == {("scroll", tall)}
    assert on_a_tall_phone(wide_part, may_scroll="main") == set()
    assert on_a_tall_phone("p { height: 900px }", one_screen=True) == {("scroll", "390x844 dark")}
