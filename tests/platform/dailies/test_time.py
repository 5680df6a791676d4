"""A site knows its own time, whatever its zone or clock does."""

import datetime as dt
import sys
import time
from pathlib import Path
from random import Random

import pytest

from puzzlery._base.calendar import BEGINNING, DAY, Calendar, ZoneChange
from puzzlery._base.db.migrate import apply_migrations
from puzzlery._base.db.pool import open_database
from puzzlery._base.settings import Settings
from puzzlery._features.operations import day_change
from puzzlery._features.verify.verifying import verify
from puzzlery._play.plays.timing import UNMEASURED_SECONDS
from puzzlery.client import ApiError, Client
from support.puzzles import SLIDEFIVE, slidefive
from support.served import served
from support.sites import ADMIN_TOKEN, NOON, finish, in_own_thread, sql, write_content

SHIFTED = (sys.executable, str(Path(__file__).parents[2] / "support/shifted_puzzlery.py"))
SLIDEFIVE_ONLY = {"augmentations/slidefive.json": {}}
# Their dates always differ, by one day or by two.
EAST, WEST = "Pacific/Kiritimati", "Etc/GMT+12"
SINCE_OPENING = {"puzzleAggregateStats": [{"stableID": "since", "valueExp": "wallClockComplete"}]}
MARCH_12 = NOON.date()
YEAR = dt.timedelta(days=365)


def today_in(zone):
    return Calendar(zone, lambda: dt.datetime.now(dt.UTC)).today()


def assert_open_and_frozen(site, puzzle, date):
    assert puzzle in [each.id for each in site.client().daily(date).puzzles]
    assert site.player().play(puzzle).kind == "daily"
    with pytest.raises(ApiError, match="frozen"):
        site.admin.withdraw_puzzle(puzzle)
    with pytest.raises(ApiError, match="frozen"):
        site.admin.move_puzzle(puzzle, "2030-01-01")


@pytest.mark.parametrize("seed", range(20))
def test_through_changes_of_zone_the_date_never_goes_back_and_the_past_stays(seed):
    random, zones = Random(seed), [EAST, WEST, "UTC", "America/Chicago", "Asia/Kolkata"]
    moments = [NOON + dt.timedelta(minutes=30 * step) for step in range(-300, 300)]
    changes = [ZoneChange(BEGINNING, random.choice(zones))]
    calendar = Calendar(changes[0].zone, clock=None)
    for since in sorted(random.sample(moments[200:400], 4)):
        past = [moment for moment in moments if moment < since]
        times = [calendar.event_time(moment) for moment in past]
        changes.append(ZoneChange(since, random.choice(zones)))
        calendar.set_zones(changes)
        assert [calendar.event_time(moment) for moment in past] == times
    dates = [calendar.date_of(moment) for moment in moments]
    assert dates == sorted(dates)
    for moment, date in zip(moments, dates, strict=True):
        assert calendar.opens_at(date) <= moment < calendar.opens_at(date + DAY)
        assert calendar.event_time(moment).date() == date


def test_a_server_with_no_zone_of_its_own_uses_the_stored_one(start_site):
    start_site({}, timezone="Pacific/Auckland")
    assert start_site().client().daily().date == dt.date(2025, 3, 13)


def test_a_running_server_follows_a_change_of_zone(start_site):
    first = start_site({})
    start_site(timezone="Pacific/Auckland")
    first.run(day_change.catch_up)
    assert first.client().daily().date == dt.date(2025, 3, 13)


def test_a_move_westward_keeps_the_day_open_and_what_past_plays_earned(start_site):
    before = start_site(SINCE_OPENING, timezone="Pacific/Auckland")
    puzzle = before.puzzle()
    earned = finish(before.player(), puzzle, points=1).puzzle_stats["since"]
    site = start_site(timezone="America/Los_Angeles")

    assert site.client().daily().date == dt.date(2025, 3, 13)
    assert_open_and_frozen(site, puzzle, "2025-03-13")
    site.clock.advance(hours=1)
    later = finish(site.player(), puzzle, points=1).puzzle_stats["since"]
    assert (earned, later) == pytest.approx((3600, 7200), abs=1)
    # It is given no zone.
    findings = in_own_thread(verify(Settings(database_url=site.settings.database_url), site.clock))
    assert (findings.differences, findings.checked["plays"]) == ([], 2)


