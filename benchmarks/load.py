"""Load from wrk, on loopback, and the empty route that it is measured against."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
from litestar import Litestar, get

CONNECTIONS = 64
_HERE = Path(__file__).parent


@get("/health")
async def _nothing() -> dict[str, bool]:
    return {"ok": True}


empty_app = Litestar([_nothing], logging_config=None)


class Run(NamedTuple):
    requests: int
    seconds: float
    # In milliseconds.
    median: float
    p99: float
    slowest: float

    @property
    def rate(self) -> float:
        return self.requests / self.seconds


class Server(NamedTuple):
    url: str
    pid: int
    start_up_seconds: float


@contextmanager
def loading(
    url: str, seconds: int, arguments: Sequence[object], connections: int = CONNECTIONS
) -> Iterator[list[Run]]:
    """Runs until the time is up or the block ends. Then the list holds the result."""
    flags = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", "-s", _HERE / "load.lua"]
    command = ["wrk", *flags, url, "--", *map(str, arguments)]
    results: list[Run] = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
        try:
            yield results
        finally:
            wrk.send_signal(signal.SIGINT)
        results.append(_result(wrk.communicate()[0]))


def load(
    url: str, seconds: int, arguments: Sequence[object], connections: int = CONNECTIONS
) -> Run:
    with loading(url, seconds + 1, arguments, connections) as results:
        time.sleep(seconds)
    return results[0]


def open_plays(url: str, puzzle_id: int, players: int) -> None:
    """As each player's page does before their first move. Their ids count from 1."""
    done = 0
    while done < players:
        done += load(url, 1, ("open", done + 1, players - done, puzzle_id)).requests


def _result(output: str) -> Run:
    requests, microseconds, failures, *latencies = map(int, output.rpartition("result")[2].split())
    if failures:
        raise SystemExit(f"{failures} requests failed.\n{output}")
    return Run(requests, microseconds / 1e6, *(each / 1e3 for each in latencies))


@contextmanager
def serving(*arguments: object, python: str | Path = sys.executable) -> Iterator[Server]:
    """A Python module that takes --port, once /health answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url, began = f"http://127.0.0.1:{port}", time.perf_counter()
    command = [python, "-m", *map(str, arguments), "--port", str(port)]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLERY_")}
    with subprocess.Popen(command, cwd=_HERE, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            with httpx.Client(trust_env=False, timeout=60) as client:
                while not _is_up(client, url):
                    if process.poll() is not None:
                        raise SystemExit(f"{arguments[0]} did not start.")
                    time.sleep(0.02)
            yield Server(url, process.pid, time.perf_counter() - began)
        finally:
            process.terminate()


def _is_up(client: httpx.Client, url: str) -> bool:
    with suppress(httpx.TransportError):
        health = client.get(f"{url}/health")
        return health.is_success and not health.json().get("preparing")
    return False


def _family(pid: int) -> Iterator[list[str]]:
    """The fields of /proc/PID/stat that follow the name, for a process and its descendants."""
    everyone = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            everyone[stat.parent.name] = stat.read_text().rpartition(")")[2].split()
    waiting = [str(pid)] if str(pid) in everyone else []
    while waiting:
        parent = waiting.pop()
        yield everyone[parent]
        waiting += (child for child, fields in everyone.items() if fields[1] == parent)


def processor_seconds(pid: int) -> float:
    return sum(sum(map(int, fields[11:15])) for fields in _family(pid)) / os.sysconf("SC_CLK_TCK")


def wait_until_idle(pid: int) -> None:
    """A new site goes on to generate its archive and tomorrow's puzzles."""
    while True:
        before = processor_seconds(pid)
        time.sleep(2)
        if processor_seconds(pid) - before < 0.1:
            return


def resident_megabytes(pid: int) -> float:
    return sum(int(fields[21]) for fields in _family(pid)) * os.sysconf("SC_PAGE_SIZE") / 1e6
