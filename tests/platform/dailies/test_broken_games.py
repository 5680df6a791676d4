"""One broken game harms only itself."""

import asyncio
import json
import shutil
import threading
from pathlib import Path

import httpx
import pytest

from puzzlery._base import processes
from puzzlery._base.db.migrate import apply_migrations, migrate
from puzzlery._base.db.pool import open_database
from puzzlery._base.games import installed, refereed
from puzzlery._catalog.dailies import attempt, filler
from puzzlery._features.operations import day_change
from puzzlery.client import ApiError, Client
from support.puzzles import SLIDEFIVE, slidefive, solve
from support.served import served, wait_until
from support.sites import (
    ADMIN_TOKEN,
    RunningSite,
    deeds,
    in_own_thread,
    leave_out_jobs,
    sql,
    write_content,
)

TWO_GAMES = {"augmentations/slidefive.json": {}, "augmentations/typeshift.json": {}}
EXAMPLE = Path(__file__).parents[3] / "examples/higher-lower"
PAGES = """
    / /health /archive /practice /leaderboards /profile /friends /clubs /stats /words /account
    /schema/openapi.json /studio /studio/health /studio/puzzles /studio/puzzles/new /studio/deploy
    /studio/games /studio/backtest /studio/backfill /studio/history /analytics
    /api/v1/games /api/v1/archive /api/v1/me/plays /api/v1/me/stats
"""


def fail(*arguments):
    raise KeyError("the answer is crane")


def games_today(client):
    return [puzzle.game for puzzle in client.daily().puzzles]


def failing_pages(http):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    replies = {path: http.get(path, headers=headers) for path in PAGES.split()}
    return {path: reply.status_code for path, reply in replies.items() if reply.is_error}


def refusal(call, *arguments):
    with pytest.raises(ApiError) as raised:
        call(*arguments)
    return raised.value


@pytest.mark.parametrize(
    ("method", "broken"),
    [
        *((name, fail) for name in ("generate", "word_list", "parse", "targets", "with_rules")),
        *((name, fail) for name in ("thumbnail", "is_quick", "start", "view")),
        ("generate", lambda order: None),
        ("generate", lambda order: "not a puzzle"),
        ("thumbnail", lambda puzzle: [7]),
        ("view", lambda state: {"state": object()}),
        ("parse", lambda body, words: exit(3)),
    ],
)
def test_a_game_that_cannot_open_its_puzzle_loses_its_card_until_it_is_mended(
    start_site, monkeypatch, caplog, method, broken
):
    site = start_site(files=TWO_GAMES)
    with monkeypatch.context() as patch:
        patch.setattr(refereed("slidefive"), method, broken)
        site.clock.advance(days=1)
        assert games_today(site.admin) == ["typeshift"]
        assert "Slidefive" not in site.http.get("/").text
        assert site.http.get("/health").json()["unavailable"] == ["slidefive"]
        health = site.admin.game_health()
        assert [(fault.game, fault.step) for fault in health.faults] == [("slidefive", method)]
        assert caplog.text.count(health.unavailable["slidefive"]) >= 1
    site.clock.advance(minutes=1)
    wait_until(lambda: games_today(site.admin) != ["typeshift"])
    wait_until(lambda: site.admin.game_health().unavailable == {})


def test_a_past_puzzle_that_cannot_open_is_left_out_of_its_day(start_site, monkeypatch):
    site = start_site(files=TWO_GAMES)
    past = slidefive(site, "2025-03-01")
    monkeypatch.setattr(refereed("slidefive"), "thumbnail", fail)
    assert site.client().daily("2025-03-01").puzzles == []
    assert site.http.get("/day/2025-03-01").status_code == 200
    assert refusal(site.player().play, past).code == "game-broken"
    assert games_today(site.admin) == ["slidefive", "typeshift"]


