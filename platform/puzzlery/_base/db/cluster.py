"""Creating, starting and stopping one PostgreSQL cluster. The caller keeps others out meanwhile."""

import os
import re
import shutil
import signal
import socket
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from puzzlery._base.db.account import Account
from puzzlery._base.db.binaries import postgres_programs
from puzzlery._base.db.locks import open_for_folder_owner
from puzzlery._base.errors import UnavailableError

ROLE = "puzzlery"
PORT = 5432
SOCKET_NAME = f".s.PGSQL.{PORT}"

_POLL_SECONDS = 0.02
_RETRY_SECONDS = 0.5
_BLOCKED_SECONDS = 60
_RECOVERY_SECONDS = 600
_STOP_SECONDS = 60
_LOG_ROTATION_BYTES = 10_000_000

# Written once, so that a host can change them.
_TUNING = """
# Puzzlery's starting values.
max_connections = 400
shared_buffers = 256MB
work_mem = 8MB
max_wal_size = 2GB
random_page_cost = 1.1
jit = off
log_checkpoints = off
"""

# Given at every start. The socket lies in the cluster's own folder, which nobody else can enter.
_FIXED = (
    "listen_addresses=",
    "unix_socket_directories=.",
    "unix_socket_permissions=0700",
    f"port={PORT}",
    "fsync=on",
    "synchronous_commit=on",
    # With each message's SQLSTATE.
    "log_line_prefix=%m [%p] %e ",
)

# SQLSTATE lock_file_exists, which PostgreSQL logs while processes of an earlier run remain.
_STILL_IN_USE = "] F0001 "


@dataclass(frozen=True)
class Cluster:
    folder: Path
    log: Path
    # Any path to `folder` that is short enough for a socket's address.
    socket_folder: Path

    def create(self, lock: int) -> None:
        """Make the cluster whole or not at all. `initdb` keeps `lock` even if we are killed."""
        account = Account.for_cluster(self.folder)
        initdb = postgres_programs(account, None) / "initdb"
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        account.take(draft)
        with account.way_into(draft) as (path, descriptors):
            # The C locale sorts alike everywhere, so no system upgrade can corrupt an index.
            options = [f"--username={ROLE}", "--auth=trust", "--encoding=UTF8", "--locale=C"]
            process = account.launch(
                [initdb, "--pgdata", path, *options], descriptors=[*descriptors, lock]
            )
        try:
            output, _ = process.communicate()
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            process.communicate()
            raise
        if process.returncode != 0:
            raise UnavailableError(
                f"PostgreSQL could not be set up in {self.folder.parent}: {_reason(output)}."
            )
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write(_TUNING)
        draft.rename(self.folder)

    def start(self) -> None:
        """Return once it takes connections. One that is running already is adopted."""
        began = time.monotonic()
        while not self._is_ready():
            if self.is_listening():
                # Someone who has since died left it starting or stopping.
                self._pause(began)
            elif (failure := self._run_until_ready(began)) is not None:
                if _STILL_IN_USE not in failure or time.monotonic() > began + _BLOCKED_SECONDS:
                    raise UnavailableError(
                        f"PostgreSQL did not start: {_reason(failure)}. Its log is {self.log}."
                    )
                time.sleep(_RETRY_SECONDS)

    def stop(self) -> None:
        # Only a live socket shows that the recorded id has not passed to some other process.
        if not self.is_listening() or not (record := self._pid_file()):
            return
        deadline = time.monotonic() + _STOP_SECONDS
        with suppress(ProcessLookupError):
            os.kill(int(record[0]), signal.SIGINT)
            while self._pid_file():
                os.kill(int(record[0]), 0)
                if time.monotonic() > deadline:
                    raise UnavailableError(f"PostgreSQL is still stopping. Its log is {self.log}.")
                time.sleep(_POLL_SECONDS)

    def _run_until_ready(self, began: float) -> str | None:
        """Launch the server. If it ends before it is ready, return what it logged."""
        if self.log.exists() and self.log.stat().st_size > _LOG_ROTATION_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        with os.fdopen(open_for_folder_owner(self.log), errors="replace") as log:
            log_start = log.seek(0, os.SEEK_END)
            server = self._launch(log.fileno())
            try:
                while not self._is_ready():
                    if server.poll() is not None:
                        log.seek(log_start)
                        return log.read()
                    self._pause(began)
            except BaseException:
                # It may have no socket yet for `stop` to find it by.
                server.send_signal(signal.SIGINT)
                server.wait()
                raise
        # Unreaped, a killed server would keep its process id, and so block the next start.
        threading.Thread(target=server.wait, daemon=True).start()
        return None

    def _launch(self, log: int) -> subprocess.Popen[str]:
        account = Account.for_cluster(self.folder)
        postgres = postgres_programs(account, self._major_version()) / "postgres"
        account.take(self.folder)
        with account.way_into(self.folder) as (path, descriptors):
            options = [f"--{setting}" for setting in _FIXED]
            return account.launch(
                [postgres, "-D", path, *options], output=log, descriptors=descriptors
            )

    def _major_version(self) -> int:
        try:
            return int((self.folder / "PG_VERSION").read_text())
        except (FileNotFoundError, ValueError):
            raise UnavailableError(
                f"{self.folder} is not a PostgreSQL database: its PG_VERSION file is missing or "
                "damaged. Restore the folder from a backup, or choose another with --data."
            ) from None

    def _pause(self, began: float) -> None:
        if time.monotonic() > began + _RECOVERY_SECONDS:
            raise UnavailableError(f"PostgreSQL did not become ready. Its log is {self.log}.")
        time.sleep(_POLL_SECONDS)

    def is_listening(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket_folder / SOCKET_NAME)) == 0

    def _is_ready(self) -> bool:
        # In this order, because a killed server's file still says that it is ready.
        return self.is_listening() and self._pid_file()[7:8] == ["ready"]

    def _pid_file(self) -> list[str]:
        """The first line is the server's process id and the eighth is its state."""
        try:
            lines = (self.folder / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []
        return [line.strip() for line in lines]


def _reason(output: str) -> str:
    complaint = re.search(r"(?:FATAL|PANIC|error): +(.+)", output)
    lines = output.strip().splitlines() or ["it gave no reason"]
    return (complaint[1] if complaint else lines[-1]).rstrip(".")
