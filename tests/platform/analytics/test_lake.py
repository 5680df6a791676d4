import datetime as dt
import errno
import fcntl
import json
import math
import os
import re
import shutil
from contextlib import contextmanager, suppress
from itertools import count, groupby
from pathlib import Path

import asyncpg
import duckdb
import pyarrow.parquet as pq
import pytest

from puzzlery._base.db.locks import lock_file, try_exclusive
from puzzlery._base.errors import PuzzleryError
from puzzlery._features.analytics.lake import drafts, folder, writer
from puzzlery._features.analytics.lake.days import DayFiles
from puzzlery._features.analytics.lake.places import DRAFTS
from puzzlery._features.analytics.lake.tables import TABLES, Day
from puzzlery._features.analytics.lake.update import update_lake
from puzzlery._features.operations import day_change
from puzzlery._features.site import open_site
from puzzlery.client import Query
from support.history import assert_all_verified, merge, pass_days, settle
from support.puzzles import slidefive, solve
from support.sites import deeds, finish, in_own_thread, leave_out_jobs, sql

MANUAL = (Path(__file__).parents[3] / "docs/analysts/lake.md").read_text()
VIEWS, *EXAMPLES = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
AWKWARD = 'ёж,\n"a"\r\n\\N'
PLAY = "play_id BIGINT, player_id BIGINT, puzzle_id BIGINT"
VARIED = f"{PLAY}, variant VARCHAR, subvariant VARCHAR, kind VARCHAR"
TIME = "TIMESTAMP WITH TIME ZONE"
SCHEMA = {
    "completions": f"{VARIED}, solved BOOLEAN, finished_at {TIME}, revision BIGINT, "
    "deeds VARCHAR, imported BOOLEAN",
    "plays": f"{VARIED}, started_at {TIME}, finished_at {TIME}, solved BOOLEAN",
    "moves": f"{PLAY}, index BIGINT, seconds DOUBLE, move VARCHAR, reply VARCHAR",
}


class Lake:
    def __init__(self, site, root):
        self.site, self.root, self.told = site, root, []

    def update(self):
        """The days that it read, as `game day-of-month`."""
        updated = self.site.run(lambda inner: update_lake(inner, self.root, self.told.append))
        return [f"{game} {date.day}" for game, date in updated.read]

    def files(self):
        return {path: path.stat().st_ino for path in self.root.rglob("*.parquet")}

    def rows(self, table):
        rows = []
        for file in self.root.glob(f"{table}/game=*/date=*/*"):
            game, date = (part.partition("=")[2] for part in file.parts[-3:-1])
            day = {"game": game, "date": dt.date.fromisoformat(date)}
            rows += [row | day for row in pq.ParquetFile(file).read().to_pylist()]
        rows.sort(key=lambda row: row["play_id"])
        for row in rows:
            for name in row.keys() & {"deeds", "move", "reply"}:
                row[name] = row[name] and json.loads(row[name])
        return rows

    def assert_matches_views(self, url=None):
        today = self.site.clock.now.date()
        for table in SCHEMA:
            rows = self.rows(table)
            names = [each.split()[0] for each in SCHEMA[table].split(", ")] + ["date", "game"]
            columns = ", ".join(names)
            if table == "completions":
                hidden = "case when date < $1 then deeds else deeds - 'words' end"
                columns = columns.replace("deeds", hidden)
            where = "date < $1" if table == "moves" else "date <= $1"
            query = f"select {columns} from analytics.{table} where {where} order by 1, 4"
            expected = sql(url or self.site.settings.database_url, query, today)
            assert [tuple(row[name] for name in names) for row in rows] == expected

    def follows(self, *days):
        settle(self.site)
        assert self.update() == list(days)
        self.assert_matches_views()


@pytest.fixture
def lake(start_site, tmp_path, monkeypatch):
    leave_out_jobs(monkeypatch, "day change", "tomorrow's puzzles")
    site = start_site({}, files={"augmentations/slidefive.json": {}})
    return Lake(site, tmp_path / "lake")


