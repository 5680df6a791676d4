import asyncio
import os
import pwd
import shutil
import signal
import stat
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import asyncpg
import pytest

from puzzlery._base.db import binaries
from puzzlery._base.db.private import private_postgres
from puzzlery._base.errors import PuzzleryError
from support.served import postgres_pid, scratch_data, wait_until

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

VISITOR = """
import pathlib, sys
from puzzlery._base.db.private import private_postgres
with private_postgres(pathlib.Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def data():
    with scratch_data() as folder:
        yield folder


def ask(url, query):
    # Given no URL, asyncpg would try whatever listens on the default port.
    assert url

    async def run():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(query)
        finally:
            await connection.close()

    return asyncio.run(run())


@contextmanager
def visitor(data):
    """Another process, which stays in the context until its input is closed."""
    command = [sys.executable, "-c", VISITOR, data]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        yield process


def refusal(data):
    with pytest.raises(PuzzleryError) as caught, private_postgres(data):
        pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_it_is_a_durable_utf8_database_with_no_network_port(data, monkeypatch):
    monkeypatch.setenv("PGPORT", "1")
    with private_postgres(data) as url:
        assert ask(url, "show server_encoding") == "UTF8"
        assert ask(url, "show listen_addresses") == ""
        assert ask(url, "show fsync") == ask(url, "show synchronous_commit") == "on"
        ask(url, "create database another")
    assert postgres_pid(data) is None
    with private_postgres(data) as url:
        assert ask(url, "select count(*) from pg_database where datname = 'another'") == 1


@pytest.mark.parametrize("name", ["long" * 40, "it's #1, 100% naïve?", "a b&c+d%20"])
def test_any_folder_name_works(data, name):
    with private_postgres(data / name) as url:
        assert ask(url, "select 1") == 1
    assert postgres_pid(data / name) is None


@as_root
def test_root_can_use_a_closed_folder_which_stays_closed(data):
    with private_postgres(data / "site"):
        status = Path(f"/proc/{postgres_pid(data / 'site')}/status").read_text()
    assert f"Uid:\t{pwd.getpwnam('nobody').pw_uid}\t" in status
    assert "CapEff:\t0000000000000000" in status
    assert (data.stat().st_uid, stat.S_IMODE(data.stat().st_mode)) == (0, 0o700)


@as_root
def test_other_users_cannot_reach_the_socket_of_an_open_data_folder(data):
    def is_seen_by_nobody(path):
        return subprocess.run(["test", "-e", path], user="nobody", extra_groups=[]).returncode == 0

    data.chmod(0o755)
    with private_postgres(data):
        socket = data / "postgres/cluster/.s.PGSQL.5432"
        assert socket.is_socket()
        assert is_seen_by_nobody(data / "postgres")
        assert not is_seen_by_nobody(socket)


def test_a_copy_of_a_stopped_folder_starts_whatever_its_owner_and_mode(data):
    with private_postgres(data / "first") as url:
        ask(url, "create table kept as select 7")
    shutil.copytree(data / "first", data / "copy")
    (data / "copy/postgres/cluster").chmod(0o755)
    with private_postgres(data / "copy") as url:
        assert ask(url, "table kept") == 7


def test_processes_that_start_together_share_one_server_and_the_last_stops_it(data):
    with ExitStack() as stack:
        visitors = [stack.enter_context(visitor(data)) for _ in range(4)]
        urls = [each.stdout.readline().strip() for each in visitors]
        started = ask(urls[0], "select pg_postmaster_start_time()")
        for each, url in zip(visitors, urls, strict=True):
            assert ask(url, "select pg_postmaster_start_time()") == started
            each.stdin.close()
            assert each.wait() == 0
    assert postgres_pid(data) is None


def test_processes_that_leave_together_stop_it(data):
    with ExitStack() as stack:
        visitors = [stack.enter_context(visitor(data)) for _ in range(4)]
        assert all(each.stdout.readline() for each in visitors)
        for each in visitors:
            each.stdin.close()
    assert postgres_pid(data) is None


def test_a_server_left_by_a_killed_process_is_adopted(data):
    with visitor(data) as killed:
        killed.stdout.readline()
        killed.kill()
    orphan = postgres_pid(data)
    assert orphan
    with private_postgres(data) as url:
        assert ask(url, "select 1") == 1
        assert postgres_pid(data) == orphan
    assert postgres_pid(data) is None


def test_a_process_killed_while_creating_the_database_leaves_nothing_in_the_way(data):
    with visitor(data) as killed:
        wait_until((data / "postgres/cluster.new/PG_VERSION").exists)
        killed.kill()
    with private_postgres(data) as url:
        assert ask(url, "select 1") == 1


def test_a_killed_server_recovers_its_commits_once_its_last_backend_ends(data):
    async def kill_server_but_hold_a_backend(url):
        connection = await asyncpg.connect(url)
        backend = connection.get_server_pid()
        os.kill(backend, signal.SIGSTOP)
        os.kill(postgres_pid(data), signal.SIGKILL)
        connection.terminate()
        return backend

    def release(backend):
        try:
            wait_until(lambda: "shared memory" in (data / "postgres/postgres.log").read_text())
        finally:
            os.kill(backend, signal.SIGCONT)

    with private_postgres(data) as url:
        ask(url, "create table kept as select 7")
        backend = asyncio.run(kill_server_but_hold_a_backend(url))
    threading.Thread(target=release, args=[backend]).start()
    with private_postgres(data) as url:
        assert ask(url, "table kept") == 7
    assert "pre-existing shared memory" in (data / "postgres/postgres.log").read_text()


@on_linux
def test_postgres_inherits_no_secrets(data, monkeypatch):
    monkeypatch.setenv("PUZZLERY_ADMIN_TOKEN", "sesame")
    with private_postgres(data):
        assert b"sesame" not in Path(f"/proc/{postgres_pid(data)}/environ").read_bytes()


def test_a_folder_asks_for_its_own_major_version(data, monkeypatch):
    def offline(major, prefix):
        raise RuntimeError("no network\nat all")

    monkeypatch.setattr(binaries, "_download", offline)
    monkeypatch.setattr(binaries, "_installs_folder", lambda: data / "installs")
    (data / "postgres/cluster").mkdir(parents=True)
    (data / "postgres/cluster/PG_VERSION").write_text("99\n")
    message = refusal(data)
    assert "PostgreSQL 99 is needed" in message
    assert "no network at all" in message


def test_a_failed_start_gives_the_reason_and_the_log(data):
    with private_postgres(data) as url:
        ask(url, "alter system set shared_preload_libraries = 'absent'")
    message = refusal(data)
    assert '"absent"' in message
    assert str(data / "postgres/postgres.log") in message


def test_a_damaged_cluster_is_refused_and_left_alone(data):
    (data / "postgres/cluster").mkdir(parents=True)
    (data / "postgres/cluster/precious").touch()
    assert "PG_VERSION" in refusal(data)
    assert [path.name for path in (data / "postgres/cluster").iterdir()] == ["precious"]


def test_a_folder_that_cannot_be_made_is_explained(data):
    (data / "file").touch()
    assert "cannot be used: Not a directory" in refusal(data / "file/site")
