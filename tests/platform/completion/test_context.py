"""`$play`, `$player`, `$today`, constants, site-wide rules and champions."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._base.wire.completions import Deed
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._play.commit.evaluated import Finish
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.folder import read_folder
from puzzlery.client import ApiError
from support.history import (
    assert_all_verified,
    backfill,
    badges_of,
    deploy,
    merge,
    pass_days,
    settle,
    verify,
)
from support.sites import board, deeds, finish, standings, write_content

GAIN = board("gain", valueExp="points - $player.average.points")
DAY_TOTAL = "($today.games.demo.points || 0) + ($today.games.wordHunt.points || 0)"
SITE = {
    "leaderboards": [{"stableID": "site:day", "displayName": "Day total", "valueExp": DAY_TOTAL}],
    "achievements": [
        {"stableID": "sweep", "name": "Sweep", "unlockExp": "$today.solved == $today.offered"}
    ],
}
TWO_GAMES = {"augmentations/word-hunt.json": {}, "site.json": {"augmentations": SITE}}


def values(completion):
    return {each.stable_id.partition(":")[2]: each.value for each in completion.leaderboards}


def test_each_name_has_its_documented_value(start_site):
    expected = {
        "$play.game == 'demo' && $play.variant == 'odd' && $play.date == '2025-03-14' ? 1 : 0": 1,
        "$play.weekday == 'Friday' && $play.solved && !$play.archive && !$play.imported ? 1 : 0": 1,
        "$play.hour": 21,
        "floor($play.secondsSinceOpen)": 21 * 3600,
        "$player.played": 2,
        "$player.streak": 2,
        "$player.stats.allPoints + $player.stats['all-points']": 80,
        "$player.best.points + $player.best.time": 35,
        "$player.average.points": 20,
        "$player.average.time": 5,
        "$today.games.demo.twice + $today.solved + $today.offered": 16,
    }
    config = {
        "leaderboards": [board(str(n), valueExp=each) for n, each in enumerate(expected)],
        "userAggregateStats": [{"stableID": "all-points", "deedID": "points"}],
        "persistedDeeds": [{"stableID": "twice", "valueExp": "points * $player.played"}],
    }
    site = start_site(config, files={"variants/demo/odd.json": {}}, timezone="Asia/Tokyo")
    ada = site.player()
    for points, time in ((10, 1), (30, 5)):
        finish(ada, site.puzzle(), points=points, time=time, solved=points > 10)
        pass_days(site)
    completion = finish(ada, site.puzzle(variant={"slug": "odd"}), points=7, time=9)
    assert list(values(completion).values()) == list(expected.values())
    assert_all_verified(site)
    checked = verify(site).checked
    assert [(checked["plays"],)] == site.sql("select count(*) from completions")
    assert checked["contexts"] > 0


def test_every_section_sees_the_context_and_constants_and_no_deed_can_pose_as_one(start_site):
    seen = "$player.played + $today.solved + $play.hour + goal"
    site = start_site(
        {
            "names": {"goal": 1},
            "leaderboards": [board(valueExp=seen)],
            "persistedDeeds": [{"stableID": "kept", "valueExp": seen}],
            "completionTable": [{"title": "Kept", "persistedDeedID": "kept"}],
            "puzzleAggregateStats": [{"stableID": "seen", "valueExp": seen}],
            "userAggregateStats": [{"stableID": "seen", "valueExp": seen}],
            "siteStats": [{"stableID": "seen", "displayName": "Seen", "valueExp": seen}],
            "news": [{"stableID": "seen", "displayName": "Seen", "valueExp": seen}],
            "completionNotables": [{"notableName": "seen", "valueExp": f"{seen} == 113"}],
            "achievements": [{"stableID": "seen", "name": "Seen", "unlockExp": f"{seen} == 113"}],
        }
    )
    posing = {"id": "$player", "value": {"played": 999}}
    done = finish(site.player(), site.puzzle(names={"goal": 100}), posing, points=1, goal=5)
    assert (values(done), done.table[0].formatted) == ({"points": 113}, "113")
    assert done.user_stats == done.puzzle_stats == {"seen": 113}
    assert [badge.name for badge in done.notables] == ["seen", "demo:seen"]
    assert site.sql(
        "select value from site_stats union select value from news where kind = 'play'"
    ) == [(113,)]
    assert site.sql("select from transient_deeds") == []
    assert_all_verified(site)


def test_a_receipt_records_only_what_the_rules_mention(start_site):
    site = start_site({"leaderboards": [GAIN]}, files={"augmentations/word-hunt.json": {}})
    ada = site.player()
    for game in ("demo", "demo", "word-hunt"):
        finish(ada, site.puzzle(game), points=4)
    assert site.sql(f"select {RECEIPT}::jsonb -> 'context' from completions c order by id") == [
        ({"$player": {"average": {}}},),
        ({"$player": {"average": {"points": 4}}},),
        (None,),
    ]


def test_a_site_wide_board_and_badge_span_games_and_follow_a_void(start_site):
    site = start_site({}, files=TWO_GAMES)
    ada, puzzles = site.player("Ada"), [site.puzzle(), site.puzzle("word-hunt")]
    assert finish(ada, puzzles[0], points=900).notables == []
    assert [badge.name for badge in finish(ada, puzzles[1], points=7).notables] == ["site:sweep"]
    assert standings(ada.leaderboard("site:day")) == [(1, "Ada", 907)]
    assert site.http.get("/leaderboards").text.count(">Day total</h3>") == 1
    assert site.http.get("/leaderboards/site:day").status_code == 200
    assert [best.id for best in ada.my_stats("demo").bests] == ["points"]

    assert site.admin.void_play(ada.play(puzzles[0]).id).pending is False
    assert (standings(ada.leaderboard("site:day")), badges_of(ada)) == ([(1, "Ada", 7)], [])
    assert values(ada.play(puzzles[1]).completion) == {"day": 7}
    assert_all_verified(site)


def test_a_merge_joins_two_halves_of_a_day(start_site):
    site = start_site({}, files=TWO_GAMES)
    ada, guest, puzzles = (
        site.player("Ada"),
        site.player(),
        [site.puzzle(), site.puzzle("word-hunt")],
    )
    finish(guest, puzzles[0], points=3)
    finish(ada, puzzles[1], points=4)
    merge(guest, ada)
    assert (standings(ada.leaderboard("site:day")), badges_of(ada)) == (
        [(1, "Ada", 7)],
        ["site:sweep"],
    )
    assert_all_verified(site)


def test_two_games_finished_at_once_on_two_servers_see_each_other_in_one_order(start_site):
    site, other = start_site({}, files=TWO_GAMES), start_site()
    puzzles = [site.puzzle(), site.puzzle("word-hunt")]
    for _ in range(8):
        ada = site.player()
        plays = [
            (server.client(ada.token), ada.play(id_).id)
            for server, id_ in zip((site, other), puzzles, strict=True)
        ]
        with ThreadPoolExecutor(2) as pool:
            done = pool.map(lambda play: play[0].complete(play[1], deeds(points=5)), plays)
        assert sorted(values(each)["day"] for each in done) == [5, 10]
    assert_all_verified(site)


def test_a_players_plays_in_one_batch_see_each_other(start_site):
    site = start_site({"leaderboards": [GAIN]}, files=TWO_GAMES)
    ada = site.player()
    ids = [ada.play(site.puzzle(game)).id for game in ("demo", "word-hunt", "demo")]

    async def together(inner):
        finishes = (Finish(id_, ada.id, site.clock(), [Deed("points", 10 * id_)]) for id_ in ids)
        return await asyncio.gather(
            *map(inner.committer.complete, finishes)
        ), inner.committer.batches

    done, batches = site.run(together)
    assert batches == {3: 1}
    assert list(map(values, done)) == [{"day": 10}, {"day": 30}, {"day": 50, "gain": 20}]
    assert_all_verified(site)


def test_boards_that_read_history_are_backtested_and_backfilled(start_site):
    site = start_site({}, files={"augmentations/word-hunt.json": {}})
    ada = site.player("Ada")
    for game, points in (("demo", 10), ("word-hunt", 1), ("demo", 40)):
        finish(ada, site.puzzle(game), points=points)
    site.admin.save_file("site.json", json.dumps({"augmentations": SITE}))
    deploy(site, {"leaderboards": [GAIN]})
    tested = site.admin.backtest("demo", "today", "today").leaderboards
    assert {each.stable_id: each.top[0].value for each in tested} == {
        "site:day": 41,
        "game-demo:gain": 30,
    }

    assert backfill(site, "game-demo:gain").status == "done"
    assert standings(ada.leaderboard("game-demo:gain")) == [(1, "Ada", 30)]
    with pytest.raises(ApiError, match='give the game as "site"'):
        site.admin.start_backfill("demo", "site:day")
    for stable_id in ("site:day", "site:sweep"):
        assert site.admin.start_backfill("site", stable_id).game == "site"
    settle(site)
    assert (standings(ada.leaderboard("site:day")), badges_of(ada)) == (
        [(1, "Ada", 41)],
        ["site:sweep"],
    )
    assert_all_verified(site)


@pytest.mark.parametrize("backfilled", [False, True])
def test_a_days_winners_rank_among_champions_for_seven_days(start_site, backfilled):
    league = {"leaderboards": [board(championsLeague=True)]}
    site = start_site({} if backfilled else league)
    players = [site.player(name) for name in ("Ada", "Bo", "Cy")]
    days = {"2025-03-12": (9, 9, 1), "2025-03-19": (5, 6, 2), "2025-03-20": (3, 4, 5)}
    for scores, days_until_next in zip(days.values(), (7, 1, 0), strict=True):
        puzzle = site.puzzle()
        for player, points in zip(players, scores, strict=True):
            finish(player, puzzle, points=points)
        site.clock.advance(days=days_until_next)
    if backfilled:
        deploy(site, league)
        backfill(site, "game-demo:points")

    def names(stable_id):
        return [
            [e.player.name for e in site.admin.leaderboard(stable_id, date=day).entries]
            for day in days
        ]

    assert names("game-demo:points") == [["Ada", "Bo", "Cy"], ["Cy"], ["Bo", "Ada"]]
    assert names("game-demo:points:champions") == [[], ["Bo", "Ada"], ["Cy"]]
    tested = site.admin.backtest("demo", "2025-03-12", "today").leaderboards
    assert {each.stable_id: each.entered for each in tested} == {
        "game-demo:points": 6,
        "game-demo:points:champions": 3,
    }
    assert "points 👑" in site.http.get("/leaderboards").text
    assert "next seven days" in site.http.get("/leaderboards/game-demo:points:champions").text
    assert_all_verified(site)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"augmentations/demo.json": {"leaderboards": [board(valueExp="$plyer.played")]}},
            "Did you mean `$player`?",
        ),
        (
            {"augmentations/demo.json": {"leaderboards": [board(valueExp="$player.avrage.time")]}},
            "average",
        ),
        (
            {
                "augmentations/demo.json": {
                    "leaderboards": [board(valueExp="$today.games.dmeo.time")]
                }
            },
            "demo",
        ),
        ({"augmentations/demo.json": {"names": {"points": 1}}}, "This name is a deed's"),
        (
            {
                "augmentations/demo.json": {
                    "names": {"authorTime": 1},
                    "leaderboards": [board(valueExp="autorTime")],
                }
            },
            "Did you mean `authorTime`?",
        ),
        ({"site.json": {"augmentations": {"leaderboards": [board()]}}}, 'Write "site:points".'),
        ({"site.json": {"augmentations": {"deeds": [{"id": "frogs"}]}}}, "belongs to one game"),
    ],
)
def test_the_checker_names_a_slip(tmp_path, files, message):
    folder = write_content(tmp_path, {"augmentations/demo.json": {}} | files)
    [problem] = check_content(read_folder(folder))
    assert message in problem.message