def play_three_days(site):
    puzzles = [site.puzzle(date=f"2025-03-{day}") for day in (10, 11, 12)]
    for player in (site.player(), site.player()):
        for puzzle in puzzles:
            finish(player, puzzle, points=1)
    return puzzles


@contextmanager
def other_database(site):
    url = site.settings.database_url
    name = site.sql("select current_database()")[0][0]
    sql(url, f"create database {name}_other")
    try:
        yield url.replace(f"/{name}?", f"/{name}_other?")
    finally:
        sql(url, f"drop database {name}_other with (force)")


def test_duckdb_gets_the_products_own_answers(lake, puzzlery, monkeypatch):
    site = lake.site
    # Several row groups in each file.
    monkeypatch.setattr(writer, "_GROUP_BYTES", 150)
    refereed, reported = slidefive(site), site.puzzle()
    for seconds, misses in ((20, ()), (45, ("sloth",)), (200, ("sloth", "crate"))):
        player = site.player()
        player.play(refereed)
        site.clock.advance(seconds=seconds)
        solve(player, refereed, *misses)
        finish(player, reported, points=seconds / 7, word=AWKWARD, solved=seconds < 100)
    quitter = site.player()
    quitter.move(quitter.play(refereed).id, 0, {"word": "sloth"})
    finish(site.admin, site.admin.play_in_staging(reported).id, points=777)
    site.sql(
        "update puzzles set front_matter = $2 where id = $1",
        reported,
        {"variant": {"slug": AWKWARD, "subvariantSlug": ""}},
    )

    done = puzzlery("export", "--lake", "lake", "--database-url", site.settings.database_url)
    assert done.stdout == "lake is up to date, with 2 game days. This run changed 2.\n"
    assert (lake.root / "moves/game=slidefive/date=2025-03-12/data.parquet").is_file()
    assert pq.ParquetFile(next(lake.root.glob("plays/game=demo/*/*"))).num_row_groups > 1
    site.clock.advance(days=1)
    lake.assert_matches_views()

    with duckdb.connect() as database:
        by_game, finished, guesses = EXAMPLES
        database.execute(VIEWS)
        everywhere = database.sql("select count(*) from glob('lake/**/*.parquet')").fetchall()
        assert everywhere == [(5,)]
        assert pq.read_table(lake.root / "plays").num_rows == 7
        for table, columns in SCHEMA.items():
            by_pattern = database.sql(f"from 'lake/{table}/*/*/*.parquet'")
            assert database.sql(f"from {table}").except_(by_pattern).count("*").fetchall() == [(0,)]
            assert len(by_pattern) == len(database.sql(f"from {table}"))
            described = [" ".join(row[:2]) for row in database.sql(f"describe {table}").fetchall()]
            assert ", ".join(described) == f"{columns}, date DATE, game VARCHAR"
            listed = ", ".join(f"`{each.split()[0]}`" for each in columns.split(", "))
            assert re.search(rf"\| `{table}` \|.*\| {listed} \|", MANUAL)
        measures = {"plays": "count()", "players": "players()", "median": "median(time)"}
        for game, *answer in (rows := database.sql(by_game).fetchall()):
            query = Query(game=game, first="2025-03-01", last="2025-03-31", measures=measures)
            [row] = site.admin.run_query(query).rows
            assert answer == pytest.approx(list(row.values()))
        assert [row[:2] for row in rows] == [("demo", 3), ("slidefive", 3)]
        assert database.sql(finished).fetchall() == [
            ("demo", AWKWARD, 1),
            ("slidefive", None, 0.75),
        ]
        assert dict(database.sql(guesses).fetchall())["sloth"] == 3


