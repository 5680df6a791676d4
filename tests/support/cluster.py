"""A PostgreSQL primary and its streaming replica, on loopback ports, for tests to break."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import asyncpg
import pytest

from puzzlery._base.db.account import Account
from puzzlery._base.db.binaries import postgres_programs
from puzzlery._base.errors import UnavailableError
from support.served import free_port, wait_until
from support.sites import sql

ROLE = "puzzlery"
_SETTINGS = (
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "max_connections=200",
    "shared_buffers=64MB",
    # A killed server then leaves nothing in /dev/shm.
    "dynamic_shared_memory_type=mmap",
    "hot_standby_feedback=on",
    "wal_keep_size=256MB",
    "wal_retrieve_retry_interval=100ms",
)


class Node:
    """One PostgreSQL. It keeps its port and its data through a kill."""

    def __init__(self, folder, password):
        self.port = free_port()
        self.url = f"postgresql://{ROLE}:{password}@127.0.0.1:{self.port}/postgres"
        self.log = folder.with_suffix(".log")
        self._folder = folder
        self._password = password
        self._account = Account.for_cluster(folder)
        self._programs = postgres_programs(self._account, None)
        self._process = None

    @property
    def is_running(self):
        return self._process is not None and self._process.poll() is None

    def sql(self, query, *arguments):
        return sql(self.url, query, *arguments)

    def start(self):
        """Return once it takes queries, after any recovery."""

        def answers():
            # A start fails while the processes of a killed server have yet to end.
            if not self.is_running:
                self._launch()
            with suppress(OSError, asyncpg.CannotConnectNowError, asyncpg.PostgresConnectionError):
                return self.sql("select 1")

        try:
            wait_until(answers)
        except AssertionError:
            raise AssertionError(f"PostgreSQL did not start:\n{self.log.read_text()}") from None

    def kill(self):
        """SIGKILL the server and every process of it, with no chance to say goodbye."""
        if not self.is_running:
            return
        # Stopped, it can start no more children, and reap none whose id might be used again.
        self._process.send_signal(signal.SIGSTOP)
        os.waitpid(self._process.pid, os.WUNTRACED)
        for child in _children(self._process.pid):
            os.kill(child, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._free_shared_memory()

    def restart(self):
        self.kill()
        self.start()

    def promote(self):
        assert self.sql("select pg_promote()") == [(True,)]

    def create(self):
        with self._emptied() as (path, descriptors), tempfile.TemporaryFile("w+") as password:
            print(self._password, file=password, flush=True)
            os.fchown(password.fileno(), self._account.uid, -1)
            self._run(
                "initdb",
                *("--pgdata", path, f"--username={ROLE}", "--encoding=UTF8", "--locale=C"),
                # Any user of the machine can reach a loopback port.
                *("--auth=password", f"--pwfile=/dev/fd/{password.fileno()}", "--no-sync"),
                descriptors=[*descriptors, password.fileno()],
            )

    def copy(self, primary):
        """Throw away the data of this stopped node, and make it a replica."""
        with self._emptied() as (path, descriptors):
            self._run(
                "pg_basebackup",
                *("--pgdata", path, "--dbname", primary.url, "--checkpoint=fast"),
                *("--write-recovery-conf", "--no-sync", "--no-manifest"),
                descriptors=descriptors,
            )

    @contextmanager
    def _emptied(self):
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(mode=0o700)
        self._account.take(self._folder)
        with self._account.way_into(self._folder) as way:
            yield way

    def _run(self, program, *arguments, descriptors):
        command = [self._programs / program, *arguments]
        process = self._account.launch(command, descriptors=descriptors)
        output, _ = process.communicate()
        assert process.returncode == 0, output

    def _launch(self):
        options = [f"--{setting}" for setting in (*_SETTINGS, f"port={self.port}")]
        with self.log.open("a") as log, self._account.way_into(self._folder) as (path, descriptors):
            self._process = self._account.launch(
                [self._programs / "postgres", "-D", path, *options],
                output=log.fileno(),
                descriptors=descriptors,
            )

    def _free_shared_memory(self):
        """A killed server leaves one System V segment, which its pid file names on line 7."""
        with suppress(FileNotFoundError, IndexError):
            segment = (self._folder / "postmaster.pid").read_text().splitlines()[6].split()[1]
            subprocess.run(["ipcrm", "-m", segment], capture_output=True, check=False)


class Cluster:
    """`primary` and `replica` name the nodes' present roles, which a failover swaps."""

    def __init__(self, primary, replica, synchronous):
        self.primary = primary
        self.replica = replica
        self._synchronous = synchronous
        # Both hosts, for a site that is to follow a failover.
        both = f":{primary.port},127.0.0.1:{replica.port}/"
        self.url = primary.url.replace(f":{primary.port}/", both) + "?target_session_attrs=primary"

    def fail_over(self):
        """Kill the primary and promote the replica, which is alone until `rebuild_replica`."""
        self.primary.kill()
        self.replica.promote()
        self.primary, self.replica = self.replica, self.primary

    def rebuild_replica(self):
        """Return once it streams and, in a synchronous cluster, every commit waits for it."""
        self.replica.kill()
        # The copy takes the primary's settings, and once promoted it must wait for nobody.
        self.primary.sql("alter system reset synchronous_standby_names")
        self.replica.copy(self.primary)
        self.replica.start()
        if self._synchronous:
            self.primary.sql("alter system set synchronous_standby_names = '*'")
            self.primary.sql("select pg_reload_conf()")
        streaming = [("streaming", "sync" if self._synchronous else "async")]
        state = "select state, sync_state from pg_stat_replication"
        wait_until(lambda: self.primary.sql(state) == streaming)

    def wait_for_replica(self):
        """Until it shows everything that the primary has committed so far."""
        [(written,)] = self.primary.sql("select pg_current_wal_flush_lsn()")
        replayed = "select pg_last_wal_replay_lsn() >= $1"
        wait_until(lambda: self.replica.sql(replayed, written) == [(True,)])


@contextmanager
def lone_postgres():
    with _nodes("only") as [node]:
        node.create()
        node.start()
        yield node


@contextmanager
def replicated_postgres(*, synchronous=False):
    with _nodes("first", "second") as nodes:
        cluster = Cluster(*nodes, synchronous)
        cluster.primary.create()
        cluster.primary.start()
        cluster.rebuild_replica()
        yield cluster


@contextmanager
def _nodes(*names):
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="puzzlery-cluster-")))
        password = secrets.token_hex(16)
        try:
            nodes = [Node(home / name, password) for name in names]
        except UnavailableError as absence:
            pytest.skip(str(absence))
        for node in nodes:
            stack.callback(node.kill)
        yield nodes


def _children(parent):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == parent:
                yield int(stat.parent.name)