def test_commands_use_the_stored_zone_and_only_serve_changes_it(database_url, puzzlery, tmp_path):
    env, on_site = {"DATABASE_URL": database_url}, ("--database-url", database_url)
    content = write_content(tmp_path / "content", {"augmentations/demo.json": {}})
    with served("--timezone", EAST, "--content", content, env=env) as server:
        assert "Warning" not in server.output
    (tmp_path / "puzzle.txt").write_text("body")
    added = puzzlery("add", "demo", "puzzle.txt", "--timezone", WEST, *on_site)
    assert f"time zone is {EAST}, so {WEST} is not used" in added.stderr
    [(puzzle, date)] = sql(database_url, "select id, date from puzzles")
    assert date == today_in(EAST)
    assert "frozen" in puzzlery("withdraw", puzzle, *on_site).stderr

    with served("--timezone", WEST, env=env) as server, Client(server.url) as client:
        assert f"Warning: the site's time zone has changed from {EAST} to {WEST}" in server.output
        assert [each.id for each in client.daily().puzzles] == [puzzle]


def test_a_site_of_the_first_release_keeps_its_open_puzzles_and_gets_its_zone_from_serve(
    database_url, puzzlery
):
    async def first_release():
        async with open_database(database_url) as database, database.transaction() as connection:
            await apply_migrations(connection, through=1)
            await connection.execute(
                f"""
                insert into revisions (author_id, author_name, message) values (0, '', '');
                insert into site (staging_id, production_id, filled_until)
                values (1, 1, '{today_in(EAST)}');
                insert into puzzles (game, date, front_matter, body) values
                    ('demo', '{today_in(EAST)}', '{{}}', ''),
                    ('demo', '{today_in(EAST) + 2 * DAY}', '{{}}', '');
                """
            )

    in_own_thread(first_release())
    on_site = "--database-url", database_url, "--timezone", WEST
    assert "frozen" in puzzlery("withdraw", 1, *on_site).stderr
    assert puzzlery("withdraw", 2, *on_site).exit_code == 0
    assert sql(database_url, "select from time_zones") == []
    with served("--timezone", EAST, env={"DATABASE_URL": database_url}) as server:
        assert f"time zone, {EAST}, is now stored" in server.output
    assert sql(database_url, "select since, zone from time_zones") == [(BEGINNING, EAST)]


@pytest.mark.parametrize("back", [dt.timedelta(minutes=5), YEAR])
def test_an_opened_puzzle_stays_open_and_frozen_when_the_clock_goes_back(start_site, back):
    site = start_site(SINCE_OPENING)
    puzzle, unopened = site.puzzle(date="2025-03-13"), site.puzzle(date="2025-03-14")
    site.clock.advance(hours=12, minutes=1)
    site.run(day_change.catch_up)
    site.clock.now -= back
    site.run(day_change.catch_up)
    assert_open_and_frozen(site, puzzle, "2025-03-13")
    assert finish(site.player(), puzzle, points=1).puzzle_stats["since"] == 0
    with pytest.raises(ApiError, match="404"):
        site.client().daily("2025-03-14")
    site.admin.withdraw_puzzle(unopened)


@pytest.fixture
def busy_site(start_site):
    """It has news, transient deeds, a puzzle for tomorrow and a deploy for the day after."""
    news = {"stableID": "played", "deedID": "points", "formatString": "%@"}
    site = start_site({"news": [news]}, files=SLIDEFIVE_ONLY)
    finish(site.player(), site.puzzle(), points=1, brief=1)
    site.tomorrows = site.puzzle(date="2025-03-13")
    site.admin.save_file("variants/demo/new.json", "{}")
    site.admin.deploy(date="2025-03-14")
    site.run(day_change.catch_up)
    assert kept(site) == (1, 1, 1)
    return site


def kept(site):
    tables = "news", "transient_deeds", "planned_deploy"
    return tuple(site.sql(f"select count(*) from {table}")[0][0] for table in tables)


def filled_days(site):
    rows = site.sql("select date from puzzles where game = 'slidefive' order by date")
    return [(date - MARCH_12).days for (date,) in rows]


