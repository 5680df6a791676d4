"""Which games a day leads with, and the archive that a new site starts with."""

import datetime as dt

from puzzlery._features.operations import day_change
from puzzlery._rules.checker.checks import check_content
from support.served import wait_until
from support.sites import board, finish, leave_out_jobs

SLIDEFIVE = {"augmentations/slidefive.json": {}}


def dates(site):
    return [date.day for (date,) in site.sql("select date from puzzles order by date")]


def test_wardle_leads_a_site_with_no_site_json(start_site):
    site = start_site(files={**SLIDEFIVE, "augmentations/wardle.json": {}})
    today = site.http.get("/").text
    assert today.index("Wardle") < today.index("Slidefive")
    assert [puzzle.game for puzzle in site.admin.daily().puzzles] == ["slidefive", "wardle"]


def test_site_json_orders_games_and_a_hidden_one_is_not_on_offer(start_site):
    offered = board("offered", valueExp="$today.offered")
    files = {f"augmentations/{game}.json": {} for game in ("first", "unnamed")}
    files["augmentations/shy.json"] = {"leaderboards": [board(stableID="game-shy:points")]}
    order = [{"game": "first"}, {"game": "shy", "hidden": True}, {"game": "demo"}]
    site = start_site({"leaderboards": [offered]}, files=files | {"site.json": {"games": order}})
    puzzles = {game: site.puzzle(game) for game in ("unnamed", "shy", "demo", "first")}
    ada, expected = site.player(), ["first", "demo", "unnamed"]
    assert [puzzle.game for puzzle in ada.daily().puzzles] == expected
    assert [game.game for game in ada.games()] == expected
    assert [each.game for each in ada.leaderboards()] == ["demo"]
    assert finish(ada, puzzles["demo"]).leaderboards[0].value == 3
    assert finish(ada, puzzles["shy"], points=1).leaderboards[0].rank == 1


def test_the_checker_names_an_unknown_or_repeated_game_in_the_order():
    order = b'{"games": [\n{"game": "demo"},\n{"game": "dmeo"},\n{"game": "demo"}]}'
    problems = check_content({"augmentations/demo.json": b"{}", "site.json": order})
    assert sorted((each.line, each.severity) for each in problems) == [(3, "warning"), (4, "error")]


def test_a_new_site_gets_past_days_once_and_they_start_no_streak(start_site):
    site = start_site(files=SLIDEFIVE, archive_days=2)
    wait_until(lambda: site.sql("select filled_until from site") == [(dt.date(2025, 3, 12),)])
    assert dates(site) == [10, 11, 12]
    assert site.sql("select date from game_days") == [(dt.date(2025, 3, 12),)]
    [yesterday] = site.admin.daily("2025-03-11").puzzles
    assert site.player().play(yesterday.id).kind == "archive"

    again = start_site(files=SLIDEFIVE, archive_days=7)
    again.run(day_change.catch_up)
    assert dates(site) == [10, 11, 12]


def test_a_site_that_already_has_a_past_gets_no_more(start_site, monkeypatch):
    leave_out_jobs(monkeypatch, "day change")
    site = start_site(files=SLIDEFIVE, archive_days=7)
    site.admin.daily()
    site.clock.advance(days=2)
    site.run(day_change.catch_up)
    assert dates(site) == [12, 14]
