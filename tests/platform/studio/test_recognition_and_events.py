"""News, badges, site stats, checklists and events, through each part of the studio."""

import datetime as dt
import json
import random
from collections import Counter

import pytest

from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._features.studio.deploying.content_diff import differences, games_touched
from puzzlery._features.studio.health.counting import health_of
from puzzlery._features.studio.puzzles.origins import trace
from puzzlery._history.backfill import backfilling, boards
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import FrontMatter
from support.sites import board, finish, leave_out_jobs, standings

PATH, EVENT_PATH = "augmentations/demo.json", "events/boost.json"
CONFIG = {
    "leaderboards": [board(valueExp="points * (boost || 1)", rotation="Weekly")],
    "userAggregateStats": [
        {"stableID": "all", "valueExp": "(prior || 0) + deeds.points * (boost || 1)"}
    ],
    "siteStats": [
        {"stableID": "points", "deedID": "points"},
        {"stableID": "record", "valueExp": "max(prior, points)"},
    ],
    "news": [
        {"stableID": "best", "deedID": "points", "filterExp": "points > previousBest.points"},
        {"stableID": "run", "valueExp": "streak", "filterExp": "streak > 2"},
    ],
    "completionNotables": [{"notableName": "high", "valueExp": "points >= 8"}],
    "checklists": [
        {"stableID": "first", "items": [{"incrementExp": "points", "targetCount": 18}, {}]}
    ],
}
REGULAR = "round.won && game.player.played > 3 && game.everyone.points > 110"
ACHIEVEMENTS = {"achievements": [{"stableID": "regular", "name": "Regular", "unlockExp": REGULAR}]}
EVENT = {
    "displayName": "Boost",
    "from": "2025-03-13",
    "to": "2025-03-13",
    "names": {"boost": 3},
    "goal": {"siteStatStableID": "points", "target": 100},
    "games": [{"game": "demo", "leaderboards": [board("boosted", valueExp="boost * points")]}],
}
FILES = {"achievements/demo.json": ACHIEVEMENTS, EVENT_PATH: EVENT}


@pytest.fixture
def site(start_site, monkeypatch):
    leave_out_jobs(monkeypatch, "backfills")
    return start_site(CONFIG, files=FILES)


def encoded(files):
    return {path: json.dumps(value).encode() for path, value in files.items()}


def play_two_days(site):
    ada = site.player("Ada")
    finish(ada, site.puzzle(), points=2)
    site.clock.advance(days=1)
    puzzle = site.puzzle()
    finish(ada, puzzle, points=9)
    return ada, ada.play(puzzle).id


def run_out(site):
    while site.run(backfilling.step):
        site.sql("update backfills set leased_until = now()")


def test_a_backtest_equals_live_play(site):
    chance, players = random.Random(3), [site.player() for _ in range(7)]
    first = site.puzzle()
    for day in range(6):
        puzzle = site.puzzle() if day else first
        for player in chance.sample(players, 0 if day == 2 else 5):
            finish(player, puzzle, points=chance.randint(1, 9), solved=chance.random() < 0.9)
        if day == 2:
            site.admin.void_puzzle(puzzle)
        site.clock.advance(days=1)
    for player in players:
        finish(player, first, points=10)

    result = site.admin.backtest("demo", "2025-03-12", "today")
    live = Counter(name.removeprefix("demo:") for (name,) in site.sql("select stable_id from news"))
    live.update(dict(site.sql("select stable_id, value from site_stats where during = ''")))
    for (step,) in site.sql("select step from checklist_progress"):
        live.update(f"first/{place + 1}" for place in range(step))
    rules = [*result.news, *result.badges, *result.site_stats, *result.checklists]
    assert {rule.stable_id: rule.staging.total for rule in rules} == dict(live)
    assert all(rule.staging == rule.production for rule in rules)
    texts = site.sql("select text from news where stable_id = 'best' order by id")
    assert result.news[0].staging.examples == [text for (text,) in dict.fromkeys(texts)][:3]
    boosted = site.admin.leaderboard("game-demo:boosted", date="2025-03-13")
    assert result.leaderboards[1].top == boosted.entries != []


