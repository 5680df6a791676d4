"""Runs the real `puzzlery serve` in a subprocess."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx

from puzzlery._base.db.private import private_postgres

PUZZLERY = (sys.executable, "-m", "puzzlery")
PATIENCE_SECONDS = 90


@dataclass
class Served:
    url: str
    port: int
    process: subprocess.Popen
    log: Path
    last_output: str = ""

    @property
    def output(self):
        """Both streams, so far. Still readable after the site has stopped."""
        return self.log.read_text() if self.log.exists() else self.last_output

    def health(self):
        return httpx.get(f"{self.url}/health", trust_env=False, verify=False, timeout=30)

    def missing_games(self):
        health = self.health()
        return health.is_success and health.json()["unavailable"] + health.json()["preparing"]

    def is_healthy(self):
        try:
            return self.health().is_success
        except httpx.TransportError:
            return False

    def wait_for(self, condition):
        def holds():
            assert self.process.poll() is None, f"The site has stopped:\n{self.output}"
            return condition()

        wait_until(holds)

    def press_ctrl_c(self):
        """A terminal signals the whole process group."""
        os.killpg(self.process.pid, signal.SIGINT)

    def exit_code(self):
        return self.process.wait(PATIENCE_SECONDS)


@contextmanager
def served(*flags, env=None, command=PUZZLERY, cwd=None, unavailable=()):
    """A site whose games are ready, but for `unavailable`. The rest is as for `launched`."""
    with launched(*flags, env=env, command=command, cwd=cwd) as site:
        site.wait_for(lambda: "is serving at" in site.output and site.is_healthy())
        # On a busy machine, a site starts without waiting for its slowest game.
        site.wait_for(lambda: site.missing_games() == list(unavailable))
        yield site


@contextmanager
def launched(*flags, env=None, command=PUZZLERY, cwd=None, verb="serve"):
    """A site that is only starting, and is stopped afterwards.

    `command` is the program, without `serve`. `env` adds to an environment that has none of our
    settings. Without `--data` or a database's URL the site gets a scratch folder, and without
    `--port` a free port.
    """
    flags = [str(flag) for flag in flags]
    if "--port" not in flags:
        flags += ["--port", str(free_port())]
    port = int(flags[flags.index("--port") + 1])
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_data())
        log = scratch / "output.txt"
        process = subprocess.Popen(
            [*command, verb, *flags],
            env=environment({"XDG_DATA_HOME": scratch, **(env or {})}),
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=stack.enter_context(log.open("a")),
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        site = Served(f"http://127.0.0.1:{port}", port, process, log)
        try:
            yield site
        finally:
            process.terminate()
            try:
                site.exit_code()
            finally:
                process.kill()
                site.last_output = site.output


@contextmanager
def scratch_data():
    """An empty data folder. A PostgreSQL that a killed site left in it is stopped afterwards."""
    with tempfile.TemporaryDirectory(prefix="puzzlery-test-") as name:
        try:
            yield Path(name)
        finally:
            for pid_file in Path(name).glob("**/postgres/cluster/postmaster.pid"):
                with private_postgres(pid_file.parents[2]):
                    pass


def environment(additions=None):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name != "DATABASE_URL" and not name.startswith("PUZZLERY_")
    }
    # A week of archive would cost every test's site several seconds of processor time.
    inherited["PUZZLERY_ARCHIVE_DAYS"] = "0"
    return inherited | {name: str(value) for name, value in (additions or {}).items()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.02)


def postgres_pid(data):
    """The process id of the PostgreSQL that runs in a data folder, or None."""
    with suppress(FileNotFoundError):
        return int((data / "postgres/cluster/postmaster.pid").read_text().split()[0])
    return None


def live_processes(*, group, parent=None):
    """Process ids and their command lines. Linux only."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, *ids = (folder / "stat").read_text().rpartition(")")[2].split()[:3]
            its_parent, its_group = map(int, ids)
            if its_group == group and parent in (None, its_parent) and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text().replace("\0", " ")
    return found
