import json
import random

import pytest

from puzzlery.client import ApiError
from support.sites import board, finish

CONFIG = "augmentations/demo.json"


def stage(site, config):
    site.admin.save_file(CONFIG, json.dumps(config))


def backtest(site, first="today", last="today"):
    result = site.admin.backtest("demo", first, last)
    boards = result.leaderboards + result.removed
    return result, {each.stable_id.partition(":")[2]: each for each in boards}


def top(outcome):
    return [(entry.rank, entry.player.name, entry.value) for entry in outcome.top]


def every_row(site):
    tables = site.sql("select tablename from pg_tables where schemaname = 'public'")
    rows = " union all ".join(f"select '{name}', t::text from {name} t" for (name,) in tables)
    return sorted(site.sql(rows))


def test_unchanged_staging_equals_the_live_boards_and_writes_nothing(start_site):
    boards = [
        board("best", rotation="Weekly", subscoreExp="moves"),
        board("least", rotation="Monthly", order="Lower=better", filterExp="points > 1"),
        board("all", rotation="AllTime", scoreTechnique="AggregateOfAll", valueExp="points / 10"),
        board("bests", rotation="Weekly", scoreTechnique="AggregateOfBest"),
        board("daily", formatString="%@ pts"),
    ]
    site, chance = start_site({"leaderboards": boards}), random.Random(1)
    players = [site.player(f"p{number}") for number in range(13)]
    for days in (0, 1):
        site.clock.advance(days=days)
        for puzzle in (site.puzzle(), site.puzzle()):
            for player in chance.sample(players, 11):
                finish(player, puzzle, points=chance.randint(0, 4), moves=chance.randint(1, 2))
    site.admin.set_hidden(site.admin.leaderboard("game-demo:all").entries[0].player.id, True)

    before = every_row(site)
    result, tried = backtest(site, "2025-03-12")
    assert every_row(site) == before
    assert result.completions == 44
    tried["daily"] = backtest(site)[1]["daily"]
    for name, outcome in tried.items():
        live = site.admin.leaderboard(f"game-demo:{name}", limit=10)
        assert outcome.top == outcome.production.top == live.entries != []
        assert sum(bar.staging for bar in outcome.histogram) == live.total
        assert (outcome.change, outcome.moves.unmoved) == ("same", live.total)


def test_it_says_what_is_new_changed_and_removed_and_whose_rank_moves(start_site):
    site = start_site({"leaderboards": [board(), board("old")]})
    puzzle = site.puzzle()
    for name, points, hints in [("a", 9, 3), ("b", 7, 0), ("c", 5, 0), ("d", 1, 0)]:
        finish(site.player(name), puzzle, points=points, hints=hints)
    changed = board(valueExp="points - hints", filterExp="points > 1")
    stage(site, {"leaderboards": [changed, board("clean", filterExp="hints == 0")]})
    result, tried = backtest(site)

    assert [each.change for each in result.leaderboards] == ["changed", "new"]
    assert (tried["old"].change, tried["old"].production.entered) == ("removed", 4)
    points, clean = tried["points"], tried["clean"]
    assert top(points) == [(1, "b", 7), (2, "a", 6), (3, "c", 5)]
    assert {edit.field for edit in points.edits} == {"deedID", "valueExp", "filterExp"}
    moved = {(move.player.name, move.production, move.staging) for move in points.moves.notable}
    assert moved == {("b", 2, 1), ("a", 1, 2), ("d", 4, None)}
    assert (points.moves.up, points.moves.down, points.moves.left) == (1, 1, 1)
    assert (clean.entered, clean.skipped, clean.production) == (3, 1, None)
    [skip] = clean.skips
    assert skip.reason == "the filter `hints == 0` did not pass"
    assert skip.example.deeds == {"hints": "3", "points": "9"}
    assert "3" in skip.example.steps["filterExp"]


def test_over_days_a_player_is_listed_at_their_best_and_the_archive_reaches_only_stats(start_site):
    stat = {"stableID": "big", "deedID": "points", "filterExp": "deeds.points > 4"}
    site = start_site({"leaderboards": [board()], "userAggregateStats": [stat]})
    a, b, first = site.player("a"), site.player("b"), site.puzzle()
    finish(a, first, points=8)
    site.clock.advance(days=1)
    second = site.puzzle()
    for player, puzzle, points in [(a, second, 2), (b, second, 5), (b, first, 99)]:
        finish(player, puzzle, points=points)
    result, tried = backtest(site, "2025-03-12")
    assert (result.completions, result.dailies, tried["points"].entered) == (4, 3, 3)
    assert (top(tried["points"]), tried["points"].periods) == ([(1, "a", 8), (2, "b", 5)], 2)
    assert [(each.stable_id, each.fired, each.skipped) for each in result.stats] == [("big", 3, 1)]
    site.sql("update puzzles set voided = true where id = $1", first)
    assert top(backtest(site, "2025-03-12")[1]["points"]) == [(1, "b", 5), (2, "a", 2)]


def test_a_deed_that_is_gone_is_named_with_the_boards_that_need_it(start_site):
    site = start_site({"leaderboards": [board()]})
    puzzle = site.puzzle()
    finish(site.player(), puzzle, points=1, frogs=2)
    site.sql("delete from transient_deeds")
    finish(site.player(), puzzle, points=1, frogs=3)
    boards = [board(), board("guess", valueExp="frogs ?? 0"), board("legs", valueExp="legs ?? 0")]
    legs = {"stableID": "legs", "valueExp": "frogs * 4"}
    stage(site, {"leaderboards": boards, "persistedDeeds": [legs]})
    result, tried = backtest(site)
    [gone] = result.gone
    assert (gone.name, gone.plays) == ("frogs", 1)
    assert gone.leaderboards == ["game-demo:guess", "game-demo:legs"]
    assert [(each.entered, each.skipped) for each in tried.values()] == [(2, 0), (1, 1), (1, 1)]


def test_bad_requests_are_refused_by_field(start_site, monkeypatch):
    site = start_site({"leaderboards": [board()]})
    finish(site.player(), site.puzzle(), points=1)
    monkeypatch.setattr("puzzlery._features.studio.backtest.backtesting.MAX_PLAYS", 0)
    for asked, status, field, words in [
        (("dmeo", "today", "today"), 404, "game", "demo"),
        (("demo", "soon", "today"), 400, "from", "not a date"),
        (("demo", "today", "2025-01-01"), 422, "to", "before"),
        (("demo", "2020-01-01", "today"), 422, "from", "366"),
        (("demo", "today", "today"), 422, "from", "fewer days"),
    ]:
        with pytest.raises(ApiError, match=words) as refusal:
            site.admin.backtest(*asked)
        assert (refusal.value.status, refusal.value.field) == (status, field)
    with pytest.raises(ApiError, match="designer"):
        site.player().backtest("demo", "today", "today")


def test_the_command_prints_each_board(start_site, puzzlery, database_url):
    site = start_site({"leaderboards": [board()]})
    finish(site.player("Ada"), site.puzzle(), points=1200)
    printed = puzzlery("backtest", "demo", "--to", "2025-03-13", env={"DATABASE_URL": database_url})
    assert "game-demo:points (same)" in printed.output
    assert "1. Ada  1,200" in printed.output
