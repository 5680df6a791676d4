import asyncio
import json
import random

import pytest

from puzzlery._base.wire.backfill import NewBackfill
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._features.operations import day_change
from puzzlery._history.backfill import backfilling, needed_deeds
from puzzlery._history.backfill.starting import start
from puzzlery._results.leaderboards.ranks import standings_of
from puzzlery.client import ApiError
from support.sites import board, finish, leave_out_jobs, standings
from support.sites import running as serving

PASSWORD = "a long enough password"


@pytest.fixture(autouse=True)
def small_steps_by_hand(monkeypatch):
    leave_out_jobs(monkeypatch, "backfills")
    monkeypatch.setattr(needed_deeds, "PLAYS_A_STEP", 4)
    monkeypatch.setattr("puzzlery._history.recomputing.PLAYS_A_STEP", 4)
    monkeypatch.setattr("puzzlery._results.leaderboards.ranges.MAX_RANGE_SIZE", 4)
    monkeypatch.setattr("puzzlery._results.leaderboards.ranges.MAX_UNCOUNTED", 3)


def deploy(site, config, game="demo"):
    site.admin.save_file(f"augmentations/{game}.json", json.dumps(config))
    site.admin.deploy()


def run_out(site, job, between=lambda: None):
    while site.run(backfilling.step):
        between()
    return site.admin.get_backfill(job.id)


def pass_days(site, days):
    site.clock.advance(days=days)
    site.run(day_change.catch_up)


class Crowd:
    """Seeded play, with hidings, merges, deletions and voidings among it."""

    def __init__(self, site, seed):
        self.site, self.random = site, random.Random(seed)
        self.account = site.player()
        self.account.create_account("ada", PASSWORD)
        self.players = [self.account, *(site.player() for _ in range(7))]
        self.puzzles = []

    def play_days(self, days):
        for _ in range(days):
            self.site.clock.advance(days=2)
            self.puzzles = [*self.puzzles[-1:], self.site.puzzle(), self.site.puzzle()]
            for _ in range(11):
                self.play()

    def play(self):
        pick = self.random.choice
        points, time = pick([0.1, 0.2, 1, 2, 3]), pick([5, 6])
        finish(pick(self.players), pick(self.puzzles), points=points, time=time)

    def upset(self, kind):
        guest = self.players.pop(self.random.randrange(1, len(self.players)))
        if kind == "hide":
            self.site.admin.set_hidden(guest.id, True)
        elif kind == "merge":
            guest.sign_in("ada", PASSWORD)
        elif kind == "delete":
            guest.delete_me()
        else:
            query = "select min(play_id) from completions where player_id = $1"
            [(play_id,)] = self.site.sql(query, guest.id)
            if play_id:
                self.site.admin.void_play(play_id)
        self.players.append(self.site.player())

    def go_on(self, site, job, upsets):
        """Takes the job to its end, with half of its steps on a second server."""
        waiting = [None, None, *upsets, *upsets]

        def between():
            if waiting:
                self.play()
                if kind := waiting.pop(0):
                    self.upset(kind)

        for _ in range(4):
            site.run(backfilling.step)
            between()
        with serving(site.settings, site.clock) as restarted:
            assert 0 < restarted.admin.get_backfill(job.id).progress < 1
            assert run_out(restarted, job, between).status == "done"
        for _ in range(4):
            self.play()


def rows_of(site, name):
    stable_id = f"game-demo:{name}"
    on_board = "from counted_boards b join {} on board_id = b.id where stable_id = $1"
    queries = [
        "select starts, rotation, lower_is_better, score_technique, size, player_id, result,"
        " finished_at, hidden_at is null " + on_board.format("entries"),
        "select starts, player_id, date, result " + on_board.format("day_bests"),
        f"""select c.id, b.starts, post ->> 1 = $1, post ->> 2, post ->> 3
           from completions c join players p on p.id = player_id and not deleted and not voided,
                json_array_elements({RECEIPT}::json -> 'posted') post, boards b
           where b.id = (post ->> 0)::integer and $1 in (post ->> 1, b.stable_id)""",
    ]
    entries = site.sql(f"select player_id, b.id, starts {on_board.format('entries')}", stable_id)

    async def ranks(inner):
        async with inner.database.connection() as connection:
            found = await standings_of(connection, [entry[:2] for entry in entries])
        return sorted((e[2], e[0], found[e[:2]].rank) for e in entries if e[:2] in found)

    return [*(sorted(site.sql(query, stable_id)) for query in queries), site.run(ranks)]