def test_a_moved_event_is_backtested_deployed_with_a_warning_and_backfilled(site, puzzlery):
    ada, _ = play_two_days(site)

    async def health(running):
        async with running.database.connection() as connection:
            live = (await running.revisions.production(connection)).content
        return await health_of(running, live, "demo", dt.date(2025, 3, 12), dt.date(2025, 3, 13))

    counts = {each.name: (each.fired, each.skipped) for each in site.run(health).augmentations}
    assert (counts["boosted"], counts["High"], counts["Regular"]) == ((1, 0), (1, 1), (0, 2))

    moved = {**EVENT, "from": "2025-03-12", "to": "2025-03-12"}
    fewer = {**CONFIG, "siteStats": CONFIG["siteStats"][:1]}
    site.admin.save_files({EVENT_PATH: json.dumps(moved), PATH: json.dumps(fewer)})
    tried = site.admin.backtest("demo", "2025-03-12", "today").leaderboards
    assert [(b.production.top[0].value, b.top[0].value) for b in tried] == [(27, 9), (27, 6)]
    command = "backtest", "demo", "--database-url", site.settings.database_url
    printed = puzzlery(*command, "--from", "2025-03-12", "--to", "2025-03-13").stdout
    assert "record: absent in staging, 9 in production" in printed
    warnings = " ".join(site.admin.deploy().warnings)
    assert "The event boost is running, and stops at once." in warnings
    assert "Nothing feeds the site stat record" in warnings

    kept = f"select {RECEIPT}::jsonb - 'posted' - 'completion' from completions c order by id"
    before = site.sql(kept)
    for stable_id in ("game-demo:points", "game-demo:boosted", "all"):
        site.admin.start_backfill("demo", stable_id)
    run_out(site)
    assert standings(ada.leaderboard("game-demo:points")) == [(1, "Ada", 9)]
    assert standings(ada.leaderboard("game-demo:boosted", date="2025-03-12")) == [(1, "Ada", 6)]
    assert site.sql("select sum(value) from site_stats where stable_id = 'points'") == [(20,)]
    assert ada.my_stats("demo").stats == {"all": 15}
    assert site.sql(kept) == before
    assert before[1][0].keys() >= {"added", "event_values"}


def test_voiding_takes_back_news_badges_and_totals_even_after_a_merge(site):
    ada, play = play_two_days(site)
    site.player().create_account("cyrus", "a long password")
    ada.sign_in("cyrus", "a long password")
    assert site.sql("select count(*) from news") == [(2,)]
    assert site.admin.void_play(play).not_undone == []
    assert site.sql("table news") == site.sql("table badges") == []
    assert sorted(site.sql("table site_stats")) == [("points", "", 2), ("record", "", 2)]
    assert ada.my_stats("demo").stats == {"all": 2}
    assert [badge.name for badge in finish(ada, site.puzzle(), points=8).notables] == ["high"]


@pytest.mark.parametrize("broken", [["read"], ["read", "abandon"], ["finish"]])
def test_a_backfill_that_keeps_failing_makes_way_for_the_next(site, monkeypatch, broken):
    ada, _ = play_two_days(site)
    for name in broken:
        monkeypatch.setattr(boards, name, lambda *_: 1 / 0)
    jobs = [site.admin.start_backfill("demo", each) for each in ("game-demo:points", "all")]
    for _ in range(2):
        try:
            run_out(site)
        except ZeroDivisionError:
            site.sql("update backfills set leased_until = now()")
    failed, later = (site.admin.get_backfill(job.id) for job in jobs)
    assert (failed.status, later.status) == ("failed", "done")
    assert "after 3 tries" in failed.error
    assert standings(ada.leaderboard("game-demo:points")) == [(1, "Ada", 27)]


