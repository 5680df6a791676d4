import copy
import json
from contextlib import nullcontext
from random import Random

import pytest
from rich.progress import Progress

from puzzlery._base.errors import DatabaseUnavailableError
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._features.operations import day_change
from puzzlery._features.verify import replays, store, verifying
from puzzlery._features.verify.findings import Cause
from puzzlery._features.verify.history import Recent
from puzzlery._history.backfill import backfilling, needed_deeds
from support.puzzles import play_out, slidefive, solve
from support.sites import board, deeds, finish, in_own_thread, leave_out_jobs, sql

RULES = {
    "persistedDeeds": [{"stableID": "par", "deedID": "par", "valueExp": "points + frogs"}],
    "leaderboards": [
        board("points", subscoreExp="0 - time"),
        board("time", deedID="time", order="Lower=better", rotation="AllTime"),
        board("week", rotation="Weekly", scoreTechnique="AggregateOfBest", subscoreExp="frogs"),
        board("month", valueExp="points / 10", rotation="Monthly", scoreTechnique="AggregateOfAll"),
        board("frogs", valueExp="frogs * (boost || 1)", filterExp="frogs > 0"),
        board("later", deedID="moves", postCompletion=True),
    ],
    "puzzleAggregateStats": [
        {"stableID": "sum", "deedID": "points"},
        {"stableID": "mean", "valueExp": "((prior || points) + points) / 2"},
        {"stableID": "frogs", "valueExp": "max(prior || 0, frogs)"},
    ],
    "userAggregateStats": [
        {"stableID": "sum", "deedID": "points"},
        {"stableID": "run", "valueExp": "deeds.points > 3 ? (prior || 0) + 1 : 0"},
        {"stableID": "frogs", "deedID": "frogs"},
        {"stableID": "lagging", "valueExp": "(uas.sum || 0) + 1"},
    ],
    "siteStats": [
        {"stableID": "all", "displayName": "All", "valueExp": "points / 10"},
        {"stableID": "most", "displayName": "Most", "valueExp": "max(prior || 0, points)"},
        {"stableID": "frogs", "displayName": "Frogs", "deedID": "frogs"},
    ],
    "news": [
        {"stableID": "played", "displayName": "Played", "deedID": "points"},
        {
            "stableID": "best",
            "displayName": "Best",
            "deedID": "points",
            "filterExp": "points > previousBest.points",
        },
        {"stableID": "streak", "displayName": "Streak", "valueExp": "streak"},
    ],
    "completionNotables": [{"notableName": "high", "valueExp": "points > 5"}],
    "achievements": [
        {"stableID": "regular", "name": "Regular", "unlockExp": "game.player.sum > 12"},
        {"stableID": "crowd", "name": "Crowd", "unlockExp": "game.everyone.all > 3"},
        {"stableID": "frogs", "name": "Frogs", "unlockExp": "round.frogs > 2"},
    ],
}
FILES = {
    "augmentations/slidefive.json": {
        "leaderboards": [
            board(stableID="game-slidefive:tries", deedID="moves", order="Lower=better")
        ],
    },
    "events/boost.json": {
        "displayName": "Boost",
        "from": "2025-03-12",
        "to": "2025-03-13",
        "names": {"boost": 2},
        "goal": {"siteStatStableID": "all", "target": 100},
    },
}
ENTRY = "(select player_id, board_id from entries order by board_id, player_id limit 1)"
OTHER_SCORE = "set_bit(result, 9, 1 - get_bit(result, 9))"
OTHER_SUBSCORE = "set_byte(result, length(result) - 1, get_byte(result, length(result) - 1) # 2)"
SET_RECEIPT = "update completions c set receipt ="
LAST_MOVE = "index = 2 and play_id = (select min(play_id) from moves)"
REPORTED = "id = (select min(id) from completions where game = 'demo')"
# Each statement, with the kind and part of the subject that must be named.
DAMAGE = [
    ("delete from moves where index = 1", "replays", "move indexes of play"),
    (f"delete from moves where {LAST_MOVE}", "replays", "moves of play"),
    ("delete from moves", "replays", "moves of play"),
    ("""update moves set move = '{"word": "zzzzz"}' where index = 0""", "replays", "moves of"),
    (f"update moves set seconds = 999 where {LAST_MOVE}", "replays", "deeds of play"),
    ("update completions set solved = false where game <> 'demo'", "replays", "deeds of play"),
    ("delete from completions where game <> 'demo'", "replays", "moves of play"),
    (f"delete from completions where {REPORTED}", "puzzle stats", "completions of puzzle"),
    (f"update completions set date = date - 1 where {REPORTED}", "plays", "date of play"),
    (f"update completions set receipt = '[]' where {REPORTED}", "plays", "record of play"),
    (f"update completions set revision_id = 99 where {REPORTED}", "plays", "record of play"),
    ("""update completions set deeds = deeds || '{"par": 99}'""", "deeds", "par of play"),
    ("""update completions set deeds = deeds || '{"points": 99}'""", "posts", "demo:points"),
    ("delete from transient_deeds", "deeds", "transient deeds of play"),
    (
        f"{SET_RECEIPT} jsonb_set({RECEIPT}::jsonb, '{{event_values,boost}}', '3')",
        "posts",
        "demo:frogs",
    ),
    (f"{SET_RECEIPT} {RECEIPT}::jsonb #- '{{posted,0}}'", "posts", "demo:points"),
    ("delete from receipt_templates", "plays", "record of play"),
    (r"update completions set receipt_numbers = '\xaa' || receipt_numbers", "plays", "record of"),
    ("update completions set receipt_numbers = substr(receipt_numbers, 9)", "plays", "record of"),
    ("update completions set receipt_numbers = null", "plays", "record of play"),
    ("update receipt_templates set template = '%%8$s' || template", "plays", "record of play"),
    ("update receipt_templates set template = '%z' || template", "plays", "record of play"),
    ("update boards set starts = starts - 7 where rotation = 'Weekly'", "posts", "demo:week"),
    (f"delete from entries where (player_id, board_id) = {ENTRY}", "entries", "of player"),
    (f"update entries set result = {OTHER_SCORE}", "entries", "demo:month of player"),
    (f"update entries set result = {OTHER_SUBSCORE}", "entries", "demo:week of player"),
    ("update entries set finished_at = now()", "entries", "demo:time of player"),
    ("update entries set text = 'x'", "entries", "demo:points of player"),
    ("update players set hidden = true", "entries", "demo:points of player"),
    ("insert into entries select now(), 0, min(id), '\\x8080' from boards", "entries", "player 0"),
    ("update boards set lower_is_better = not lower_is_better", "entries", "demo:time"),
    (f"update day_bests set result = {OTHER_SCORE}", "day bests", "demo:week"),
    ("delete from day_bests", "day bests", "demo:week"),
    ("update rank_ranges set size = size + 1", "boards", "size of game-demo:points"),
    ("update rank_ranges set ahead[2] = ahead[2] + 1", "boards", "rank range 2 of"),
    ("update rank_ranges set lately = lately[2:]", "boards", "rank range"),
    ("update rank_ranges set starts = starts[2:]", "boards", "rank ranges of"),
    ("delete from rank_ranges", "boards", "rank ranges of"),
    ("update puzzle_stats set completions = completions + 1", "puzzle stats", "completions"),
    ("""update puzzle_stats set stats = stats::jsonb || '{"mean": 1}'""", "puzzle stats", "mean"),
    ("delete from puzzle_stats", "puzzle stats", "completions of puzzle"),
    ("update player_stats set played = played + 1", "player stats", "demo played"),
    ("update player_stats set seconds = seconds + 1", "player stats", "demo seconds"),
    ("update player_stats set stats = stats::jsonb - 'run'", "player stats", "demo run"),
    ("update player_stats set extremes = '{}'", "player stats", "best game-demo:time"),
    ("delete from player_stats", "player stats", "slidefive played"),
    ("update site_stats set value = value + 0.1 where during = ''", "site stats", "all of the s"),
    ("delete from site_stats where during <> ''", "site stats", "all of the event boost"),
    ("delete from badges where name = 'high'", "badges", "high of player"),
    ("update badges set play_id = 1", "badges", "demo:regular of player"),
    ("insert into badges values (1, now(), 1, 'unearned', '')", "badges", "unearned"),
    ("delete from news where stable_id = 'streak'", "news", "streak of play"),
    ("delete from news where kind = 'badge'", "news", "high of play"),
    ("update news set value = 77 where stable_id = 'played'", "news", "played of play"),
    ("update news set player_id = 0", "news", "for player 0"),
    ("insert into news overriding user value select * from news", "news", "best of play"),
]


