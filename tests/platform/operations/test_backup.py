import json
import re
import shutil
import stat
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from subprocess import PIPE

import click
import pytest

from puzzlery._base.db import migrate
from puzzlery._base.db.private import private_postgres
from puzzlery._base.settings import Settings
from puzzlery._cli import main
from puzzlery._features.operations import backup
from puzzlery._features.operations.archive import MANIFEST
from puzzlery._server import jobs
from support.builds import toy
from support.served import scratch_data
from support.sites import ADMIN_TOKEN, Clock, board, finish, running, sql, standings, write_content

CONFIG = {"leaderboards": [board()]}
AWKWARD = 'tab\t back\\slash \\N "é"\n\\.\n'


@contextmanager
def new_database(postgres, name):
    sql(postgres, f"create database {name}")
    yield postgres.replace("/postgres?", f"/{name}?")
    sql(postgres, f"drop database {name} with (force)")


@pytest.fixture(scope="module")
def source(postgres, tmp_path_factory):
    """The URL of a small site that no test changes."""
    content = write_content(tmp_path_factory.mktemp("content"), {"augmentations/demo.json": CONFIG})
    with new_database(postgres, "saved") as url:
        settings = Settings(database_url=url, content=content, admin_token=ADMIN_TOKEN)
        with running(settings, Clock()) as site:
            finish(site.player("Ada"), site.puzzle(), points=1)
        yield url


@pytest.fixture
def saved(source, puzzlery, tmp_path):
    assert puzzlery("backup", "site.zip", "--database-url", source).exit_code == 0
    return tmp_path / "site.zip"


def contents(url):
    names = sql(url, "select tablename from pg_tables where schemaname = 'public'")
    # A backup leaves out the numbers of transactions.
    row = "(to_jsonb(t) - 'written_by')::text"
    rows = " union all ".join(f"select '{name}', {row} from {name} t" for (name,) in names)
    keys = "select conname, pg_get_constraintdef(oid) from pg_constraint where contype = 'f'"
    return sorted(sql(url, rows) + sql(url, keys)) if names else []


