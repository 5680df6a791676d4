"""The invented paper in examples/newspaper, started by its own command."""

import datetime as dt
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits
from support.crossword_page import cell
from support.served import PATIENCE_SECONDS, environment, free_port, wait_until

LAUNCH = Path(__file__).parents[2] / "examples/newspaper/launch.py"
SOLUTION = "TIDES", "O#R#A", "WHARF", "E#I#E", "RUNES"


@pytest.fixture
def lantern(tmp_path):
    port, puzzles_port, log = free_port(), free_port(), tmp_path / "output.txt"
    # It is about noon in this zone, so the day cannot change during the test.
    zone = f"Etc/GMT{dt.datetime.now(dt.UTC).hour - 12:+}"
    flags = f"--port={port}", f"--puzzles-port={puzzles_port}", f"--timezone={zone}"
    # A host's own settings must not lead the example to their real site.
    env = environment({"DATABASE_URL": "not a database", "PUZZLERY_CONTENT": "not a folder"})
    with log.open("w") as output:
        command = sys.executable, LAUNCH, *flags
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output)

    def has_said(words):
        assert process.poll() is None, log.read_text()
        return words in log.read_text()

    try:
        # Two waits, so that setting up and starting each get the full patience.
        wait_until(lambda: has_said("data is in"))
        wait_until(lambda: has_said("Open the paper"))
        yield SimpleNamespace(
            url=f"http://localhost:{port}", puzzles=f"http://127.0.0.1:{puzzles_port}/puzzles"
        )
    finally:
        process.terminate()
        assert process.wait(PATIENCE_SECONDS) == 0, log.read_text()
    [data] = re.findall(r"data is in (.+)", log.read_text())
    assert not Path(data).exists()


def solve(page, game):
    for row, letters in enumerate(SOLUTION):
        for column, letter in enumerate(letters):
            if letter != "#":
                cell(game, row, column).click()
                page.keyboard.type(letter)


def test_a_guest_solves_signs_in_keeps_a_streak_meets_the_gate_and_earns_a_stamp(
    lantern, open_page
):
    page = open_page(lantern, viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    game = page.frame_locator("iframe.puzzlery")
    page.goto("/")
    game.get_by_role("button", name="Play").click()
    game.locator("#help .primary").click()
    solve(page, game)
    expect(page.locator("#cheer")).to_contain_text("day 1 of your streak")
    assert_fits(page, down=False)

    game.get_by_role("link", name="Keep your results").click()
    page.get_by_role("button", name="Early Tide").click()
    # A frame loads again when the hand-off ends, which would swallow an earlier click.
    page.wait_for_function("() => Object.values(localStorage).join().includes('readerID')")
    page.reload()
    game.get_by_role("button", name="Results").click()
    expect(game.locator("#results")).to_contain_text("6-day streak")
    expect(cell(game, 2, 0)).to_have_attribute("data-letter", "w")

    # The play was a guest's, so the stamp needs both the finish's webhook and the merge's.
    wait_until(lambda: "on your card: 1." in page.request.get("/stamps").text())
    with httpx.Client(base_url=lantern.url, trust_env=False) as stranger:
        now = str(int(dt.datetime.now(dt.UTC).timestamp()))
        for signature in ("v1,AAAA", "nonsense"):
            headers = {"webhook-id": "a", "webhook-timestamp": now, "webhook-signature": signature}
            assert stranger.post("/hooks/puzzles", json={}, headers=headers).status_code == 400

    page.get_by_role("link", name="Archive", exact=True).click()
    expect(game.locator(".gate")).to_contain_text("Subscribers to the Lantern can play")
    assert_accessible(page)
    game.get_by_role("link", name="Subscribe to the Lantern").click()
    page.get_by_role("button", name="Start my subscription").click()
    expect(page.locator("h1")).to_have_text("You subscribe to the Lantern")
    page.get_by_role("link", name="last week's crossword").click()
    with page.expect_response(re.compile(r"look\.css$")) as look:
        game.get_by_role("button", name="Play").click()
    assert look.value.status == 200
    expect(game.locator("#game")).to_contain_text("Wet ground where reeds grow")

    page.get_by_role("link", name="All puzzles").click()
    expect(page).to_have_url(f"{lantern.puzzles}/")
    expect(page.locator("main")).to_contain_text("6-day streak")
    for path in ("/", "/account", "/archive", "/pages/privacy"):
        html = page.request.get(lantern.puzzles + path).text()
        assert "Lantern Puzzles" in html
        assert "Puzzlery" not in html
        assert 'type="password"' not in html