@pytest.fixture(autouse=True)
def small_steps_by_hand(monkeypatch):
    leave_out_jobs(monkeypatch, "backfills")
    monkeypatch.setattr(needed_deeds, "PLAYS_A_STEP", 6)
    monkeypatch.setattr("puzzlery._results.leaderboards.ranges.MAX_RANGE_SIZE", 4)
    monkeypatch.setattr("puzzlery._results.leaderboards.ranges.MAX_UNCOUNTED", 3)
    monkeypatch.setattr(store, "_ROWS_A_FETCH", 20)
    monkeypatch.setattr(store, "_PLAYS_A_SPAN", 30)


@pytest.fixture(autouse=True)
def parsed_once(monkeypatch):
    """These tests verify many times, and no test changes a puzzle's body."""
    opened, parse = Recent(99), replays._Replayer._open
    monkeypatch.setattr(
        replays._Replayer, "_open", lambda self, id_: opened.get(id_, lambda: parse(self, id_))
    )


def verify(site):
    return in_own_thread(verifying.verify(site.settings, site.clock))


def clean(site):
    findings = verify(site)
    assert findings.differences == []
    return findings


def causes(findings):
    return {(each.kind, each.name, Cause(each.cause)) for each in findings.unchecked}


def play(player, puzzle, random):
    points, frogs = random.randrange(9), random.randrange(4)
    seconds, solved = random.randrange(100, 900) / 10, random.random() < 0.9
    return finish(player, puzzle, points=points, frogs=frogs, time=seconds, solved=solved)