@pytest.mark.parametrize(
    ("seed", "rules", "mistake"),
    [
        (1, {"filterExp": "points > 0.1", "subscoreExp": "time"}, None),
        (2, {"rotation": "Weekly", "scoreTechnique": "AggregateOfBest"}, {"order": "Lower=better"}),
        (3, {"rotation": "AllTime", "scoreTechnique": "AggregateOfAll"}, {"rotation": "AllTime"}),
    ],
)
def test_a_board_equals_a_twin_that_was_live_all_along(start_site, seed, rules, mistake):
    twin = board("twin", **rules)
    site = start_site({"leaderboards": [twin, *([board("built", **mistake)] if mistake else [])]})
    crowd = Crowd(site, seed)
    crowd.play_days(3)
    crowd.upset("hide")
    deploy(site, {"leaderboards": [twin, board("built", **rules)]})
    assert rows_of(site, "built") != rows_of(site, "twin")

    job = site.admin.start_backfill("demo", "game-demo:built")
    crowd.go_on(site, job, ["merge", "hide", "delete", "void"])
    assert rows_of(site, "built") == rows_of(site, "twin")
    crowd.upset("merge")
    assert rows_of(site, "built") == rows_of(site, "twin")
    assert len(rows_of(site, "twin")[0]) > 5
    left = "select from entries join boards on id = board_id where stable_id like 'backfill%'"
    assert site.sql(left) == []


@pytest.mark.parametrize(
    ("section", "table", "formula", "upsets"),
    [
        ("userAggregateStats", "player_stats", "(prior || 0) / 2 + (uas.sum || 0)", ["delete"]),
        (
            "puzzleAggregateStats",
            "puzzle_stats",
            "(prior || 0) / 2 + points + (wallClockComplete || 0)",
            ["merge", "delete"],
        ),
    ],
)
def test_a_stat_equals_a_twin_that_was_live_all_along(start_site, section, table, formula, upsets):
    live = [{"stableID": "sum", "deedID": "points"}, {"stableID": "twin", "valueExp": formula}]
    site = start_site({section: live})
    crowd = Crowd(site, 4)
    crowd.play_days(3)
    deploy(site, {section: [*live, {"stableID": "built", "valueExp": formula}]})
    crowd.go_on(site, site.admin.start_backfill("demo", "built"), upsets)
    built, twin = zip(
        *site.sql(f"select stats->>'built', stats->>'twin' from {table}"), strict=True
    )
    assert built == twin
    assert len(set(twin)) > 4
    assert site.sql("select from recomputations") == []


@pytest.mark.parametrize("steps_before", [4, 10])
def test_a_merge_during_or_after_a_backfill_keeps_both_players_sums(start_site, steps_before):
    site = start_site({})
    ada, guest = site.player(), site.player()
    ada.create_account("ada", PASSWORD)
    finish(ada, site.puzzle(), points=1)
    finish(guest, site.puzzle(), points=2)
    deploy(site, {"userAggregateStats": [{"stableID": "sum", "deedID": "points"}]})
    job = site.admin.start_backfill("demo", "sum")
    for _ in range(steps_before):
        site.run(backfilling.step)
    guest.sign_in("ada", PASSWORD)
    assert run_out(site, job).status == "done"
    assert ada.my_stats("demo").stats == {"sum": 3}