@pytest.mark.parametrize("method", ["apply", "outcome"])
def test_a_fault_in_a_move_refuses_that_move_and_tells_only_designers_why(
    start_site, monkeypatch, caplog, method
):
    site, other_server = start_site(files=TWO_GAMES), start_site()
    player, puzzle = site.player(), slidefive(site)
    play = player.play(puzzle)
    with monkeypatch.context() as patch:
        patch.setattr(refereed("slidefive"), method, fail)
        for _ in range(2):
            error = refusal(player.move, play.id, 0, {"word": "sloth"})
    assert (error.status, error.code, "crane" in str(error)) == (409, "game-broken", False)
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [KeyError]
    wait_until(lambda: other_server.admin.game_health().faults)
    health = other_server.admin.game_health()
    [fault] = health.faults
    assert (fault.step, "crane" in fault.cause, health.unavailable) == (method, True, {})
    assert solve(player, puzzle).kind == "daily"
    site.clock.advance(hours=25)
    assert site.admin.game_health().faults == []


@pytest.mark.parametrize("method", ["start_match", "turn"])
def test_a_match_that_cannot_be_replayed_does_not_break_its_players_pages(
    start_site, monkeypatch, method
):
    site = start_site(files={"augmentations/balda.json": {}})
    site.api("POST", "/games/balda/matches", site.admin, json={}).raise_for_status()
    monkeypatch.setattr(refereed("balda"), method, fail)
    assert failing_pages(site.http) == {}
    assert [fault.game for fault in site.admin.game_health().faults] == ["balda"]


def test_a_stuck_generator_holds_up_nothing_else_and_its_card_comes_later(start_site, monkeypatch):
    site = start_site(files=TWO_GAMES)
    site.run(day_change.catch_up)
    game, release = refereed("slidefive"), threading.Event()
    generate = game.generate
    monkeypatch.setattr(game, "generate", lambda order: release.wait() and generate(order))
    monkeypatch.setattr(attempt, "PATIENCE_SECONDS", 0.2)
    monkeypatch.setattr(filler, "TURN_SECONDS", 0.1)
    try:
        # Each day takes another thread, until the game has none left.
        for _ in range(3):
            site.clock.advance(days=1)
            wait_until(lambda: games_today(site.admin) == ["typeshift"])
            site.run(day_change.catch_up)
        assert failing_pages(site.http) == {}
        assert list(site.admin.game_health().unavailable) == ["slidefive"]
        monkeypatch.setattr(attempt, "STUCK_SECONDS", 0)
        assert [fault.game for fault in site.admin.game_health().faults] == ["slidefive"]
        assert site.api("POST", "/games/typeshift/practice", site.player(), json={}).is_success
    finally:
        release.set()
    wait_until(lambda: "slidefive" in games_today(site.admin))


def test_a_stuck_generator_does_not_hold_up_the_first_start(start_site, monkeypatch):
    game, release = refereed("slidefive"), threading.Event()
    generate = game.generate
    monkeypatch.setattr(game, "generate", lambda order: release.wait() and generate(order))
    monkeypatch.setattr(filler, "TURN_SECONDS", 0.01)
    # If the start or the page waited this long for the stuck game, the test would never end.
    monkeypatch.setattr(filler, "_START_UP_SECONDS", 3_600)
    monkeypatch.setattr(attempt, "PATIENCE_SECONDS", 3_600)
    monkeypatch.setattr(RunningSite, "is_up", RunningSite.health)
    try:
        site = start_site(files=TWO_GAMES)
        health = site.http.get("/health").json()
        assert ("slidefive" in health["preparing"], health["unavailable"]) == (True, [])
        page = site.http.get("/")
        assert "Typeshift" in page.text
        assert ("More puzzles are being made" in page.text, page.headers["refresh"]) == (True, "2")
        monkeypatch.setattr(attempt, "PATIENCE_SECONDS", 0)
        health = site.http.get("/health").json()
        assert (health["preparing"], health["unavailable"]) == ([], ["slidefive"])
        assert "refresh" not in site.http.get("/").headers
    finally:
        release.set()
    wait_until(lambda: "More puzzles are being made" not in site.http.get("/").text)
    # In their usual order, though Slidefive's puzzle was stored last.
    assert games_today(site.admin) == ["slidefive", "typeshift"]