def test_only_the_days_that_changed_are_read_again(lake, puzzlery, tmp_path):
    site = lake.site
    assert lake.update() == []
    tenth, eleventh, today = play_three_days(site)
    lake.follows("demo 10", "demo 11", "demo 12")
    untouched = lake.files()
    lake.follows()

    ada, guest, cheat, leaver = (site.player() for _ in range(4))
    play = guest.play(tenth)
    lake.follows("demo 10")
    guest.complete(play.id, deeds(points=1))
    finish(cheat, eleventh, points=999)
    finish(leaver, tenth, points=2)
    lake.follows("demo 10", "demo 11")
    site.admin.void_play(cheat.play(eleventh).id)
    lake.follows("demo 11")
    merge(guest, ada)
    lake.follows("demo 10")
    leaver.delete_me()
    lake.follows("demo 10")
    assert leaver.id not in [row["player_id"] for row in lake.rows("plays")]
    site.admin.void_puzzle(eleventh)
    lake.follows("demo 11")
    assert not list(lake.root.glob("*/*/date=2025-03-11"))

    url = site.settings.database_url
    for points in (5, 6):
        line = {
            "player": "old",
            "game": "demo",
            "date": "2025-03-02",
            "deeds": deeds(points=points),
        }
        (tmp_path / "old.jsonl").write_text(json.dumps(line))
        done = puzzlery("import-plays", "old.jsonl", "--replace", "--database-url", url)
        assert done.exit_code == 0, done.output
        lake.follows("demo 2")
    assert_all_verified(site)

    # Neither is in a lake.
    finish(site.admin, site.admin.play_in_staging(today).id, points=777)
    site.sql("update completions set receipt = receipt")
    lake.follows()
    # This reads every day again, and finds that no file needs replacing.
    site.sql("update completions set solved = solved")
    lake.follows("demo 2", "demo 10", "demo 11", "demo 12")
    todays = {path: number for path, number in untouched.items() if "03-12" in path.parent.name}
    assert len(todays) == 2
    assert todays.items() <= lake.files().items()
    assert site.sql("select max(n) from (select count(*) n from changed_days group by date) t") == [
        (1,)
    ]
    assert site.sql("select count(*) from lake_runs") == [(2,)]

    min(todays).unlink()
    lake.follows("demo 12")


def test_secrets_wait_for_the_close_and_wiped_deeds_go(lake):
    site = lake.site
    old, today, slow = site.puzzle(date="2025-03-01"), slidefive(site), site.player()
    solve(site.player(), today, "sloth")
    play = slow.play(today)
    site.sql("update completions set deeds = deeds || $1", {"words": ["sloth"]})
    finish(site.player(), old, {"id": "mood", "value": "glad", "persist": False})
    lake.follows("demo 1", "slidefive 12")
    assert lake.rows("moves") == []
    assert [row["deeds"].get("words") for row in lake.rows("completions")] == [None, None]
    assert lake.rows("completions")[1]["deeds"]["mood"] == "glad"

    plays = lake.root / "plays/game=slidefive/date=2025-03-12/data.parquet"
    written_at = plays.stat().st_mtime_ns
    site.clock.advance(days=1)
    lake.follows("slidefive 12")
    assert plays.stat().st_mtime_ns == written_at
    assert lake.rows("moves")[0]["move"] == {"word": "sloth"}
    assert lake.rows("completions")[0]["deeds"]["words"] == ["sloth"]
    slow.move(play.id, 0, {"word": "crate"})
    lake.follows("slidefive 12")

    pass_days(site, site.settings.keep_transient_days)
    site.run(day_change.catch_up)
    assert "demo 1" in lake.update()
    lake.assert_matches_views()
    assert "mood" not in lake.rows("completions")[1]["deeds"]