def test_only_the_whole_periods_that_the_dates_touch_are_built(start_site):
    site = start_site({})
    ada = site.player("Ada")
    for points in (1, 2, 4):
        finish(ada, site.puzzle(), points=points)
        site.clock.advance(days=3)
    deploy(site, {"leaderboards": [board(rotation="Weekly", scoreTechnique="AggregateOfAll")]})
    job = site.admin.start_backfill("demo", "game-demo:points", "2025-03-13", "2025-03-13")
    assert (str(job.first), str(job.last), job.plays) == ("2025-03-10", "2025-03-16", 2)
    run_out(site, job)
    assert standings(ada.leaderboard("game-demo:points", date="2025-03-12")) == [(1, "Ada", 3)]
    assert ada.leaderboard("game-demo:points").total == 0


def test_it_names_deeds_that_are_gone_but_uses_what_was_persisted_from_them(start_site):
    kept = {"persistedDeeds": [{"stableID": "legs", "valueExp": "frogs * 4"}]}
    site = start_site(kept)
    finish(site.player("Ada"), site.puzzle(), points=1, frogs=2, toads=1)
    pass_days(site, 2)
    boards = [board("pond", valueExp="frogs + toads + points"), board("legs", deedID="legs")]
    deploy(site, {**kept, "leaderboards": boards})
    with pytest.raises(ApiError, match=r"422.*not kept: frogs, toads\. A play of 2025-03-12"):
        site.admin.start_backfill("demo", "game-demo:pond")
    assert site.sql("select from backfills") == []
    run_out(site, site.admin.start_backfill("demo", "game-demo:legs"))
    assert standings(site.admin.leaderboard("game-demo:legs", date="2025-03-12")) == [(1, "Ada", 8)]


def test_a_refereed_play_is_replayed_for_its_wiped_deeds(start_site):
    site = start_site(files={"augmentations/wardle.json": {}})
    ada = site.player()
    [puzzle] = ada.daily().puzzles
    [([answer, *_],)] = site.sql("select targets from puzzles where id = $1", puzzle.id)
    ada.move(ada.play(puzzle.id).id, 0, {"word": answer})
    [(transient,)] = site.sql("select deeds from transient_deeds")
    name = min(transient)
    pass_days(site, 2)
    assert site.sql("select from transient_deeds") == []
    stat = {"stableID": "had", "valueExp": f"deeds.{name} === undefined ? 0 : 1"}
    deploy(site, {"userAggregateStats": [stat]}, "wardle")
    assert run_out(site, site.admin.start_backfill("wardle", "had")).status == "done"
    assert ada.my_stats("wardle").stats["had"] == 1


def test_only_a_deploy_that_changes_the_board_stops_it_and_the_old_board_stays(start_site):
    site = start_site({"leaderboards": [board()]})
    ada, puzzle = site.player("Ada"), site.puzzle()
    finish(ada, puzzle, points=3)
    before = rows_of(site, "points")
    doubled = board(valueExp="points * 2")
    deploy(site, {"leaderboards": [doubled]})
    job = site.admin.start_backfill("demo", "game-demo:points")
    site.run(backfilling.step)
    deploy(site, {"leaderboards": [doubled, board("other")]})
    site.run(backfilling.step)
    assert site.admin.get_backfill(job.id).progress == 0.5
    deploy(site, {"leaderboards": [board()]})
    ended = run_out(site, job)
    assert (ended.status, ended.error[:16]) == ("failed", "A deploy changed")
    assert rows_of(site, "points") == before
    assert site.sql("select count(*) from entries") == [(1,)]
    assert ada.play(puzzle).completion.leaderboards[0].rank == 1


