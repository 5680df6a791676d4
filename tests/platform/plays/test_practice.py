import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from puzzlery._server.api.game_tools import TOOL_CALLS
from puzzlery.client import ApiError
from support.puzzles import play_out, slidefive, solve
from support.served import wait_until


def test_a_practice_play_is_private_and_reaches_no_board_stat_or_day(start_site):
    site = start_site()
    ada, daily = site.player(), site.admin.daily()
    puzzle = ada.practice("typeshift", variant="lock/center-shift")
    assert (puzzle.display_name, ada.play(puzzle.id).kind) == ("|Center|shift", "practice")
    completion = play_out(site, ada, puzzle, Random(1)).completion
    assert (completion.kind, completion.leaderboards, completion.user_stats) == ("practice", [], {})
    assert completion.table
    assert ada.play(puzzle.id).completion == completion
    assert site.admin.daily() == daily
    for table in ("entries", "player_stats", "skips"):
        assert site.sql(f"select from {table}") == []
    for peek in (site.player().play, ada.puzzle_stats):
        with pytest.raises(ApiError, match="404"):
            peek(puzzle.id)


@pytest.mark.parametrize(
    ("game", "wanted", "field"),
    [
        ("quick-sums", {}, "game"),
        ("nothing", {}, "game"),
        ("wardle", {"options": {"level": "9"}}, "options.level"),
        ("typeshift", {"variant": "lock/other"}, "variant"),
    ],
)
def test_practice_that_cannot_be_made_names_the_field(start_site, game, wanted, field):
    with pytest.raises(ApiError) as refusal:
        start_site().player().practice(game, **wanted)
    assert refusal.value.field == field


def test_a_review_is_given_only_after_the_end(start_site):
    site = start_site()
    ada = site.player()
    puzzle = ada.practice("wardle", options={"level": "3"})
    play = ada.play(puzzle.id)
    with pytest.raises(ApiError, match="409"):
        ada.review(play.id)
    target = play_out(site, ada, puzzle, Random(1)).view["target"]
    assert (play.view["level"], ada.review(play.id)["target"]) == (3, target)
    with pytest.raises(ApiError, match="404"):
        site.player().review(play.id)


def test_a_tool_answers_anyone_and_names_a_bad_field(start_site):
    anyone = start_site().client()
    assert anyone.ask("wardle", "assistant", {"greens": [*"cran", ""]})
    with pytest.raises(ApiError) as refusal:
        anyone.ask("wardle", "assistant", {"stratgy": "entropy"})
    assert (refusal.value.status, refusal.value.field) == (400, "stratgy")


def test_tools_are_rate_limited_by_address(start_site):
    site = start_site(rate_limits=True)
    site.client().ask("wardle", "assistant", {})
    site.sql("update throttles set attempts = $1", TOOL_CALLS.attempts)
    assert site.api("POST", "/games/wardle/tools/assistant", json={}).status_code == 429


def test_with_the_tools_thread_stuck_play_goes_on_and_extra_calls_are_shed(start_site):
    site, released = start_site(), threading.Event()

    async def stuck(inner):
        return await inner.workers.tools(released.wait, 60)

    def ask(_):
        return site.api("POST", "/games/wardle/tools/assistant", json={}).status_code

    with ThreadPoolExecutor(40) as pool:
        pool.submit(site.run, stuck)
        puzzle = slidefive(site)
        calls = [pool.submit(ask, number) for number in range(30)]
        try:
            wait_until(lambda: sum(call.done() for call in calls) >= 15)
            assert solve(site.player(), puzzle, "sloth").kind == "daily"
        finally:
            released.set()
    assert sorted(call.result() for call in calls) == [200] * 15 + [503] * 15