def rewritten(path, manifest=None, **tables):
    """A sound zip with other fields in its manifest, or other rows."""
    changed = path.with_name("changed.zip")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(changed, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        members[MANIFEST] = json.dumps(json.loads(members[MANIFEST]) | (manifest or {}))
        members |= {f"tables/{name}.tsv": rows for name, rows in tables.items()}
        for name, data in members.items():
            new.writestr(name, data)
    return changed.read_bytes()


def test_a_served_site_is_restored_row_for_row_and_plays_on(
    start_site, puzzlery, database_url, tmp_path, monkeypatch
):
    site = start_site(CONFIG, files={"augmentations/balda.json": {}})
    ada, bo, puzzle = site.player("Ada"), site.player("Bo"), site.puzzle()
    site.admin.add_puzzle("demo", AWKWARD, "2025-03-20")
    ada.create_account("ada", "correct horse")
    ada.follow(bo.id)
    ada.create_club("Club")
    finish(ada, puzzle, points=0.1 + 0.2)
    match = ada.play(ada.start_match("balda").id)
    ada.move(match.id, 0, {"pass": True})
    before, save_table = contents(database_url), backup._save_table

    async def play_meanwhile(connection, name, *more):
        if name == "entries":
            with ThreadPoolExecutor(1) as thread:
                thread.submit(finish, bo, puzzle, points=9).result()
        return await save_table(connection, name, *more)

    monkeypatch.setattr(backup, "_save_table", play_meanwhile)
    assert "Saved" in puzzlery("backup", "site.zip", "--database-url", database_url).output
    assert stat.S_IMODE((tmp_path / "site.zip").stat().st_mode) == 0o600
    assert contents(database_url) != before

    with scratch_data() as data:
        assert "There is no site" in puzzlery("backup", "none.zip", "--data", data).output
        with private_postgres(data) as url:
            assert "Restored" in puzzlery("restore", "site.zip", "--data", data).output
            assert contents(url) == before
            with running(Settings(database_url=url, admin_token=ADMIN_TOKEN), site.clock) as again:
                finish(again.player("Cy"), puzzle, points=5)
                assert standings(again.client(ada.token).leaderboard("game-demo:points")) == [
                    (1, "Cy", 5),
                    (2, "Ada", 0.1 + 0.2),
                ]


def test_a_bad_file_changes_nothing(saved, puzzlery, database_url, tmp_path):
    whole = saved.read_bytes()
    flipped = bytearray(whole)
    flipped[whole.index(b"tables/players.tsv") + 60] ^= 1
    zipfile.ZipFile(tmp_path / "other.zip", "w").close()
    with zipfile.ZipFile(saved) as archive:
        tables = json.loads(archive.read(MANIFEST))["tables"]
    tables["tokens"]["columns"][0] = "hash\") from program 'true' --"
    for data, cause in [
        (b"", "not a Puzzlery backup"),
        (b"drop table players;", "not a Puzzlery backup"),
        ((tmp_path / "other.zip").read_bytes(), "not a Puzzlery backup"),
        (whole[:-100], "cut short"),
        (flipped, "damaged"),
        (rewritten(saved, entries=""), "entries should have 1 rows"),
        (rewritten(saved, tokens="\\\\x00\t77\t2025-01-01\n"), "ForeignKeyViolation"),
        (rewritten(saved, {"tables": tables}), "other columns"),
        (rewritten(saved, {"migrations": [1, 9999], "release": "7.1"}), "release '7.1'"),
        (rewritten(saved, {"format": 2, "tables": None}), "newer Puzzlery"),
    ]:
        (tmp_path / "bad.zip").write_bytes(data)
        refusal = puzzlery("restore", "bad.zip", "--database-url", database_url)
        assert (refusal.exit_code, cause in refusal.output) == (1, True), refusal.output
        assert contents(database_url) == []


def test_only_an_unused_site_that_is_stopped_is_replaced(
    saved, puzzlery, source, database_url, monkeypatch
):
    def restore():
        return puzzlery("restore", saved, "--database-url", database_url).output

    content = write_content(saved.with_name("content"), {"augmentations/other.json": {}})
    all_jobs, late = jobs.all_jobs, []

    def note_late_jobs(*parts):
        late.extend(job for job in all_jobs(*parts) if job.start_seconds)
        return [job for job in all_jobs(*parts) if not job.start_seconds]

    monkeypatch.setattr(jobs, "all_jobs", note_late_jobs)
    with running(Settings(database_url=database_url, content=content), Clock()) as site:
        # As if it had run for some minutes, with no visitor.
        assert "clean-up" in [job.name for job in late]
        for job in late:
            site.run(job.step)
        assert "being served" in restore()
    assert "Restored" in restore()
    assert "not empty: it has players" in restore()
    assert contents(database_url) == contents(source)


def test_an_older_backup_goes_through_later_migrations(
    saved, puzzlery, database_url, tmp_path, monkeypatch
):
    later = shutil.copytree(migrate.BUNDLED / "migrations", tmp_path / "migrations")
    (later / "9000_later.sql").write_text(
        "alter table players rename name to called;"
        "create table greetings as select 'Hello ' || called from players where id > 0"
    )
    monkeypatch.setattr(migrate, "BUNDLED", tmp_path)
    assert puzzlery("restore", saved, "--database-url", database_url).exit_code == 0
    assert sql(database_url, "select * from greetings") == [("Hello Ada",)]


def test_a_failed_backup_leaves_the_last_one(saved, puzzlery, source, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(zipfile._ZipWriteFile, "write", full)
    refusal = puzzlery("backup", saved, "--database-url", source)
    assert "site.zip cannot be written: No space left" in refusal.output
    assert (saved.read_bytes(), list(saved.parent.glob("*.part"))) == (before, [])


def test_every_command_refuses_a_newer_database_untouched(saved, puzzlery, database_url, tmp_path):
    puzzlery("restore", saved, "--database-url", database_url)
    sql(database_url, "insert into migrations values (9999)")
    before = contents(database_url)
    write_content(tmp_path / "content", {"augmentations/demo.json": CONFIG})
    query = tmp_path / "query.json"
    query.write_text("{}")
    (tmp_path / "toy.zip").write_bytes(toy())
    arguments = {
        "add": ["demo", query],
        "add-game": ["toy.zip"],
        "backfill": ["demo", "game-demo:points"],
        "backtest": ["demo"],
        "backup": ["new.zip"],
        "export": ["demo"],
        "grant": ["admin", 1],
        "history": ["history"],
        "import-plays": [query],
        "pull": ["pulled"],
        "push": ["content"],
        "query": ["demo"],
        "reset-password": ["ada"],
        "restore": [saved],
        "token": [1],
        "withdraw": [1],
    }
    context = click.Context(main)
    # `serve` takes over the signals. It refuses by `prepare_site`, which has a test of its own.
    for name in set(main.list_commands(context)) - {"serve"}:
        if any(each.name == "database_url" for each in main.get_command(context, name).params):
            refusal = puzzlery(name, *arguments.get(name, []), "--database-url", database_url)
            assert re.search("newer Puzzlery|another release", refusal.output), (
                name,
                refusal.output,
            )
    assert contents(database_url) == before


def test_another_applications_tables_are_neither_saved_nor_touched(
    saved, puzzlery, database_url, tmp_path
):
    sql(database_url, "create schema shop")
    for table in ("orders", "shop.players"):
        sql(database_url, f"create table {table} (id serial)")
        sql(database_url, f"insert into {table} default values")
    assert "Restored" in puzzlery("restore", saved, "--database-url", database_url).output
    assert sql(database_url, "table orders union all table shop.players") == [(1,), (1,)]

    assert puzzlery("backup", "again.zip", "--database-url", database_url).exit_code == 0
    with zipfile.ZipFile(tmp_path / "again.zip") as archive:
        manifest = json.loads(archive.read(MANIFEST))
    ours = """
        select relname::text from pg_class
        where relnamespace = 'public'::regnamespace and relkind::text = $1 and relname !~ '^orders'
    """
    for kind, part in (("r", "tables"), ("S", "sequences")):
        assert manifest[part].keys() == {name for (name,) in sql(database_url, ours, kind)}


@pytest.mark.parametrize("limit", ["statement_timeout", "transaction_timeout"])
def test_the_databases_time_limits_do_not_end_a_backup(saved, source, puzzlery, monkeypatch, limit):
    if not sql(source, "select from pg_settings where name = $1", limit):
        pytest.skip(f"{limit} needs PostgreSQL 17")
    save_table = backup._save_table

    async def slowly(connection, name, *more):
        if name == "entries":
            await connection.execute("select pg_sleep(1.2)")
        return await save_table(connection, name, *more)

    monkeypatch.setattr(backup, "_save_table", slowly)
    assert "Saved" in puzzlery("backup", saved, "--database-url", f"{source}&{limit}=1s").output


def test_the_next_backup_removes_the_draft_of_a_killed_one(saved, source, puzzlery, tmp_path):
    hang = "import sys, pathlib\nfrom puzzlery._features.operations.archive import writing\n"
    hang += "with writing(pathlib.Path('other.zip')): print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", hang], stdin=PIPE, stdout=PIPE) as other:
        other.stdout.readline()
        [draft] = tmp_path.glob("*.part")
        assert draft.name.startswith("unfinished-")
        puzzlery("backup", saved, "--database-url", source)
        assert draft.exists()
        other.kill()
    (tmp_path / ".puzzlery-a1b2c3d4.part").touch()
    (tmp_path / "download.part").touch()
    puzzlery("backup", saved, "--database-url", source)
    assert [each.name for each in tmp_path.glob("*.part")] == ["download.part"]


def test_damage_deep_in_a_large_table_is_called_damage(saved, puzzlery, database_url, tmp_path):
    rows = [f"\\\\x{number:064x}\t1\t2025-01-01\n" for number in range(60_000)]
    whole = rewritten(saved, tokens="".join(rows))
    files = [
        whole.replace(row.encode(), row.encode().replace(b"01-01", b"01-02"))
        for row in rows[::25_000]
    ]
    files += [whole.replace(rows[5].encode(), rows[5].encode().replace(b"\t1", b"\tx"))]
    # These have the right checksums, so only PostgreSQL can notice.
    for place in (5, 30_000):
        files.append(rewritten(saved, tokens="".join([*rows[:place], "?\n", *rows[place:]])))
    for data in files:
        (tmp_path / "bad.zip").write_bytes(data)
        assert "is damaged" in puzzlery("restore", "bad.zip", "--database-url", database_url).output
        assert contents(database_url) == []