def test_a_transaction_that_commits_late_is_not_missed_and_holds_up_no_other(lake):
    site, url = lake.site, lake.site.settings.database_url
    tenth, eleventh, today = play_three_days(site)
    lake.update()
    newcomer = site.player()
    late = site.run(lambda _: asyncpg.connect(url))
    void = "update completions set voided = true where puzzle_id = {} and player_id = {}"
    try:
        site.run(
            lambda _: late.execute(
                f"""
                begin;
                insert into plays (started_at, player_id, puzzle_id, kind)
                values (now(), {newcomer.id}, {tenth}, 'archive');
                {void.format(eleventh, 1)}
                """
            )
        )
        finish(site.player(), today, points=1)
        site.sql(void.format(eleventh, 2))
        lake.follows("demo 11", "demo 12")
        lake.follows()
        site.run(lambda _: late.execute("commit"))
    finally:
        site.run(lambda _: late.close())
    lake.follows("demo 10", "demo 11")


def players_in_views(database):
    """Two queries, since a join opens its tables at different moments too."""
    return [
        database.sql(f"select day(date), player_id from {table} order by all").fetchall()
        for table in ("completions", "plays")
    ]


def players_on_disk(root):
    files = [file for file in root.rglob("*") if file.is_file()]
    tables = [pq.ParquetFile(file).read() for file in files if file.read_bytes()[:4] == b"PAR1"]
    return {player for table in tables for player in table["player_id"].to_pylist()}


def test_a_reader_without_the_lock_gets_one_whole_run_or_an_error(lake, monkeypatch):
    site = lake.site
    monkeypatch.chdir(lake.root.parent)
    tenth, eleventh, today = play_three_days(site)
    leaver, newcomer = site.player(), site.player()
    finish(leaver, tenth, points=1)
    site.player().play(ninth := site.puzzle(date="2025-03-09"))
    lake.update()
    notebook, seen = duckdb.connect(), []
    notebook.execute(VIEWS)
    before = players_in_views(notebook)
    assert leaver.id in players_on_disk(lake.root)

    leaver.delete_me()
    site.admin.void_puzzle(eleventh)
    for puzzle in ninth, today, site.puzzle(date="2025-03-08"):
        finish(newcomer, puzzle, points=1)
    settle(site)

    def read_after_each_step(descriptor):
        with duckdb.connect() as fresh:
            fresh.execute(VIEWS)
            seen.append(players_in_views(fresh))
        with suppress(duckdb.IOException):
            assert players_in_views(notebook) == before

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", read_after_each_step)
        lake.update()

    with notebook:
        # A filter must not turn a day whose file has gone into a day with no rows.
        for day in 10, 11:
            with pytest.raises(duckdb.IOException, match="No files found"):
                notebook.sql(f"from plays where date = '2025-03-{day}'").fetchall()
        notebook.execute(VIEWS)
        after = players_in_views(notebook)
        assert notebook.sql("from moves").fetchall() == []
    assert after == [
        site.sql(f"select extract(day from date), player_id from analytics.{table} order by 1, 2")
        for table in ("completions", "plays")
    ]
    assert [state for state, _ in groupby(seen)] == [before, after]
    assert leaver.id not in players_on_disk(lake.root)


def test_a_run_that_fails_at_any_step_loses_nothing(lake, monkeypatch):
    site = lake.site
    monkeypatch.chdir(lake.root.parent)
    play_three_days(site)
    lake.update()
    flushes_left = 0

    def failing_fsync(_):
        nonlocal flushes_left
        flushes_left -= 1
        if flushes_left == 0:
            raise OSError(errno.ENOSPC, "No space left on device")

    def count_in_views(step):
        with duckdb.connect() as database:
            database.execute(VIEWS)
            return len(database.sql(f"from completions where (deeds ->> 'step') = '{step}'"))

    monkeypatch.setattr(os, "fsync", failing_fsync)
    counts = []
    for step in count(1):
        site.sql("update completions set deeds = $1 where date < '2025-03-12'", {"step": step})
        flushes_left = step
        try:
            lake.update()
        except PuzzleryError as error:
            failure = str(error)
        else:
            break
        assert re.match(r"Cannot write the lake in .*No space left", failure)
        counts.append(count_in_views(step))
        lake.update()
        assert count_in_views(step) == 4
        assert [row["deeds"] for row in lake.rows("completions")].count({"step": step}) == 4
        # Nothing is kept but one version of each of the three days.
        kept = (lake.root / "_puzzlery").glob("d*/**/*")
        assert len({path.resolve() for path in kept if path.is_file()}) == 3 * len(TABLES)
    assert [each for each, _ in groupby(counts)] == [0, 4]
    assert lake.told == []