def test_it_names_damage_to_every_kind_of_row(start_site, monkeypatch):
    site = start_site(RULES, files=FILES, keep_transient_days=9)
    players, puzzle = [site.player() for _ in range(5)], site.puzzle()
    for points, player in enumerate(players, 4):
        finish(player, puzzle, points=points, frogs=points % 4, time=60.5 - points)
    finish(players[0], site.puzzle(), points=9, frogs=1, time=30)
    site.clock.advance(days=1)
    finish(players[0], site.puzzle(), points=2, frogs=0, time=40)
    solve(players[0], slidefive(site), "sloth", "crate")
    findings = clean(site)
    assert findings.unchecked == []
    assert findings.checked["plays"] == 8
    assert findings.checked["entries"] == site.sql("select count(*) from entries")[0][0]
    assert findings.checked["news"] == site.sql("select count(*) from news")[0][0]
    assert findings.checked["badges"] == site.sql("select count(*) from badges")[0][0]

    async def damaged(inner):
        """Each is verified inside the transaction that did the damage, which is then undone."""
        missed = []
        for statement, kind, subject in DAMAGE:
            async with inner.database.connection() as connection:
                monkeypatch.setattr(verifying, "snapshot_of", lambda _, c=connection: lent(c))
                await connection.execute(f"begin; {statement}")
                found = (await verifying.verify(site.settings, site.clock)).differences
                await connection.execute("rollback")
            if not any(each.kind == kind and subject in each.subject for each in found):
                missed.append((statement, found[:3]))
        return missed

    assert site.run(damaged) == []


def lent(connection):
    return nullcontext(store.Snapshot(connection))