def test_a_start_with_the_clock_a_year_ahead_loses_nothing(busy_site, start_site, caplog):
    busy_site.clock.now += YEAR
    site = start_site()
    site.run(day_change.catch_up)
    assert [puzzle.game for puzzle in site.client().daily().puzzles] == ["slidefive"]
    warning = "The clock says 2026-03-12, but the site last ran on 2025-03-12."
    page = site.http.get("/studio/health", headers={"Authorization": f"Bearer {ADMIN_TOKEN}"})
    assert (warning in caplog.text, warning in page.text) == (True, True)

    site.clock.now -= YEAR
    site.run(day_change.catch_up)
    assert (kept(site), site.client().daily().date) == ((1, 1, 1), MARCH_12)
    with pytest.raises(ApiError, match="404"):
        site.player().play(busy_site.tomorrows)
    site.clock.advance(days=3)
    site.run(day_change.catch_up)
    assert (kept(site), filled_days(site)) == ((1, 0, 0), [0, 1, 2, 3, 365])


def test_a_long_absence_is_believed_after_a_day(busy_site):
    busy_site.clock.advance(days=40)
    busy_site.run(day_change.catch_up)
    busy_site.clock.advance(hours=23)
    busy_site.run(day_change.catch_up)
    assert kept(busy_site) == (1, 1, 1)
    busy_site.clock.advance(hours=1, seconds=1)
    busy_site.run(day_change.catch_up)
    assert (kept(busy_site), filled_days(busy_site)) == ((0, 0, 0), [0, *range(10, 42)])


def test_a_site_that_believed_a_wrong_clock_fills_its_missed_days_again(start_site):
    site = start_site(files=SLIDEFIVE_ONLY)
    site.run(day_change.catch_up)
    site.sql("update site set filled_until = '2026-03-12'")
    for days in (0, 1, 3):
        site.clock.advance(days=days, seconds=1)
        site.run(day_change.catch_up)
    assert filled_days(site) == [0, 1, 2, 3, 4]


def test_a_limit_that_was_reached_under_a_wrong_clock_does_not_last(start_site):
    site = start_site({}, rate_limits=True)
    site.clock.now += YEAR
    site.player()
    site.sql("update throttles set attempts = 1000")
    assert site.api("POST", "/players", json={}).status_code == 429
    site.clock.now -= YEAR
    assert site.api("POST", "/players", json={}).status_code == 201


def test_a_device_code_made_under_a_wrong_clock_is_not_good_for_a_year(start_site):
    site = start_site({})
    site.clock.now += YEAR
    code = site.player().device_code().code
    site.clock.now -= YEAR
    with pytest.raises(ApiError, match="403"):
        site.client().use_code(code)


def time_of(completion):
    return next(b.value for b in completion.leaderboards if b.stable_id == "game-slidefive:time")


def test_a_step_back_that_nothing_measured_counts_as_a_minute(start_site):
    site = start_site(files=SLIDEFIVE_ONLY)
    player = site.player()
    play = player.play(slidefive(site))
    site.clock.advance(seconds=20)
    player.move(play.id, 0, {"word": "sloth"})
    site.clock.advance(hours=-1)
    player.move(play.id, 1, {"word": "crate"})
    site.clock.advance(seconds=5)
    reply = player.move(play.id, 2, {"word": "crane"})
    assert time_of(reply.completion) == pytest.approx(20 + UNMEASURED_SECONDS + 5, abs=0.1)


def test_a_play_keeps_its_true_time_through_a_step_back_and_a_restart(database_url, tmp_path):
    shift = tmp_path / "shift"
    to_noon = (NOON - dt.datetime.now(dt.UTC)).total_seconds()
    shift.write_text(str(to_noon))
    env = {"DATABASE_URL": database_url, "CLOCK_SHIFT": shift, "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN}
    content = write_content(tmp_path / "content", SLIDEFIVE_ONLY)
    with (
        served("--content", content, env=env, command=SHIFTED) as server,
        Client(server.url, ADMIN_TOKEN) as admin,
        Client(server.url) as player,
    ):
        puzzle = admin.add_puzzle("slidefive", SLIDEFIVE, "today").id
        player.join()
        before_start = time.monotonic()
        play = player.play(puzzle)
        after_start = time.monotonic()
    shift.write_text(str(to_noon - 3600))
    with served(env=env, command=SHIFTED) as server, Client(server.url, player.token) as player:
        before_move = time.monotonic()
        seconds = time_of(player.move(play.id, 0, {"word": "crane"}).completion)
        # The move is timed from its arrival, a little before the correction is made.
        assert (before_move - after_start) / 2 < seconds <= time.monotonic() - before_start