def test_a_completion_that_commits_after_a_later_one_is_not_missed(start_site):
    site = start_site({})
    puzzle, slow, quick = site.puzzle(), site.player(), site.player()
    play = slow.play(puzzle)
    finish(site.player(), puzzle, points=1)
    deploy(site, {"leaderboards": [board()]})

    async def work(inner):
        job = await start(inner, NewBackfill("demo", "game-demo:points"))
        async with inner.database.transaction() as connection:
            await connection.execute("select from players where id = $1 for update", slow.id)
            await connection.execute(
                f"""
                insert into completions (play_id, finished_at, player_id, puzzle_id, date, game,
                    revision_id, kind, solved, deeds, receipt)
                select $1, finished_at, $2, puzzle_id, date, game, revision_id, kind, solved, deeds,
                    {RECEIPT}::json from completions c
                """,
                play.id,
                slow.id,
            )
            await asyncio.to_thread(finish, quick, puzzle, points=2)
            stepping = asyncio.create_task(backfilling.step(inner))
            await asyncio.wait([stepping], timeout=0.2)
        await stepping
        return job

    run_out(site, site.run(work))
    assert site.admin.leaderboard("game-demo:points").total == 3


def test_the_command_finishes_a_job_that_a_killed_server_had_leased(start_site, puzzlery):
    site = start_site({})
    finish(site.player(), site.puzzle(), points=1)
    deploy(site, {"leaderboards": [board()]})
    site.admin.start_backfill("demo", "game-demo:points")
    site.sql("update backfills set leased_until = now() + interval '0.3 seconds'")
    database = {"DATABASE_URL": site.settings.database_url}
    for arguments in ((), ("demo", "game-demo:points")):
        result = puzzlery("backfill", *arguments, env=database)
        assert "Built game-demo:points. Plays read: 1." in result.output
        assert site.admin.leaderboard("game-demo:points").total == 1


def test_bad_requests_are_refused_by_name(start_site):
    stat = {"stableID": "sum", "deedID": "points"}
    site = start_site({"userAggregateStats": [stat], "puzzleAggregateStats": [stat]})
    site.admin.start_backfill("demo", "sum", section="userAggregateStats")
    for who, arguments, section, message in [
        (site.player(), ("demo", "sum"), None, "403"),
        (site.admin, ("demo", "sun"), None, "404.*deploy it first"),
        (site.admin, ("demo", "sum"), None, "422.*Name the section"),
        (site.admin, ("demo", "sum", "2025-02-02", "2025-02-01"), None, "422.*is after"),
        (site.admin, ("demo", "sum"), "userAggregateStats", "409.*already"),
    ]:
        with pytest.raises(ApiError, match=message):
            who.start_backfill(*arguments, section=section)


def test_voiding_takes_a_play_out_of_stats_that_were_backfilled_since(start_site):
    site = start_site({})
    ada, bo, puzzle = site.player(), site.player(), site.puzzle()
    finish(ada, site.puzzle(), points=5)
    finish(ada, puzzle, points=900)
    finish(bo, puzzle, points=7)
    config = {
        "persistedDeeds": [{"stableID": "twice", "valueExp": "points * 2"}],
        "userAggregateStats": [
            {"stableID": "total", "deedID": "points"},
            {"stableID": "doubled", "deedID": "twice"},
        ],
        "puzzleAggregateStats": [
            {"stableID": "top", "valueExp": "points > (prior || 0) ? points : prior"}
        ],
    }
    deploy(site, config)
    for name in ("total", "doubled", "top"):
        assert run_out(site, site.admin.start_backfill("demo", name)).status == "done"
    stuck = site.admin.void_play(ada.play(puzzle).id).not_undone
    assert ada.my_stats("demo").stats == {"total": 5, "doubled": 10}
    assert bo.puzzle_stats(puzzle).stats == {"top": 7}
    assert stuck == []


def test_a_voided_puzzles_lost_deeds_do_not_stop_a_board(start_site):
    site = start_site({})
    ada, broken = site.player("Ada"), site.puzzle()
    finish(ada, broken, points=1, frogs=9)
    site.admin.void_puzzle(broken)
    pass_days(site, 3)
    finish(ada, site.puzzle(), points=1, frogs=2)
    deploy(site, {"leaderboards": [board("frogs", deedID="frogs")]})
    assert run_out(site, site.admin.start_backfill("demo", "game-demo:frogs")).status == "done"
    assert standings(ada.leaderboard("game-demo:frogs")) == [(1, "Ada", 2)]