class Upheaval:
    """Everything that rightly changes history, in a seeded order."""

    def __init__(self, site, seed, import_plays):
        self.site, self.random, self.import_plays = site, Random(seed), import_plays
        self.players = [site.player() for _ in range(5)]
        self.puzzles = []
        self.rules = copy.deepcopy(RULES)
        self.new_day()

    def someone(self):
        return self.random.choice(self.players)

    def plays(self):
        for _ in range(3):
            play(self.someone(), self.random.choice(self.puzzles[-3:]), self.random)

    def new_day(self):
        self.site.clock.advance(days=1 if self.puzzles else 0)
        self.site.run(day_change.catch_up)
        self.puzzles += [self.site.puzzle(), self.site.puzzle()]
        solve(self.someone(), slidefive(self.site), "sloth")

    def practise(self):
        player = self.someone()
        play_out(self.site, player, player.practice("slidefive"), self.random)

    def merge(self):
        guest = self.site.player()
        for puzzle in self.puzzles[-3:]:
            play(guest, puzzle, self.random)
        self.plays()
        guest.use_code(self.someone().device_code().code)

    def delete(self):
        self.players.pop(self.random.randrange(len(self.players))).delete_me()
        self.players.append(self.site.player())

    def hide(self):
        self.site.admin.set_hidden(self.someone().id, self.random.random() < 0.7)

    def void_play(self):
        plays = self.site.sql(
            "select play_id from completions where not voided and kind <> 'practice' order by id"
        )
        self.site.admin.void_play(self.random.choice(plays)[0])

    def void_puzzle(self):
        self.site.admin.void_puzzle(self.puzzles.pop(-self.random.randint(1, 2)))
        self.puzzles.append(self.site.puzzle())

    def checkpoint(self):
        player, puzzle = self.someone(), self.puzzles[-1]
        play(player, puzzle, self.random)
        player.checkpoint(player.play(puzzle).id, deeds(moves=self.random.randrange(9)))

    def reorder(self):
        time = self.rules["leaderboards"][1]
        time["order"] = "Higher=better" if time["order"] == "Lower=better" else "Lower=better"
        self.deploy()

    def backfill_board(self):
        entry = self.random.choice(self.rules["leaderboards"][:2])
        entry["filterExp"] = f"points > {self.random.randrange(5)}"
        self.backfill("leaderboards", entry)

    def backfill_player_stat(self):
        self.backfill_stat("userAggregateStats", "deeds.points")

    def backfill_puzzle_stat(self):
        self.backfill_stat("puzzleAggregateStats", "points")

    def backfill_stat(self, section, points):
        entry = self.random.choice(self.rules[section][:2])
        entry["filterExp"] = f"{points} > {self.random.randrange(5)}"
        self.backfill(section, entry)

    def backfill(self, section, entry):
        self.deploy()
        job = self.site.admin.start_backfill("demo", entry["stableID"], section=section)
        while self.site.run(backfilling.step):
            if self.random.random() < 0.25:
                play(self.someone(), self.puzzles[-1], self.random)
                clean(self.site)
        assert self.site.admin.get_backfill(job.id).status == "done"

    def deploy(self):
        self.rules["siteStats"][0]["displayName"] += "!"
        self.site.admin.save_file("augmentations/demo.json", json.dumps(self.rules))
        self.site.admin.deploy()

    def import_history(self):
        key = f"old {self.random.random()}"
        self.import_plays(
            {"player": key, "game": game, "date": date, "deeds": deeds(points=7, moves=3, frogs=1)}
            for game in ("demo", "slidefive")
            for date in ("2025-03-10", "2025-03-11")
        )

    def run(self):
        changes = [
            *(self.merge, self.delete, self.hide, self.void_play, self.void_puzzle),
            *(self.checkpoint, self.reorder, self.import_history, self.new_day, self.new_day),
            *(self.backfill_board, self.backfill_player_stat, self.backfill_puzzle_stat),
            self.practise,
        ]
        for change in self.random.sample(changes, len(changes)):
            self.plays()
            change()
            self.plays()
            assert verify(self.site).differences == [], change.__name__


