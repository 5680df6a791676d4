import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

import argon2
import asyncpg
import pytest
from click.testing import CliRunner

from puzzlery._base import processes
from puzzlery._base.db.migrate import migrate
from puzzlery._base.db.pool import open_database
from puzzlery._base.db.private import private_postgres
from puzzlery._base.files import document
from puzzlery._base.settings import Settings
from puzzlery._catalog.dailies import attempt, filler
from puzzlery._catalog.players import credentials
from puzzlery._cli import main
from puzzlery._features.operations import prepare
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.folder import read_folder
from support.served import scratch_data
from support.sites import ADMIN_TOKEN, Clock, in_own_thread, running, sql, write_content

_numbers = itertools.count()


@pytest.fixture(scope="session", autouse=True)
def cheap_hashes():
    """For sites in this process. Those in processes of their own hash at full cost."""
    credentials._hasher = argon2.PasswordHasher(time_cost=1, memory_cost=64, parallelism=1)


@pytest.fixture(scope="session", autouse=True)
def real_processes():
    """Sites in this process think and generate in threads, since a process is slow to start.

    A test can then replace a game's methods, too. This gives what makes the real thing.
    """
    real, processes.new_executor = processes.new_executor, partial(ThreadPoolExecutor, 1)
    return real


@pytest.fixture(scope="session", autouse=True)
def patient_sites():
    """For sites in this process, so that a busy machine does not make a game look stuck."""
    attempt.PATIENCE_SECONDS = filler.TURN_SECONDS = processes.REQUEST_SECONDS = 90


@pytest.fixture(scope="session", autouse=True)
def built_in_files_parsed_once():
    """A site with the built-in content reads them as it starts, and at each save in the studio."""
    texts = {data.decode(errors="replace") for data in read_folder(None).values()}

    def once(read):
        roots = {}

        def root_of(source):
            if source.text not in texts:
                return read(source)
            if source.text not in roots:
                roots[source.text] = read(source)
            return roots[source.text]

        return root_of

    document.read_json, document._read_yaml = once(document.read_json), once(document._read_yaml)


@pytest.fixture(scope="session", autouse=True)
def built_in_content_checked_once():
    """For sites in this process. Once it has passed, checking it again is half of each start."""
    built_in, passed = read_folder(None), []

    def check(files):
        if files in passed:
            return []
        problems = check_content(files)
        if files == built_in and not problems:
            passed.append(files)
        return problems

    prepare.check_content = check


@pytest.fixture(scope="session")
def postgres():
    with scratch_data() as data, private_postgres(data) as url:
        # No test crashes this one, so it need not wait for the disk.
        sql(url, "alter system set fsync = off")
        sql(url, "alter system set full_page_writes = off")
        # Each site stores a word list, which the default method is slow to compress.
        with suppress(asyncpg.InvalidParameterValueError):
            sql(url, "alter system set default_toast_compression = lz4")
        sql(url, "select pg_reload_conf()")
        yield url


def _url(postgres, name):
    parts = urlsplit(postgres)
    return f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"


@pytest.fixture(scope="session")
def migrated(postgres):
    """The name of a database that has the tables. Copying it is quicker than migrating."""

    async def make_tables():
        async with open_database(_url(postgres, "migrated")) as database:
            await migrate(database)

    sql(postgres, "create database migrated")
    in_own_thread(make_tables())
    # A site's secret seeds its generators. With a fixed one, each run gets the same puzzles.
    sql(_url(postgres, "migrated"), "alter table site alter secret set default sha256('tests')")
    return "migrated"


@pytest.fixture
def database_url(postgres, request):
    """A database with no site. It has no tables either, unless the test uses `migrated`."""
    name = f"test_{next(_numbers)}"
    has_tables = "migrated" in request.fixturenames
    template = request.getfixturevalue("migrated") if has_tables else "template1"
    sql(postgres, f"create database {name} template {template}")
    yield _url(postgres, name)
    sql(postgres, f"drop database if exists {name} with (force)")


@pytest.fixture
def start_site(migrated, database_url, tmp_path):
    """Call it with the config of a game called demo, or with `files`, or with neither for the
    built-in content. Sites started in one test share a database and a clock."""
    clock = Clock()
    with ExitStack() as stack:

        def start(config=None, *, files=None, **settings):
            files = {
                **({} if config is None else {"augmentations/demo.json": config}),
                **(files or {}),
            }
            content = write_content(tmp_path / "content", files) if files else None
            settings = {"admin_token": ADMIN_TOKEN, "rate_limits": False, **settings}
            return stack.enter_context(
                running(Settings(database_url=database_url, content=content, **settings), clock)
            )

        yield start


@pytest.fixture
def puzzlery(tmp_path, monkeypatch):
    """Runs the command line in this process, in a scratch folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)

    def run(*arguments, **options):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, words, catch_exceptions=False, **options)

    return run
