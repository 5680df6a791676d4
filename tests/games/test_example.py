import json
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import validate
from playwright.sync_api import expect

from puzzlery.client import ApiError, Client
from support.browser import assert_accessible, assert_fits, begin, results
from support.served import PUZZLERY, environment, served

EXAMPLE = Path(__file__).parents[2] / "examples/higher-lower"


@pytest.fixture(scope="module")
def with_example(tmp_path_factory):
    """Variables under which the example is installed."""
    target = tmp_path_factory.mktemp("installed")
    install = ["pip", "install", "--python", sys.executable, "--no-deps", "--target", target]
    subprocess.run([sys.executable, "-m", "uv", *install, "--quiet", EXAMPLE], check=True)
    return {"PYTHONPATH": target}


@pytest.fixture(scope="module")
def site(with_example):
    with served("--content", EXAMPLE / "content", env=with_example) as site:
        yield site


def test_the_examples_content_has_no_problem(with_example):
    check = [*PUZZLERY, "check", EXAMPLE / "content", "--json"]
    report = subprocess.check_output(check, env=environment(with_example))
    assert json.loads(report) == {"problems": []}


def test_a_game_from_another_package_is_generated_and_played_to_the_end(site):
    with Client(site.url) as client:
        client.join()
        [puzzle] = client.daily().puzzles
        play = client.play(puzzle.id)
        assert play.view == {"highest": 100, "guesses": [], "left": 7, "secret": None}
        with pytest.raises(ApiError, match="guess"):
            client.move(play.id, 0, {"guess": 101})
        schemas = client.game("higher-lower").schemas
        assert schemas.view["required"] == sorted(play.view)
        low, high = 1, 100
        for index in range(7):
            guess = (low + high) // 2
            reply = client.move(play.id, index, {"guess": guess})
            validate(reply.result, schemas.result)
            validate(reply.view, schemas.view)
            if reply.status == "complete":
                break
            low, high = (
                (guess + 1, high) if reply.result["answer"] == "higher" else (low, guess - 1)
            )
        assert reply.view["secret"] == guess
        assert client.leaderboard("game-higher-lower:points").me.value == 700 - 100 * index


def test_its_browser_module_plays_to_the_end(site, open_page):
    with Client(site.url) as client:
        [puzzle] = client.daily().puzzles
    page = open_page(site, phone=True)
    begin(page, site, puzzle.id)
    assert_fits(page)
    low, high = 1, 100
    for index in range(7):
        guess = (low + high) // 2
        page.get_by_label("Number").fill(str(guess))
        page.keyboard.press("Enter")
        answer = page.locator("#game li").nth(index).inner_text()
        if "right" in answer:
            break
        low, high = (guess + 1, high) if "Higher" in answer else (low, guess - 1)
    expect(results(page)).to_contain_text("High score")
    assert_accessible(page)
