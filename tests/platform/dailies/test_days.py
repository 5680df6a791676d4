import asyncio
import datetime as dt

import pytest

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._features.operations import day_change
from puzzlery.client import ApiError
from support.served import wait_until
from support.sites import board, deeds, finish

CONFIG = {"leaderboards": [board()], "userAggregateStats": [{"stableID": "n", "deedID": "points"}]}


@pytest.mark.parametrize(
    ("zone", "date", "hours"),
    [
        ("America/Chicago", "2025-03-09", 23),
        ("America/Chicago", "2025-11-02", 25),
        ("America/Santiago", "2025-09-07", 23),  # This day has no midnight.
        ("America/Havana", "2025-11-02", 25),  # This one has two.
    ],
)
def test_a_day_is_a_calendar_date_however_long_it_is(zone, date, hours):
    calendar = Calendar(zone, clock=None)
    day = dt.date.fromisoformat(date)
    opens = calendar.opens_at(day)
    assert calendar.closes_at(day) - opens == dt.timedelta(hours=hours + 2)
    assert calendar.date_of(opens) == day
    assert calendar.date_of(opens - dt.timedelta(seconds=1)) == day - DAY


def test_today_is_the_date_in_the_sites_time_zone(start_site):
    site = start_site({}, timezone="Pacific/Auckland")
    assert site.client().daily().date == dt.date(2025, 3, 13)


def test_a_future_puzzle_is_not_served_until_its_day_opens(start_site):
    site = start_site({})
    puzzle, ada = site.puzzle(date="2025-03-13"), site.player()
    site.clock.advance(hours=11, minutes=59)
    assert ada.daily().puzzles == []
    for peek, target in ((ada.daily, "2025-03-13"), (ada.play, puzzle), (ada.puzzle_stats, puzzle)):
        with pytest.raises(ApiError, match="404"):
            peek(target)
    site.clock.advance(minutes=1)
    assert [each.id for each in ada.daily().puzzles] == [puzzle]


def test_a_daily_may_finish_two_hours_late_and_after_that_is_an_archive_play(start_site):
    site = start_site(CONFIG)
    puzzle = site.puzzle()
    in_time, too_late, latecomer = (site.player() for _ in range(3))
    plays = in_time.play(puzzle), too_late.play(puzzle)
    site.clock.advance(hours=13, minutes=59)
    assert finish(latecomer, puzzle, points=1).kind == "archive"
    assert in_time.complete(plays[0].id, deeds(points=1)).kind == "daily"
    site.clock.advance(minutes=2)
    assert too_late.play(puzzle).kind == "archive"
    late = too_late.complete(plays[1].id, deeds(points=5))
    assert (late.kind, late.leaderboards, late.user_stats) == ("archive", [], {"n": 5})
    assert in_time.leaderboard("game-demo:points", "2025-03-12").total == 1
    assert [(s.played, s.streak) for s in (p.my_stats("demo") for p in (in_time, too_late))] == [
        (1, 1),
        (1, 0),
    ]


@pytest.mark.parametrize("keep_days", [0, 3])
def test_transient_deeds_go_when_their_day_closes_and_persisted_ones_stay(start_site, keep_days):
    site = start_site(CONFIG, keep_transient_days=keep_days)
    finish(site.player(), site.puzzle(), points=1.5, route=["a", "b"])
    site.clock.advance(days=keep_days, hours=13, minutes=59)
    site.run(day_change.catch_up)
    assert site.sql("select deeds from transient_deeds") == [({"route": ["a", "b"]},)]
    site.clock.advance(minutes=2)
    site.run(day_change.catch_up)
    assert site.sql("select deeds from transient_deeds") == []
    assert site.sql("select deeds from completions") == [({"points": 1.5},)]


def test_the_day_change_catches_up_after_downtime_on_several_servers_at_once(
    start_site, monkeypatch
):
    monkeypatch.setattr(day_change, "_WIPE_ROWS_A_STEP", 2)
    site = start_site(CONFIG)
    ada = site.player()
    for _ in range(9):
        site.clock.advance(days=1)
        finish(ada, site.puzzle(), points=1, brief=1)

    async def together(inner):
        await asyncio.gather(*(day_change.catch_up(inner) for _ in range(3)))

    site.run(together)
    assert site.sql("select date from transient_deeds") == [(dt.date(2025, 3, 21),)]


def test_a_server_that_starts_late_does_the_day_change_unasked(start_site):
    site = start_site(CONFIG)
    finish(site.player(), site.puzzle(), points=1, brief=1)
    site.clock.advance(days=5)
    start_site(CONFIG)
    wait_until(lambda: site.sql("select from transient_deeds") == [])
    assert site.sql("select count(*) from completions") == [(1,)]


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ('{"variant": {"slug": "hrad"}}', "hard"),
        ('{"augmentations": {"leaderboards": [{"stableID": "x y", "deedID": "a"}]}}', "stableID"),
        (
            '{"augmentations": {"persistedDeeds": [{"stableID": "a", "valueExp": "1 +"}]}}',
            "valueExp",
        ),
        ('{"displayNmae": "x"}', "displayName"),
    ],
)
def test_a_broken_puzzle_is_refused_with_its_line_and_nothing_is_scheduled(
    start_site, header, words
):
    site = start_site({}, files={"variants/demo/hard.json": {}})
    reply = site.api(
        "POST", "/admin/puzzles?game=demo", site.admin, content=f"---\n{header}\n---\nx"
    )
    assert reply.status_code == 422
    assert any(p["line"] == 2 and words in p["message"] for p in reply.json()["problems"])
    assert site.sql("select from puzzles") == []


def test_a_puzzle_added_twice_is_pointed_out_and_can_be_withdrawn_until_its_day(start_site):
    site = start_site({})
    first, second = (site.admin.add_puzzle("demo", "same", "2025-03-13") for _ in range(2))
    assert (first.warnings, f"Puzzle {first.id}," in second.warnings[0]) == ([], True)
    site.admin.withdraw_puzzle(second.id)
    site.clock.advance(days=1)
    assert [puzzle.id for puzzle in site.admin.daily().puzzles] == [first.id]
    with pytest.raises(ApiError, match="409"):
        site.admin.withdraw_puzzle(first.id)