def test_a_generator_that_was_stuck_the_day_before_is_not_waited_for(start_site, monkeypatch):
    site = start_site(files=TWO_GAMES)
    site.run(day_change.catch_up)
    game, release = refereed("slidefive"), threading.Event()
    generate = game.generate
    monkeypatch.setattr(game, "generate", lambda order: release.wait() and generate(order))
    monkeypatch.setattr(attempt, "PATIENCE_SECONDS", 3_600)
    monkeypatch.setattr(filler, "TURN_SECONDS", 3_600)
    monkeypatch.setattr(filler, "_SECONDS_TO_PREPARE", 0.5)
    monkeypatch.setattr(attempt, "STUCK_SECONDS", 0)
    try:
        site.run(lambda inner: inner.filler.prepare_tomorrow())
        site.clock.advance(days=1)
        wait_until(lambda: games_today(site.admin) == ["typeshift"])
    finally:
        release.set()
    wait_until(lambda: games_today(site.admin) == ["slidefive", "typeshift"])


def test_practice_of_a_stuck_game_is_refused_and_designers_are_told(start_site, monkeypatch):
    site = start_site(files=TWO_GAMES)
    site.run(day_change.catch_up)
    release = threading.Event()
    monkeypatch.setattr(refereed("slidefive"), "generate", lambda order: release.wait())
    monkeypatch.setattr(processes, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(processes, "REQUEST_SECONDS", 0.05)
    try:
        error = refusal(site.player().practice, "slidefive")
    finally:
        release.set()
    assert (error.status, error.code) == (409, "game-broken")
    [fault] = site.admin.game_health().faults
    assert (fault.step, fault.cause) == ("generate", "It gave no answer in 0.05 seconds.")


def test_the_other_games_get_their_archive_and_tomorrow_before_a_stuck_one(start_site, monkeypatch):
    leave_out_jobs(monkeypatch, "day change", "tomorrow's puzzles")
    site = start_site(files=TWO_GAMES)
    site.run(day_change.catch_up)
    release, asked = threading.Event(), []

    async def want_nothing(content, slug, game, date):
        asked.append(slug)

    monkeypatch.setattr(refereed("slidefive"), "generate", lambda order: release.wait())
    monkeypatch.setattr(attempt, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(filler, "TURN_SECONDS", 0)
    try:
        site.clock.advance(days=2)
        wait_until(lambda: list(site.admin.game_health().unavailable) == ["slidefive"])
        monkeypatch.setattr(site.app.state.site.filler, "_wish", want_nothing)
        site.run(day_change.catch_up)
        site.run(lambda inner: inner.filler.prepare_tomorrow())
    finally:
        release.set()
    assert asked == ["typeshift", "slidefive"] * 2


def test_stopping_cancels_the_attempts_of_earlier_days_too(start_site, monkeypatch):
    site = start_site(files=TWO_GAMES)
    site.run(day_change.catch_up)
    waiting = []

    async def never_fill(*_):
        waiting.append(asyncio.current_task())
        await asyncio.Event().wait()

    async def stop_after_two_days(inner):
        for _ in range(2):
            site.clock.advance(days=1)
            await inner.filler.fill_today()
        await inner.filler.stop()

    monkeypatch.setattr(site.app.state.site.filler, "fill_game", never_fill)
    monkeypatch.setattr(attempt, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(filler, "TURN_SECONDS", 0)
    site.run(stop_after_two_days)
    assert len(waiting) > 2
    assert all(task.cancelled() for task in waiting)


def test_a_puzzle_added_by_hand_stands_in_for_a_failing_generator(start_site, monkeypatch):
    monkeypatch.setattr(refereed("slidefive"), "generate", fail)
    site = start_site(files=TWO_GAMES)
    slidefive(site)
    assert sorted(games_today(site.admin)) == ["slidefive", "typeshift"]
    assert site.admin.game_health().unavailable == {}


def test_an_uninstalled_game_gives_no_answer_and_takes_no_report(start_site, monkeypatch):
    before = start_site()
    player, past = before.player(), slidefive(before, "2025-03-01")
    solve(before.admin, slidefive(before))
    puzzle = slidefive(before)
    play = player.play(puzzle)
    monkeypatch.delitem(installed(), "slidefive")
    site = start_site()
    player = site.client(player.token)

    assert "slidefive" not in games_today(player)
    assert [refusal(player.play, each).code for each in (puzzle, past)] == ["game-broken"] * 2
    assert refusal(player.complete, play.id, deeds(points=99_999)).status == 409
    checkpoint = {"deeds": deeds(points=99_999)}
    assert site.api("POST", f"/plays/{play.id}/checkpoints", player, json=checkpoint).is_error
    assert "not installed" in str(refusal(site.admin.add_puzzle, "slidefive", SLIDEFIVE))
    assert failing_pages(site.http) == {}

    site.admin.save_file("variants/typeshift/plain.json", "{}")
    assert site.admin.deploy().revision == 2


def test_the_upgrade_from_the_first_release_finds_the_games_that_were_refereed(database_url):
    async def upgrade():
        async with open_database(database_url) as database:
            async with database.transaction() as connection:
                await apply_migrations(connection, through=1)
                await connection.execute(
                    """
                    insert into puzzles
                        (game, front_matter, body, rules_version, targets, generated)
                    values ('opened', '{}', '', 1, '{}', false),
                           ('scheduled', '{}', '', null, '{crane}', false),
                           ('generated', '{}', '', null, '{}', true),
                           ('reported', '{}', '', null, '{}', false)
                    """
                )
            await migrate(database)

    in_own_thread(upgrade())
    games = sql(database_url, "select game from refereed_games order by game")
    assert games == [("generated",), ("opened",), ("scheduled",)]


def install_example(folder, more_code=""):
    """The example game as an installed package, with more code at the end of its module."""
    shutil.copytree(EXAMPLE / "higher_lower", folder / "higher_lower")
    with (folder / "higher_lower/__init__.py").open("a") as module:
        module.write(more_code)
    metadata = {
        "METADATA": b"Metadata-Version: 2.1\nName: higher-lower\nVersion: 1\n",
        "entry_points.txt": b"[puzzlery.games]\nhigher-lower = higher_lower:HigherLower\n",
    }
    write_content(folder / "higher_lower-1.dist-info", metadata)


@pytest.mark.parametrize(
    ("more_code", "cause"),
    [
        ("import a_missing_module", "No module named 'a_missing_module'"),
        ("HigherLower.augmentations = {'deeds': 7}", "Its augmentations are wrong"),
        ("(HigherLower.browser / 'en.json').write_text('{')", "DecodeError"),
    ],
)
def test_a_site_starts_with_a_game_that_does_not_load(database_url, tmp_path, more_code, cause):
    install_example(tmp_path / "packages", more_code)
    content = shutil.copytree(EXAMPLE / "content", tmp_path / "content")
    write_content(content, {"augmentations/slidefive.json": {}})
    env = {"DATABASE_URL": database_url, "PYTHONPATH": tmp_path / "packages"}
    flags = "--content", content, "--admin-token", ADMIN_TOKEN
    with (
        served(*flags, env=env, unavailable=["higher-lower"]) as server,
        Client(server.url, ADMIN_TOKEN) as admin,
    ):
        assert games_today(admin) == ["slidefive"]
        assert cause in admin.game_health().unavailable["higher-lower"]
        with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http:
            assert failing_pages(http) == {}
    logged = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert any(cause in line["message"] for line in logged)
    assert sql(database_url, "select game from refereed_games order by 1")[0] == ("higher-lower",)


def test_a_day_on_which_the_game_was_broken_costs_no_streak(start_site, monkeypatch):
    site = start_site(files=TWO_GAMES)
    player = site.player()
    solve(player, slidefive(site))
    with monkeypatch.context() as patch:
        patch.setattr(refereed("slidefive"), "thumbnail", fail)
        site.clock.advance(days=1)
        assert games_today(player) == ["typeshift"]
    site.clock.advance(days=1)
    solve(player, slidefive(site))
    assert player.my_stats("slidefive").streak == 2


def test_voiding_a_play_of_a_missing_game_keeps_the_other_plays_entries(start_site, monkeypatch):
    before = start_site(files=TWO_GAMES)
    player = before.player()
    solve(player, slidefive(before))
    cheated = slidefive(before)
    solve(player, cheated)
    play = player.play(cheated)
    monkeypatch.delitem(installed(), "slidefive")
    start_site().admin.void_play(play.id)
    assert player.leaderboard("game-slidefive:points").total == 1
    assert player.my_stats("slidefive").played == 1