def test_a_run_mends_what_other_programs_did_to_its_files(lake, monkeypatch):
    monkeypatch.chdir(lake.root.parent)
    play_three_days(lake.site)
    lake.update()
    home = lake.root / "_puzzlery/days/game=demo/date=2025-03-10"
    (home / ".DS_Store").touch()
    for name in "current/plays", "current/moves", "current":
        (home / name).unlink()
        lake.follows("demo 10")
        with duckdb.connect() as database:
            database.execute(VIEWS)
            assert [len(database.sql(f"from {table}")) for table in SCHEMA] == [6, 6, 0]


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"completions": 2, "plays": 2, "moves": 2}),
        ({"completions": 1, "plays": 1}, {"completions": 2, "plays": 1, "moves": 2}),
        ({"completions": 1, "plays": 1, "moves": 1}, {"plays": 2}),
        ({"completions": 1, "plays": 1}, {}),
    ],
)
def test_a_reader_sees_a_whole_day_wherever_a_run_is_killed(before, after, tmp_path, monkeypatch):
    """Each table of the day has one row at most, whose `play_id` tells old from new."""
    day, steps_left = Day("demo", dt.date(2025, 3, 12)), math.inf

    def publish(root, ids):
        shutil.rmtree(root / DRAFTS, ignore_errors=True)
        (root / DRAFTS).mkdir(parents=True)
        for table in TABLES:
            if table.name in ids:
                draft = drafts.Draft(root / DRAFTS / table.name, table.columns)
                draft.add_row_group(f"{ids[table.name]}{',' * (len(table.columns) - 1)}".encode())
                draft.close()
        DayFiles(root, day).publish({table: root / DRAFTS / table for table in ids})
        DayFiles(root, day).remove_unused()

    def seen(root):
        files = [file for table in SCHEMA for file in root.glob(f"{table}/*/*/*")]
        rows = [(file.parts[-4], pq.ParquetFile(file).read().to_pylist()) for file in files]
        return {table: row["play_id"] for table, found in rows for row in found}

    def mortal(change):
        def step(*arguments, **options):
            nonlocal steps_left
            steps_left -= 1
            if steps_left < 0:
                raise Killed
            return change(*arguments, **options)

        return step

    for name in "mkdir", "replace", "rmdir", "symlink", "unlink":
        monkeypatch.setattr(os, name, mortal(getattr(os, name)))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    states = []
    for steps in count():
        root = tmp_path / str(steps)
        publish(root, before)
        steps_left = steps
        with suppress(Killed):
            publish(root, after)
        was_killed, steps_left = steps_left < 0, math.inf
        states.append(seen(root))
        publish(root, after)
        assert seen(root) == after
        assert len(list(root.rglob("*.parquet"))) == len(after)
        assert len(list(root.glob("_puzzlery/days/*/*/*"))) == (2 if after else 0)
        if not was_killed:
            break
    assert [state for state, _ in groupby(states)] == [before, after]


