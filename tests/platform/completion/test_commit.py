import asyncio
from functools import partial

import pytest

from puzzlery._play.commit.evaluated import Finish
from puzzlery._play.commit.locking import lock_shared
from puzzlery._rules.fold.site_totals import TotalKey
from puzzlery.client import ApiError, Deed
from support.sites import board, deeds, finish

CONFIG = {
    "leaderboards": [board(), board("fast", filterExp="time < 10")],
    "puzzleAggregateStats": [{"stableID": "digits", "valueExp": "(prior || 0) * 10 + points"}],
    "userAggregateStats": [{"stableID": "digits", "valueExp": "(prior || 0) * 10 + deeds.points"}],
}


def complete_together(site, seats):
    """One batch: all are queued before any flusher wakes."""

    async def work(inner):
        return await asyncio.gather(
            *(
                inner.committer.complete(Finish(play, player.id, inner.calendar.now(), reported))
                for player, play, reported in seats
            ),
            return_exceptions=True,
        )

    return site.run(work)


def test_a_repeat_returns_the_first_values_with_current_ranks(start_site):
    site = start_site(CONFIG)
    puzzle, ada = site.puzzle(), site.player()
    first = finish(ada, puzzle, points=3)
    finish(site.player(), puzzle, points=7)
    repeat = finish(ada, puzzle, points=9)
    assert [(b.value, b.rank, b.total) for b in first.leaderboards] == [(3, 1, 1)]
    assert [(b.value, b.rank, b.total) for b in repeat.leaderboards] == [(3, 2, 2)]
    assert repeat.puzzle_stats == {"digits": 3}
    assert ada.puzzle_stats(puzzle).completions == 2
    assert (ada.play(puzzle).status, ada.play(puzzle).completion) == ("complete", repeat)


def test_priors_are_serial_within_a_batch_and_ids_record_the_order(start_site):
    site = start_site(CONFIG)
    one, two, ada, bo = site.puzzle(), site.puzzle(), site.player(), site.player()
    seats = [(ada, one, 1), (bo, one, 2), (ada, two, 3), (ada, one, 4)]
    results = complete_together(
        site, [(who, who.play(puzzle).id, [Deed("points", n)]) for who, puzzle, n in seats]
    )
    assert [result.puzzle_stats["digits"] for result in results] == [1, 12, 3, 1]
    assert ada.my_stats("demo").stats == {"digits": 13}
    assert site.sql("select deeds->'points' from completions order by id") == [(1,), (2,), (3,)]
    assert site.sql("select count(distinct xmin::text) from completions") == [(1,)]


def test_a_streak_counts_the_days_that_came_out_of_order_in_its_batch(start_site):
    rule = {"stableID": "run", "displayName": "Run", "valueExp": "streak", "formatString": "%@"}
    site = start_site({"news": [rule]})
    ada = site.player()
    plays = [ada.play(site.puzzle(date=f"2025-03-0{day}")).id for day in (2, 1, 3)]

    async def work(inner):
        now = inner.calendar.now()
        history = [Finish(play, ada.id, now, [], imported=True) for play in plays]
        await asyncio.gather(*map(inner.committer.complete, history))

    site.run(work)
    assert site.sql("select value from news order by play_id") == [(1,), (1,), (3,)]


@pytest.mark.parametrize("bad", [Deed("points", "many"), Deed("points", 2, "\0")])
def test_one_bad_completion_fails_alone_whether_we_or_postgres_refuse_it(start_site, bad):
    site = start_site(CONFIG)
    puzzle = site.puzzle()
    players = [site.player() for _ in range(3)]
    reports = [[Deed("points", 1)], [bad], [Deed("points", 3)]]
    seats = [(p, p.play(puzzle).id, report) for p, report in zip(players, reports, strict=True)]
    results = complete_together(site, seats)
    assert [isinstance(result, Exception) for result in results] == [False, True, False]
    assert site.admin.puzzle_stats(puzzle).stats == {"digits": 13}
    assert finish(players[1], puzzle, points=2).puzzle_stats == {"digits": 132}


def test_a_failure_at_the_last_write_leaves_nothing(start_site):
    site = start_site(CONFIG)
    puzzle, ada = site.puzzle(), site.player()
    site.sql("alter table skips add constraint broken check (count < 0)")
    with pytest.raises(ApiError, match="500"):
        finish(ada, puzzle, points=1)
    for table in ("completions", "entries", "boards", "player_stats"):
        assert site.sql(f"select count(*) from {table}") == [(0,)]
    assert ada.puzzle_stats(puzzle).completions == 0


def test_nobody_can_complete_another_players_play(start_site):
    site = start_site(CONFIG)
    play = site.player().play(site.puzzle())
    with pytest.raises(ApiError, match="404"):
        site.player().complete(play.id, deeds(points=1))
    assert site.sql("select count(*) from completions") == [(0,)]


def test_designers_see_skips_counted_with_reasons(start_site):
    site = start_site({**CONFIG, "deeds": [{"id": "points"}]})
    puzzle = site.puzzle()
    for _ in range(2):
        finish(site.player(), puzzle, Deed("toads", 1, persist=True), points=1, time=50)
    skips = site.admin.skips("demo")
    assert [(skip.section, skip.stable_id, skip.count) for skip in skips] == [
        ("leaderboards", "game-demo:fast", 2),
        ("deeds", "toads", 2),
    ]
    assert skips[0].reason == "the filter `time < 10` did not pass"


def test_forced_settings_and_the_untrimmed_body_reach_the_game(start_site):
    site = start_site({"forceGameSettings": {"sound": False, "grid": "wide"}})
    file = '---\n{"augmentations": {"forceGameSettings": {"grid": "mono"}}}\n---\n\n  a b \n\n'
    play = site.player().play(site.admin.add_puzzle("demo", file).id)
    assert play.force_game_settings == {"sound": False, "grid": "mono"}
    assert (play.status, play.body) == ("playing", "\n  a b \n\n")


def test_shared_locks_are_taken_in_the_documented_order(start_site):
    site = start_site(CONFIG | {"siteStats": [{"stableID": "all", "deedID": "points"}]})
    puzzle_id = site.puzzle()
    finish(site.player(), puzzle_id, points=7)
    [(board_id,)] = site.sql("select board_id from rank_ranges")
    [total] = [TotalKey(*row) for row in site.sql("select stable_id, during from site_stats")]
    waiting = "select count(*) from pg_locks where pg_backend_pid() = any(pg_blocking_pids(pid))"

    async def lock(inner):
        async with inner.database.transaction() as connection:
            return await lock_shared(connection, [puzzle_id], [total], [board_id], also=())

    async def free_while_holding(table, inner):
        async with inner.database.transaction() as connection:
            await connection.execute(f"select from {table} for update")
            locking = asyncio.create_task(lock(inner))
            while not await connection.fetchval(waiting):
                assert not locking.done()
            free = [
                other
                for other in ("puzzle_stats", "site_stats", "rank_ranges")
                if await connection.fetch(f"select 1 from {other} for update skip locked")
            ]
        tallies, totals = await locking
        assert (tallies[puzzle_id].completions, totals.values) == (1, {total: 7})
        return free

    assert site.run(partial(free_while_holding, "site_stats")) == ["site_stats", "rank_ranges"]
    assert site.run(partial(free_while_holding, "rank_ranges")) == ["rank_ranges"]