def test_the_diff_and_a_puzzles_page_name_events_and_achievements():
    files = encoded({PATH: CONFIG, **FILES})
    content = Content.load(files)
    assert [each[:3] for each in differences(Content.load(encoded({PATH: CONFIG})), content)] == [
        ("demo", "added", "achievement regular"),
        ("event: boost", "added", "event"),
        ("event: boost", "added", "demo leaderboard game-demo:boosted"),
    ]
    eventless = Content.load(encoded({PATH: CONFIG}))
    assert games_touched(eventless, content, []) == {"demo"}
    traced = trace(content, files, "demo", FrontMatter(), dt.date(2025, 3, 13))
    origins = [row.origin for name in ("leaderboards", "achievements") for row in traced[name]]
    assert origins == ["config", "the event boost", "achievements file"]


def test_a_push_that_keeps_edits_refuses_to_undo_one(site, puzzlery, tmp_path):
    flags = "--database-url", site.settings.database_url
    puzzlery("pull", "stale", *flags)
    zoe = site.player("Zoë")
    site.admin.set_roles(zoe.id, ["designer"])
    zoe.save_file(EVENT_PATH, json.dumps({**EVENT, "displayName": "Hers"}, indent=1))
    refused = puzzlery("push", "stale", "--keep-edits", *flags)
    assert refused.exit_code == 1
    assert f"would undo edits to {EVENT_PATH} by Zoë" in refused.stderr
    assert site.sql("select staging_id from site") == [(2,)]

    puzzlery("pull", "fresh", *flags)
    (tmp_path / "fresh/augmentations/other.json").write_text("{}")
    assert puzzlery("push", "fresh", "--keep-edits", *flags).stdout == "Staging is revision 3.\n"


def test_a_push_that_only_puts_lines_back_in_their_old_order_undoes_an_edit(
    site, puzzlery, tmp_path
):
    flags = "--keep-edits", "--database-url", site.settings.database_url
    path, boards = "augmentations/other.json", [board(stableID=f"game-other:{n}") for n in "ab"]
    site.admin.save_file(path, json.dumps({"leaderboards": boards}, indent=1))
    puzzlery("pull", "stale", *flags[1:])
    zoe = site.player("Zoë")
    site.admin.set_roles(zoe.id, ["designer"])
    zoe.save_file(path, json.dumps({"leaderboards": boards[::-1]}, indent=1))
    assert f"would undo edits to {path} by Zoë" in puzzlery("push", "stale", *flags).stderr

    more = [*boards[::-1], board(stableID="game-other:c")]
    (tmp_path / "stale" / path).write_text(json.dumps({"leaderboards": more}, indent=1))
    assert puzzlery("push", "stale", *flags).exit_code == 0


def test_a_push_says_whose_edits_it_replaced_and_pull_brings_them_back(site, puzzlery, tmp_path):
    database = "--database-url", site.settings.database_url
    puzzlery("pull", "stale", *database)
    assert (tmp_path / "stale/achievements/demo.json").exists()
    zoe = site.player("Zoë")
    site.admin.set_roles(zoe.id, ["designer"])
    edited = json.dumps({**EVENT, "displayName": "Hers"}, indent=1)
    zoe.save_file(EVENT_PATH, edited)
    told = puzzlery("push", "stale", *database).stderr
    assert f"replaced edits to {EVENT_PATH} by Zoë" in told
    assert "pull --revision 2 DIR" in told
    puzzlery("pull", "back", "--revision", "2", *database)
    assert (tmp_path / "back" / EVENT_PATH).read_text() == edited

    zoe.save_file(EVENT_PATH, edited)
    (tmp_path / "back" / EVENT_PATH).write_text(edited.replace('"Hers",', '"Hers",\n"emoji": "x",'))
    pushed = puzzlery("push", "back", *database)
    assert (pushed.stdout, pushed.stderr) == ("Staging is revision 5.\n", "")