def test_a_run_waits_for_a_reader_with_the_lock_and_then_sees_what_happened_meanwhile(
    lake, monkeypatch
):
    site = lake.site
    *_, today = play_three_days(site)
    with folder.Folder(lake.root).locked(lake.told.append):
        reader = (lake.root / "_puzzlery/lock").open()
    fcntl.flock(reader, fcntl.LOCK_SH)

    def while_waiting(notice):
        assert "Waiting for another export" in notice
        assert lake.files() == {}
        finish(site.player(), today, points=1)
        reader.close()
        lake.told.append(notice)

    async def second():
        async with open_site(site.settings, site.clock) as inner:
            await update_lake(inner, lake.root, while_waiting)

    def publish_under_lock(self, drafts, publish=DayFiles.publish):
        with lock_file(lake.root / "_puzzlery/lock") as descriptor:
            assert not try_exclusive(descriptor)
        return publish(self, drafts)

    monkeypatch.setattr(DayFiles, "publish", publish_under_lock)
    in_own_thread(second())
    assert len(lake.told) == 1
    lake.assert_matches_views()


def test_a_restored_site_writes_every_day_again(lake, puzzlery):
    site, url = lake.site, lake.site.settings.database_url
    play_three_days(site)
    lake.update()
    assert puzzlery("backup", "site.zip", "--database-url", url).exit_code == 0
    shutil.copytree(lake.root, lake.root.with_name("as-backed-up"), symlinks=True)
    finish(site.player(), site.puzzle(date="2025-03-03"), points=1)
    lake.update()
    with other_database(site) as restored:
        assert puzzlery("restore", "site.zip", "--database-url", restored).exit_code == 0
        sql(restored, "update completions set voided = true where player_id = 1")
        # The backup lacks the first lake's run. It has the second's, but not its transactions.
        for name in ("lake", "as-backed-up"):
            done = puzzlery("export", "--lake", name, "--database-url", restored)
            assert "as after a restore" in done.stderr
            Lake(site, lake.root.with_name(name)).assert_matches_views(restored)
        again = puzzlery("export", "--lake", "lake", "--database-url", restored)
        assert again.output == "lake is up to date, with 3 game days. This run changed 0.\n"


def test_a_folder_that_is_not_this_sites_lake_is_refused(lake, puzzlery, tmp_path):
    def export(*words):
        return puzzlery("export", *words, "--database-url", lake.site.settings.database_url)

    finish(lake.site.player(), lake.site.puzzle(), points=1)
    lake.update()
    files, state = lake.files(), lake.root / "_puzzlery/state.json"
    saved = state.read_text()
    for text, cause in [(saved[:-9], "state.json is damaged"), ('{"format": 99}', "a newer")]:
        state.write_text(text)
        with pytest.raises(PuzzleryError, match=cause):
            lake.update()
    state.unlink()
    with pytest.raises(PuzzleryError, match="has `completions`, but no _puzzlery/state"):
        lake.update()
    state.write_text(saved)
    shutil.copytree(lake.root, tmp_path / "flat")
    assert "without keeping its symbolic links" in export("--lake", "flat").stderr
    lake.site.sql("update site set secret = 'another'")
    refused = export("--lake", "lake")
    assert (refused.exit_code, "the lake of another site" in refused.stderr) == (1, True)
    assert lake.files() == files
    assert "Leave out GAME" in export("demo", "--lake", "new").stderr
    (tmp_path / "file").touch()
    assert "is a file" in export("--lake", "file").stderr
    assert "Cannot write the lake in file/new" in export("--lake", "file/new").stderr


@pytest.mark.parametrize("least", [1, 4, 7, 12])
def test_rows_are_cut_in_the_same_places_however_they_arrive(least):
    rows = [b'1,"a\n""\nb"\n', b"2,\n", b'3,""\n', b'4,"\n"\n']

    def groups(size):
        whole, held, taken = b"".join(rows), bytearray(), []
        for start in range(0, len(whole), size):
            held.extend(whole[start : start + size])
            while group := drafts.take_whole_rows(held, least):
                taken.append(group)
        return [*taken, bytes(held)]

    assert groups(1) == groups(5) == groups(100)
    assert groups(1)[0] == (rows[0] if least < 12 else rows[0] + rows[1])
