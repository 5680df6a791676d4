import datetime as dt
import json

import pytest

from puzzlery._features.studio.deploying.content_diff import differences, warnings_about
from puzzlery._features.studio.deploying.routes import _samples
from puzzlery._rules.content.content import Content
from puzzlery.client import ApiError
from support.sites import board, finish, standings

NOW = dt.datetime.fromisoformat("2025-03-12")
PATH = "augmentations/demo.json"
STAT = {"stableID": "total", "deedID": "points"}
CONFIG = {"leaderboards": [board()], "userAggregateStats": [STAT]}


@pytest.fixture
def site(start_site):
    return start_site(CONFIG, files={"variants/demo/hard.json": {}})


def stage(site, *names):
    text = json.dumps({**CONFIG, "leaderboards": [board(), *map(board, names)]})
    return site.admin.save_file(PATH, text).revision


def boards_entered(site):
    return [b.display_name for b in finish(site.player(), site.puzzle(), points=1).leaderboards]


def content(**changes):
    return Content.load({PATH: json.dumps(CONFIG | changes).encode()})


def test_a_deploy_ships_the_reviewed_revision_to_every_server_at_once(site, start_site):
    other = start_site()
    assert boards_entered(other) == ["points"]
    reviewed = stage(site, "reviewed")
    stage(site, "unseen")
    assert site.admin.deploy(reviewed, expected_production=1).revision == reviewed
    assert boards_entered(other) == ["points", "reviewed"]
    for move in (site.admin.deploy, site.admin.rollback):
        with pytest.raises(ApiError, match="409"):
            move(expected_production=1)
    with pytest.raises(ApiError, match="404"):
        site.admin.deploy(99)


def test_rollbacks_walk_back_through_the_deploys_and_lose_no_entry(site):
    for name in ("second", "third"):
        stage(site, name)
        site.admin.deploy()
    finish(site.player("Ada"), site.puzzle(), points=7)
    assert [site.admin.rollback().revision for _ in range(2)] == [2, 1]
    with pytest.raises(ApiError, match="no earlier deploy"):
        site.admin.rollback()
    assert (boards_entered(site), site.admin.files().revision) == (["points"], 3)
    assert standings(site.admin.leaderboard("game-demo:third")) == [(1, "Ada", 7)]
    with pytest.raises(ApiError, match="never been in production"):
        site.admin.rollback(stage(site, "fourth"))


def test_a_planned_deploy_happens_once_as_its_day_opens(site, start_site):
    other = start_site()
    stage(site, "later")
    with pytest.raises(ApiError, match="after today"):
        site.admin.deploy(date="2025-03-12")
    site.admin.deploy(date="2025-03-14")
    revisions = []
    for _ in range(2):
        site.clock.advance(days=1)
        revisions += [each.http.get("/health").json()["revision"] for each in (site, other)]
    assert revisions == [1, 1, 2, 2]
    assert site.sql("select revision_id from deploys order by id") == [(1,), (2,)]


def test_a_deploy_now_cancels_a_planned_one_and_says_so(site):
    site.admin.deploy(stage(site, "planned"), date="2025-03-13")
    [warning] = site.admin.deploy(stage(site, "urgent")).warnings
    site.clock.advance(days=1)
    assert ("cancelled" in warning, site.http.get("/health").json()["revision"]) == (True, 3)


@pytest.mark.parametrize("date", ["today", "2030-01-01"])
def test_a_deploy_that_would_break_a_scheduled_puzzle_is_refused(site, date):
    puzzle = site.puzzle(date=date, variant={"slug": "hard"})
    site.admin.delete_file("variants/demo/hard.json")
    with pytest.raises(ApiError, match=f"409: Puzzle {puzzle}, .* needs the variant hard"):
        site.admin.deploy()


def test_a_deploy_that_would_break_a_puzzles_own_board_is_refused(site):
    site.puzzle(date="2030-01-01", augmentations={"leaderboards": [board("own", valueExp="toads")]})
    site.admin.save_file(PATH, json.dumps({**CONFIG, "deeds": [{"id": "frogs"}]}))
    with pytest.raises(ApiError, match=r"would stop working.*toads"):
        site.admin.deploy()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"leaderboards": []}, "gets no more entries"),
        ({"leaderboards": [board(order="Lower=better")]}, "keeps its order"),
        ({"leaderboards": [board(rotation="Weekly")]}, "starts empty"),
        ({"leaderboards": [board(filterExp="hints == 0")]}, "will mix entries"),
        ({"userAggregateStats": []}, "Nothing feeds the demo player stat total"),
        ({"userAggregateStats": [{**STAT, "deedID": "time"}]}, "worked out differently"),
        ({"leaderboards": [board(formatString="%@!"), board("new")]}, None),
    ],
)
def test_a_change_to_what_is_live_gets_a_warning(changes, words):
    assert [words in each for each in warnings_about(content(), content(**changes), NOW)] == [
        True
    ] * bool(words)


def test_differences_are_told_by_entry_and_field():
    new = content(
        leaderboards=[board(formatString="%@!")], userAggregateStats=[], game={"emoji": "🐸"}
    )
    assert sorted(differences(content(), new)) == [
        ("demo", "changed", "game", [("emoji", None, '"🐸"')]),
        ("demo", "changed", "leaderboard game-demo:points", [("formatString", '"%@"', '"%@!"')]),
        (
            "demo",
            "removed",
            "player stat total",
            [("deedID", '"points"', None), ("stableID", '"total"', None)],
        ),
    ]


def test_a_schedule_is_told_by_day_and_settings_one_by_one():
    monday = {"weekdays": ["Monday"], "options": {"level": "1"}}
    odd = {"dates": ["04-01"], "variant": {"slug": "odd"}, "options": {"level": "2"}}

    def of(schedule, **settings):
        variant = {"$schema": str(settings), "augmentations": {"forceGameSettings": settings}}
        files = {
            "augmentations/wardle.json": {"schedule": schedule},
            "variants/wardle/odd.json": variant,
        }
        return Content.load({path: json.dumps(value).encode() for path, value in files.items()})

    old, new = of([monday], guesses=3, hints=False), of([monday, odd], guesses=4, hints=False)
    assert differences(old, new) == [
        ("wardle", "changed", "schedule", [("04-01", None, "odd, level 2")]),
        ("wardle / odd", "changed", "setting guesses", [("value", "3", "4")]),
    ]


@pytest.mark.parametrize(("is_built_in", "offered"), [(True, ["odd"]), (False, [])])
def test_a_changed_variant_is_offered_to_play_only_if_the_site_uses_the_games_code(
    is_built_in, offered
):
    config = {"augmentations/crossword.json": json.dumps({"refereed": is_built_in}).encode()}
    old = Content.load(config)
    new = Content.load(config | {"variants/crossword/odd.json": b'{"displayName": "Odd"}'})
    assert [rules.variant for rules in _samples(new, differences(old, new))] == offered