def test_nothing_that_rightly_changes_history_raises_an_alarm(start_site, puzzlery, tmp_path):
    site = start_site(RULES, files=FILES)

    def import_plays(lines):
        (tmp_path / "old.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        url = site.settings.database_url
        assert puzzlery("import-plays", "old.jsonl", "--database-url", url).exit_code == 0

    Upheaval(site, 0, import_plays).run()
    assert {Cause.WIPED, Cause.IMPORTED} <= {cause for *_, cause in causes(verify(site))}

    # Such a history excuses only what it can explain.
    site.sql(f"update entries set result = {OTHER_SCORE}")
    site.sql("update player_stats set played = played + 1")
    [(entries, records)] = site.sql(
        "select (select count(*) from entries), (select count(*) from player_stats)"
    )
    kinds = [each.kind for each in verify(site).differences]
    assert (kinds.count("entries"), kinds.count("player stats")) == (entries, records)


def test_the_command_names_what_wiped_deeds_hide_and_exits_1_on_a_difference(start_site, puzzlery):
    site = start_site(RULES, files=FILES)
    ada, puzzle = site.player(), site.puzzle()
    finish(ada, puzzle, points=7, frogs=3, time=20)
    solve(ada, slidefive(site), "sloth")
    before = clean(site)
    site.clock.advance(days=2)
    site.run(day_change.catch_up)
    after = clean(site)
    assert before.unchecked == []
    assert causes(after) == {
        (kind, name, Cause.WIPED)
        for kind, name in [
            ("deeds", "demo par"),
            ("posts", "game-demo:frogs"),
            ("posts", "game-demo:week"),
            ("puzzle stats", "frogs"),
            ("player stats", "demo frogs"),
            ("player stats", "demo best game-demo:frogs"),
            ("site stats", "frogs"),
            ("badges", "demo:frogs"),
        ]
    }
    assert after.checked["posts"] == before.checked["posts"] - 2
    assert after.checked["replays"] == 1

    flags = "--database-url", site.settings.database_url
    result = puzzlery("verify", *flags)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Not checked, in posts: game-demo:frogs (play 1): it rests on deeds" in result.stdout
    assert "Differences: 0. Not checked: 8." in result.stdout

    # Its receipts still show a write that was lost.
    site.sql(
        """update puzzle_stats set stats = stats::jsonb || '{"frogs": 2}' where puzzle_id = $1""",
        puzzle,
    )
    result = puzzlery("verify", "--json", *flags)
    assert result.exit_code == 1
    assert json.loads(result.stdout)["differences"] == [
        {
            "kind": "puzzle stats",
            "subject": f"frogs of puzzle {puzzle}",
            "stored": "2",
            "expected": "3",
        }
    ]


def test_a_merge_excuses_no_stat(start_site):
    site = start_site(RULES, files=FILES)
    ada, guest = site.player(), site.player()
    for player, points in ((guest, 1), (ada, 5), (ada, 6)):
        finish(player, site.puzzle(), points=points, frogs=0, time=9)
    guest.use_code(ada.device_code().code)
    assert clean(site).unchecked == []
    site.sql("""update player_stats set stats = stats::jsonb || '{"run": 0, "sum": 11}'""")
    subjects = [each.subject for each in verify(site).differences]
    assert subjects == [f"demo {name} of player {ada.id}" for name in ("run", "sum")]


def test_an_event_may_start_in_the_middle_of_a_day(start_site):
    boost = FILES["events/boost.json"] | {"from": "2025-03-12T13:30", "to": "2025-03-12T14:30"}
    site = start_site(RULES, files={"events/boost.json": boost})
    puzzle = site.puzzle()
    for points in (10, 20, 40):
        site.clock.advance(hours=1)
        finish(site.player(), puzzle, points=points, frogs=1, time=9)
    assert site.sql("select value from site_stats where during = 'boost'")[0][0] == 2
    clean(site)


def test_voiding_a_puzzle_gives_a_deleted_player_no_entries(start_site):
    site = start_site(RULES, files=FILES)
    ada, puzzles = site.player(), [site.puzzle(), site.puzzle()]
    for puzzle in puzzles:
        finish(ada, puzzle, points=5, frogs=1, time=9)
    ada.delete_me()
    site.admin.void_puzzle(puzzles[0])
    assert site.sql("select from entries") == []
    clean(site)


def test_it_reads_one_snapshot_while_play_goes_on(start_site, monkeypatch):
    site = start_site(RULES, files=FILES)
    puzzle, random, first_pass = site.puzzle(), Random(2), verifying._in_commit_order
    play(site.player(), puzzle, random)

    async def interrupted(*arguments):
        await first_pass(*arguments)
        play(site.player(), puzzle, random)

    monkeypatch.setattr(verifying, "_in_commit_order", interrupted)
    assert [clean(site).checked["plays"] for _ in range(2)] == [1, 2]


def test_worker_processes_find_just_what_one_process_does(start_site, monkeypatch):
    site = start_site(RULES, files=FILES)
    puzzle, refereed, random = site.puzzle(), slidefive(site), Random(3)
    for player in [site.player() for _ in range(4)]:
        play(player, puzzle, random)
        solve(player, refereed, "sloth")
    site.clock.advance(days=2)
    site.run(day_change.catch_up)
    site.sql("delete from moves where play_id = (select max(play_id) from moves) and index = 0")
    site.sql("update player_stats set played = played + 1")
    alone = verify(site)
    assert {each.kind for each in alone.differences} == {"replays", "player stats"}

    monkeypatch.setattr(verifying, "_FEWEST_PLAYS_FOR_WORKERS", 0)
    monkeypatch.setattr(store, "_PLAYS_A_SPAN", 1)
    export = store.Snapshot.export

    async def export_and_damage(snapshot):
        site.sql("delete from entries")
        return await export(snapshot)

    monkeypatch.setattr(store.Snapshot, "export", export_and_damage)
    progress = Progress(disable=True)
    shared = verifying.verify(site.settings, site.clock, workers=2, progress=progress)
    assert in_own_thread(shared) == alone
    assert site.sql("select from entries") == []
    bars = {bar.description: (bar.completed, bar.total) for bar in progress.tasks}
    assert bars == {"Finished plays": (8, 8), "Unfinished plays": (0, 0), "Players": (5, 5)}


def test_a_snapshot_that_a_worker_cannot_find_is_explained(database_url):
    async def share():
        async with store.snapshot_of(database_url, "00000003-0000001B-1"):
            pass

    with pytest.raises(DatabaseUnavailableError) as refusal:
        in_own_thread(share())
    assert "did not find the first one's snapshot" in refusal.value.for_host()


def test_it_makes_no_site_where_there_is_none(puzzlery, database_url, tmp_path):
    for flags in (("--database-url", database_url), ("--data", tmp_path / "typo")):
        result = puzzlery("verify", *flags)
        assert (result.exit_code, "There is no site in" in result.stderr) == (1, True)
    assert sql(database_url, "select from pg_tables where schemaname = 'public'") == []
    assert not (tmp_path / "typo").exists()
